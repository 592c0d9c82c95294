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
    /// For permutations, how often each has moved on. The other positions follow the picked ones.
    turns: Vec<usize>,
    size: usize,
    started: bool,
}

pub trait Order {
    /// `read` tries for so many items, and tells how many there are.
    fn advance(choice: &mut Choice, read: impl FnMut(usize) -> usize) -> Option<()>;

    /// Passes over at most `most` choices at one go, among `known` items, and tells how many.
    fn leap(_choice: &mut Choice, _known: usize, _most: usize) -> usize {
        0
    }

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

    #[inline(always)]
    fn step(&mut self) -> Option<()> {
        let Self { source, pool, .. } = self;
        O::advance(&mut self.choice, |count| {
            while pool.len() < count {
                let Some(item) = source.next() else { break };
                pool.push(item);
            }
            pool.len()
        })
    }
}

impl<I: Iterator<Item = T>, T: Clone, O: Order> Iterator for Selections<I, T, O> {
    type Item = Vec<T>;

    #[inline]
    fn next(&mut self) -> Option<Vec<T>> {
        self.step()?;
        let picked = self.choice.picked[..self.choice.size].iter();
        Some(picked.map(|&at| self.pool[at].clone()).collect())
    }

    fn nth(&mut self, mut skipped: usize) -> Option<Vec<T>> {
        while skipped > 0 {
            self.step()?;
            skipped -= 1 + O::leap(&mut self.choice, self.pool.len(), skipped - 1);
        }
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
    #[inline(always)]
    fn advance(choice: &mut Choice, mut read: impl FnMut(usize) -> usize) -> Option<()> {
        if !choice.started {
            choice.started = true;
            choice.picked = (0..choice.size).map(|at| at * GAP).collect();
            let needed = choice.picked.last().map_or(0, |last| last + 1);
            if read(needed) >= needed {
                return Some(());
            }
            choice.picked.clear();
        }
        let picked = &mut choice.picked[..];
        let mut moved = picked.len().checked_sub(1)?;
        let mut highest = read(picked[moved] + 2) - 1;
        while picked[moved] == highest {
            moved = moved.checked_sub(1)?;
            highest -= GAP;
        }
        picked[moved] += 1;
        // If it has no more room, the rest are packed already.
        if picked[moved] < highest {
            for at in moved + 1..picked.len() {
                picked[at] = picked[at - 1] + GAP;
            }
        }
        Some(())
    }

    #[inline]
    fn leap(choice: &mut Choice, known: usize, most: usize) -> usize {
        choice.picked.last_mut().map_or(0, |last| {
            let steps = most.min(known - 1 - *last);
            *last += steps;
            steps
        })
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
    #[inline(always)]
    fn advance(choice: &mut Choice, mut read: impl FnMut(usize) -> usize) -> Option<()> {
        Rising::<1>::advance(choice, &mut read).or_else(|| {
            (read(choice.size + 1) > choice.size).then_some(())?;
            (choice.size, choice.started) = (choice.size + 1, false);
            Rising::<1>::advance(choice, read)
        })
    }

    #[inline]
    fn leap(choice: &mut Choice, known: usize, most: usize) -> usize {
        Rising::<1>::leap(choice, known, most)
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
    fn advance(choice: &mut Choice, mut read: impl FnMut(usize) -> usize) -> Option<()> {
        let Choice {
            picked,
            turns,
            size,
            started,
        } = choice;
        if !*started {
            *started = true;
            *picked = (read(*size) >= *size).then(|| (0..*size).collect())?;
            *turns = vec![0; *size];
            return Some(());
        }
        if !turns.is_empty() && read(picked.len() + 1) > picked.len() {
            picked.push(picked.len());
        }
        // What follows a position is in rising order, so each turn trades it for the next higher.
        for (at, turn) in turns.iter_mut().enumerate().rev() {
            *turn += 1;
            if at + *turn < picked.len() {
                picked.swap(at, at + *turn);
                return Some(());
            }
            *turn = 0;
            if at + 1 < picked.len() {
                picked[at..].rotate_left(1);
            }
        }
        turns.clear();
        None
    }

    fn remaining(choice: &Choice, total: usize) -> Option<usize> {
        if !choice.started {
            return falling(total, choice.size);
        }
        let mut turns = choice.turns.iter().enumerate();
        turns.try_fold(0, |sum, (at, turn)| {
            let (others, after) = (total - 1 - at, choice.size - 1 - at);
            falling(others, after)?
                .checked_mul(others - turn)?
                .checked_add(sum)
        })
    }
}
