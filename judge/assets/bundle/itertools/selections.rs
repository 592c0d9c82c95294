//! Permutations, combinations and subsets, in the order of their items' positions.

use super::counting::{binomial, falling, hint};
use std::marker::PhantomData;

pub type Permutations<I> = Selections<I, <I as Iterator>::Item, AnyOrder>;
pub type Combinations<I> = Selections<I, <I as Iterator>::Item, Rising<1>>;
pub type CombinationsWithReplacement<I> = Selections<I, <I as Iterator>::Item, Rising<0>>;
pub type Powerset<I> = Selections<I, <I as Iterator>::Item, AnySize>;

/// The source is read only as far as needed, so it may be endless.
#[derive(Clone)]
pub struct Selections<I, T, O> {
    source: std::iter::Fuse<I>,
    pool: Vec<T>,
    choice: Choice,
    order: PhantomData<O>,
}

/// `size` positions, once it has started.
#[derive(Clone, Default)]
pub struct Choice {
    picked: Vec<usize>,
    /// For permutations, the positions that are not picked, in rising order.
    free: Vec<usize>,
    size: usize,
    started: bool,
}

pub trait Order {
    /// `has` tells whether there are so many items.
    fn advance(choice: &mut Choice, has: impl FnMut(usize) -> bool) -> Option<()>;

    /// How many choices among `total` items are still to come, if that fits.
    fn remaining(choice: &Choice, total: usize) -> Option<usize>;
}

impl<I: Iterator<Item = T>, T, O: Order> Selections<I, T, O> {
    pub(super) fn new(source: I, size: usize) -> Self {
        let choice = Choice {
            size,
            ..Choice::default()
        };
        Self {
            source: source.fuse(),
            pool: Vec::new(),
            choice,
            order: PhantomData,
        }
    }

    #[inline]
    fn step(&mut self) -> Option<()> {
        let Self { source, pool, .. } = self;
        O::advance(&mut self.choice, |count| {
            if pool.len() < count {
                pool.extend(source.take(count - pool.len()));
            }
            pool.len() >= count
        })
    }
}

impl<I: Iterator<Item = T>, T: Clone, O: Order> Iterator for Selections<I, T, O> {
    type Item = Vec<T>;

    #[inline]
    fn next(&mut self) -> Option<Vec<T>> {
        self.step()?;
        let picked = self.choice.picked.iter();
        Some(picked.map(|&at| self.pool[at].clone()).collect())
    }

    fn nth(&mut self, skipped: usize) -> Option<Vec<T>> {
        (0..skipped).try_for_each(|_| self.step())?;
        self.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        hint(self.source.size_hint(), |unread| {
            O::remaining(&self.choice, unread.checked_add(self.pool.len())?)
        })
    }

    fn count(self) -> usize {
        O::remaining(&self.choice, self.pool.len() + self.source.count()).unwrap()
    }
}

/// Positions that rise by at least `GAP`.
#[derive(Clone)]
pub struct Rising<const GAP: usize>;

impl<const GAP: usize> Order for Rising<GAP> {
    /// Moves the last position that has room, and packs the rest behind it.
    #[inline]
    fn advance(choice: &mut Choice, mut has: impl FnMut(usize) -> bool) -> Option<()> {
        let (picked, size) = (&mut choice.picked, choice.size);
        if !choice.started {
            choice.started = true;
            *picked = (0..size).map(|at| at * GAP).collect();
            return has(picked.last().map_or(0, |last| last + 1)).then_some(());
        }
        let moved = (0..size).rfind(|&at| has(picked[at] + 2 + GAP * (size - 1 - at)))?;
        let first = picked[moved] + 1;
        for (step, position) in picked[moved..].iter_mut().enumerate() {
            *position = first + step * GAP;
        }
        Some(())
    }

    fn remaining(choice: &Choice, total: usize) -> Option<usize> {
        let ways = |among: usize, size: usize| {
            binomial(among.checked_add((1 - GAP) * size.saturating_sub(1))?, size)
        };
        if !choice.started {
            return ways(total, choice.size);
        }
        let mut picked = choice.picked.iter().enumerate();
        picked.try_fold(0, |sum, (at, position)| {
            ways(total.saturating_sub(position + 1), choice.size - at)?.checked_add(sum)
        })
    }
}

#[derive(Clone)]
pub struct AnySize;

impl Order for AnySize {
    #[inline]
    fn advance(choice: &mut Choice, mut has: impl FnMut(usize) -> bool) -> Option<()> {
        Rising::<1>::advance(choice, &mut has).or_else(|| {
            has(choice.size + 1).then_some(())?;
            (choice.size, choice.started) = (choice.size + 1, false);
            Rising::<1>::advance(choice, has)
        })
    }

    fn remaining(choice: &Choice, total: usize) -> Option<usize> {
        let of_this_size = Rising::<1>::remaining(choice, total)?;
        (choice.size + 1..=total).try_fold(of_this_size, |sum, size| {
            binomial(total, size)?.checked_add(sum)
        })
    }
}

#[derive(Clone)]
pub struct AnyOrder;

impl Order for AnyOrder {
    #[inline]
    fn advance(choice: &mut Choice, mut has: impl FnMut(usize) -> bool) -> Option<()> {
        let Choice {
            picked,
            free,
            size,
            started,
        } = choice;
        if !std::mem::replace(started, true) {
            *picked = has(*size).then(|| (0..*size).collect())?;
            return Some(());
        }
        if !picked.is_empty() && has(*size + free.len() + 1) {
            free.push(*size + free.len());
        }
        // Positions are given back until one can be traded for a higher one.
        loop {
            let last = picked.pop()?;
            if free.last().is_some_and(|&highest| highest > last) {
                let higher = free.partition_point(|&position| position < last);
                picked.push(std::mem::replace(&mut free[higher], last));
                break;
            }
            free.push(last);
        }
        if picked.len() < *size {
            picked.extend(free.drain(..*size - picked.len()));
        }
        Some(())
    }

    fn remaining(choice: &Choice, total: usize) -> Option<usize> {
        let Choice { picked, size, .. } = choice;
        if !choice.started {
            return falling(total, *size);
        }
        picked
            .iter()
            .enumerate()
            .try_fold(0, |sum, (at, &position)| {
                let taken = picked[..at]
                    .iter()
                    .filter(|&&other| other > position)
                    .count();
                let higher = total - 1 - position - taken;
                falling(total - 1 - at, size - 1 - at)?
                    .checked_mul(higher)?
                    .checked_add(sum)
            })
    }
}
