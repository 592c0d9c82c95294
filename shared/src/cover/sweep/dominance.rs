//! Dropping states that another state beats, where every item may be covered any number of times.
//!
//! There, covering more never hurts, and a missing item can be made up for with one more option. So
//! a state is needless if another is cheaper by enough to pay for all that it lacks.

use super::layout::{Encoding, Layout};
use super::plan::{Choice, MAX_WORDS};
use super::states::States;
use super::steps::{are_disjoint, Key};
use crate::cover::model::Model;
use std::array::from_fn;
use std::cmp::Reverse;

/// A state is compared with at most this many others, which keeps the time linear.
const MAX_COMPARED: usize = 2048;

/// This many comparisons take one unit of work.
const COMPARISONS_PER_WORK: usize = 8;

pub struct Dominance {
    /// No option costs more.
    max_cost: u64,
    /// For each item, the last stage that decides an option of it.
    last_stages: Vec<usize>,
    /// The items of the frontier that only finished tables can make up for.
    exhausted: Key<MAX_WORDS>,
}

impl Dominance {
    /// `None` if some item has a limit.
    pub fn new(model: &Model, layout: &Layout) -> Option<Self> {
        (layout.encodings.iter())
            .all(|it| matches!(it, Encoding::AtLeastOnce))
            .then_some(())?;
        let mut last_stages = vec![0; model.items];
        for (index, stage) in layout.stages.iter().enumerate() {
            if let Choice::OneOf(..) | Choice::Optional(_) = stage.choice {
                (stage.touched.iter()).for_each(|touch| last_stages[touch.item] = index);
            }
        }
        Some(Self {
            max_cost: model.costs.iter().copied().max().unwrap_or(0),
            last_stages,
            exhausted: [0; MAX_WORDS],
        })
    }

    /// Notes that every state has gone through the stage at `index`.
    pub fn pass(&mut self, layout: &Layout, index: usize) {
        for touch in &layout.stages[index].touched {
            let field = layout.fields[touch.item];
            self.exhausted[field.word] &= !field.mask;
            if self.last_stages[touch.item] <= index {
                self.exhausted[field.word] |= field.mask;
            }
        }
    }

    /// The states that no other beats. Adds the work that this takes to `work`.
    pub fn filter<const W: usize>(&self, states: &States, work: &mut u64) -> States {
        let key_of = |record: &[u64]| -> Key<W> { from_fn(|word| record[word]) };
        let size = |key: &Key<W>| -> u32 { key.iter().map(|word| word.count_ones()).sum() };
        let mut records: Vec<&[u64]> = (0..states.len()).map(|it| states.record(it)).collect();
        records.sort_by_cached_key(|record| (record[W], Reverse(size(&key_of(record)))));
        let exhausted = key_of(&self.exhausted);
        let (mut kept, mut best) = (States::default(), Vec::new());
        for record in records {
            let (key, cost) = (key_of(record), record[W]);
            let beats = |(other, less): &(Key<W>, u64)| {
                let missing: Key<W> = from_fn(|word| key[word] & !other[word]);
                let repairs = self.max_cost.saturating_mul(size(&missing).into());
                // In a tie, two tables could each leave an exhausted item to the other.
                repairs < cost - less
                    || repairs == cost - less && are_disjoint(&missing, &exhausted)
            };
            let winner = best.iter().position(beats);
            *work += 1 + (winner.unwrap_or(best.len()) / COMPARISONS_PER_WORK) as u64;
            match winner {
                // A state that beats one is likely to beat more, so it moves up.
                Some(place) => best.swap(place, place / 2),
                None => {
                    kept.keep_least(&key, &record[W..]);
                    if best.len() < MAX_COMPARED {
                        best.push((key, cost));
                    }
                }
            }
        }
        kept
    }
}
