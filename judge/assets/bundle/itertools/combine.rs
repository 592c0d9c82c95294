//! Combinations as tuples: nested loops over copies of one iterator.

use super::counting::{binomial, hint};

/// Its item is named, so that a pattern can tell the compiler the size of the tuple.
#[derive(Clone)]
pub struct TupleCombinations<I, T: Combine<I>>(pub(super) T::Loops);

impl<I, T: Combine<I>> Iterator for TupleCombinations<I, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }

    fn count(self) -> usize {
        self.0.count()
    }

    fn fold<B, F: FnMut(B, T) -> B>(self, start: B, add: F) -> B {
        self.0.fold(start, add)
    }
}

pub trait Combine<I>: Sized {
    type Loops: Loops<I> + Iterator<Item = Self>;
}

pub trait Loops<I>: Clone {
    const DEPTH: usize;

    fn over(items: I) -> Self;
}

pub trait Prepend<T> {
    type Longer;

    fn prepend(self, first: T) -> Self::Longer;
}

macro_rules! impl_combine {
    (@type $field:ident) => { T };
    () => {};
    ($first:ident $($field:ident)*) => {
        impl<T> Prepend<T> for (T, $(impl_combine!(@type $field),)*) {
            type Longer = (T, T, $(impl_combine!(@type $field),)*);

            #[inline]
            fn prepend(self, first: T) -> Self::Longer {
                let ($first, $($field,)*) = self;
                (first, $first, $($field,)*)
            }
        }

        impl<I: Iterator<Item = T> + Clone, T: Clone> Combine<I> for (T, T, $(impl_combine!(@type $field),)*) {
            type Loops = Outer<I, T, <(T, $(impl_combine!(@type $field),)*) as Combine<I>>::Loops>;
        }
        impl_combine!($($field)*);
    };
}

impl_combine!(a b c d e f g h i j k);

impl<I: Iterator<Item = T> + Clone, T> Combine<I> for (T,) {
    type Loops = Innermost<I>;
}

#[derive(Clone)]
pub struct Innermost<I>(I);

impl<I: Clone> Loops<I> for Innermost<I> {
    const DEPTH: usize = 1;

    fn over(items: I) -> Self {
        Self(items)
    }
}

impl<I: Iterator> Iterator for Innermost<I> {
    type Item = (I::Item,);

    fn next(&mut self) -> Option<Self::Item> {
        Some((self.0.next()?,))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }

    fn fold<B, F: FnMut(B, Self::Item) -> B>(self, start: B, mut add: F) -> B {
        self.0.fold(start, |sum, item| add(sum, (item,)))
    }
}

#[derive(Clone)]
pub struct Outer<I, T, L> {
    first: Option<T>,
    items: I,
    inner: L,
}

impl<I: Iterator<Item = T> + Clone, T: Clone, L: Loops<I>> Loops<I> for Outer<I, T, L> {
    const DEPTH: usize = L::DEPTH + 1;

    fn over(mut items: I) -> Self {
        let (first, inner) = (items.next(), L::over(items.clone()));
        Self {
            first,
            items,
            inner,
        }
    }
}

impl<I: Iterator<Item = T> + Clone, T: Clone, L: Loops<I> + Iterator> Iterator for Outer<I, T, L>
where
    L::Item: Prepend<T>,
{
    type Item = <L::Item as Prepend<T>>::Longer;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(rest) = self.inner.next() {
            return Some(rest.prepend(self.first.clone()?));
        }
        self.first = self.items.next();
        let first = self.first.clone()?;
        self.inner = L::over(self.items.clone());
        Some(self.inner.next()?.prepend(first))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let (least, most) = hint(self.items.size_hint(), |left| binomial(left, Self::DEPTH));
        let (inner_least, inner_most) = self.inner.size_hint();
        let most = most.and_then(|most| most.checked_add(inner_most?));
        (least.saturating_add(inner_least), most)
    }

    fn count(self) -> usize {
        binomial(self.items.count(), Self::DEPTH).unwrap() + self.inner.count()
    }

    fn fold<B, F: FnMut(B, Self::Item) -> B>(mut self, mut sum: B, mut add: F) -> B {
        while let Some(first) = self.first {
            sum = (self.inner).fold(sum, |sum, rest| add(sum, rest.prepend(first.clone())));
            self.first = self.items.next();
            self.inner = L::over(self.items.clone());
        }
        sum
    }
}
