//! Every way to take one item from each of several iterators.

#[derive(Clone)]
pub struct Product<I: Iterator, J> {
    pub(super) outer: I,
    pub(super) current: Option<I::Item>,
    pub(super) inner: J,
    pub(super) whole: J,
}

impl<I: Iterator, J: Iterator + Clone> Iterator for Product<I, J>
where
    I::Item: Clone,
{
    type Item = (I::Item, J::Item);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if let Some(current) = &self.current {
            if let Some(item) = self.inner.next() {
                return Some((current.clone(), item));
            }
        }
        self.inner = self.whole.clone();
        let item = self.inner.next()?;
        self.current = self.outer.next();
        Some((self.current.clone()?, item))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let begun = if self.current.is_some() {
            self.inner.size_hint()
        } else {
            (0, Some(0))
        };
        times_plus(self.outer.size_hint(), self.whole.size_hint(), begun)
    }

    fn fold<B, F: FnMut(B, Self::Item) -> B>(self, mut sum: B, mut add: F) -> B {
        let mut row = |sum, first: I::Item, inner: J| {
            inner.fold(sum, |sum, item| add(sum, (first.clone(), item)))
        };
        if let Some(first) = self.current {
            sum = row(sum, first, self.inner);
        }
        // With nothing to pair it with, the outer iterator may be endless.
        if self.whole.size_hint().0 == 0 && self.whole.clone().next().is_none() {
            return sum;
        }
        (self.outer).fold(sum, |sum, first| row(sum, first, self.whole.clone()))
    }
}

#[derive(Clone)]
pub struct MultiProduct<I: Iterator> {
    pub(super) wholes: Vec<I>,
    pub(super) rests: Vec<I>,
    pub(super) current: Vec<I::Item>,
    pub(super) started: bool,
}

impl<I: Iterator + Clone> Iterator for MultiProduct<I>
where
    I::Item: Clone,
{
    type Item = Vec<I::Item>;

    fn next(&mut self) -> Option<Self::Item> {
        // Like an odometer: drop the wheels that have run out, turn one, and reset the rest.
        while self.started {
            self.current.pop()?;
            if let Some(item) = self.rests.last_mut()?.next() {
                self.current.push(item);
                break;
            }
            self.rests.pop();
        }
        for whole in &self.wholes[self.current.len()..] {
            let mut rest = whole.clone();
            self.current.push(rest.next()?);
            self.rests.push(rest);
        }
        self.started = true;
        Some(self.current.clone())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.remaining(I::size_hint)
    }

    fn count(self) -> usize {
        let exactly = |count| (count, Some(count));
        self.remaining(|items| exactly(items.clone().count())).0
    }

    fn last(mut self) -> Option<Self::Item> {
        self.next()?;
        self.wholes.into_iter().map(Iterator::last).collect()
    }
}

impl<I: Iterator> MultiProduct<I> {
    /// The wheels' rests are the digits of a number whose bases are the wholes.
    fn remaining(&self, size: impl Fn(&I) -> Hint) -> Hint {
        let (zero, one) = ((0, Some(0)), (1, Some(1)));
        let wheels = self.wholes.iter().enumerate();
        wheels.fold(if self.started { zero } else { one }, |sum, (at, whole)| {
            let rest = self.rests.get(at).filter(|_| self.started);
            times_plus(sum, size(whole), rest.map_or(zero, &size))
        })
    }
}

type Hint = (usize, Option<usize>);

fn times_plus(a: Hint, b: Hint, c: Hint) -> Hint {
    let most = || a.1?.checked_mul(b.1?)?.checked_add(c.1?);
    (a.0.saturating_mul(b.0).saturating_add(c.0), most())
}
