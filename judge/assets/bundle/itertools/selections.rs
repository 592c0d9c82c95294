//! Permutations, combinations and subsets, in the order of their items' positions.

pub type Permutations<I> = Selections<I, <I as Iterator>::Item>;
pub type Combinations<I> = Selections<I, <I as Iterator>::Item>;
pub type CombinationsWithReplacement<I> = Selections<I, <I as Iterator>::Item>;
pub type Powerset<I> = Selections<I, <I as Iterator>::Item>;

/// A picker, and the method that moves it on.
#[derive(Clone)]
pub struct Selections<I, T>(
    pub(super) Picker<I, T>,
    pub(super) fn(&mut Picker<I, T>) -> Option<()>,
);

impl<I, T: Clone> Iterator for Selections<I, T> {
    type Item = Vec<T>;

    fn next(&mut self) -> Option<Vec<T>> {
        let Self(picker, advance) = self;
        advance(picker)?;
        Some(
            picker
                .picked
                .iter()
                .map(|&at| picker.pool[at].clone())
                .collect(),
        )
    }
}

/// A choice of `size` positions. The source is read only as far as needed, so it may be endless.
#[derive(Clone)]
pub struct Picker<I, T> {
    source: std::iter::Fuse<I>,
    pub(super) pool: Vec<T>,
    pub(super) picked: Vec<usize>,
    is_taken: Vec<bool>,
    size: usize,
    started: bool,
}

impl<I: Iterator<Item = T>, T> Picker<I, T> {
    pub(super) fn new(source: I, size: usize) -> Self {
        Self {
            source: source.fuse(),
            pool: Vec::new(),
            picked: Vec::new(),
            is_taken: Vec::new(),
            size,
            started: false,
        }
    }

    #[inline]
    fn has(&mut self, count: usize) -> bool {
        while self.pool.len() < count {
            let Some(item) = self.source.next() else {
                return false;
            };
            self.pool.push(item);
            self.is_taken.push(false);
        }
        true
    }

    /// Positions rise by at least `gap`: move the last one that has room, and pack the rest.
    #[inline]
    fn next_rising(&mut self, gap: usize) -> Option<()> {
        let mut next = 0;
        let mut fits = !self.started
            && self.has(if gap == 0 {
                self.size.min(1)
            } else {
                self.size
            });
        self.started = true;
        while !fits {
            next = self.picked.pop()? + 1;
            fits = self.has(next + 1 + gap * (self.size - self.picked.len() - 1));
        }
        while self.picked.len() < self.size {
            self.picked.push(next);
            next += gap;
        }
        Some(())
    }

    #[inline]
    pub(super) fn next_combination(&mut self) -> Option<()> {
        self.next_rising(1)
    }

    pub(super) fn next_multiset(&mut self) -> Option<()> {
        self.next_rising(0)
    }

    pub(super) fn next_subset(&mut self) -> Option<()> {
        self.next_rising(1).or_else(|| {
            self.size += 1;
            self.started = false;
            self.next_rising(1)
        })
    }

    pub(super) fn next_permutation(&mut self) -> Option<()> {
        let mut next = 0;
        let mut fits = !self.started && self.has(self.size);
        self.started = true;
        while !fits {
            let last = self.picked.pop()?;
            self.is_taken[last] = false;
            next = last
                + 1
                + self.is_taken[last + 1..]
                    .iter()
                    .take_while(|&&taken| taken)
                    .count();
            fits = self.has(next + 1);
        }
        // After the position that moved come the lowest free ones.
        let mut lowest = 0;
        while self.picked.len() < self.size {
            self.picked.push(next);
            self.is_taken[next] = true;
            lowest += self.is_taken[lowest..]
                .iter()
                .take_while(|&&taken| taken)
                .count();
            next = lowest;
        }
        Some(())
    }
}
