//! Choosing the next input to try in a hunt for the worst.
//!
//! This is hill climbing with restarts. The worst inputs so far are the climbers. One of them is
//! mutated, and the mutant takes its place if it costs no less. A single climber soon sticks on a
//! low peak, so fresh inputs keep coming, and a climber that has stopped gaining makes room.

use super::{mutate, shape};
use fastrand::Rng;
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

const CLIMBERS: usize = 6;
/// So many fresh inputs come before any mutant,
const FIRST_FRESH: u64 = 40;
/// and then one input in so many.
const FRESH_EVERY: u64 = 8;
/// A climber retires after this many mutants in a row that gained nothing.
const PATIENCE: u32 = 400;
/// Mutants that were tried before or are invalid cost no run, but must not hold up the hunt.
const ATTEMPTS: u32 = 20;

pub struct Climb<C> {
    /// From the costliest.
    climbers: Vec<Climber<C>>,
    tried: HashSet<u64>,
    steps: u64,
    rng: Rng,
}

struct Climber<C> {
    text: String,
    cost: C,
    failures: u32,
}

/// An input that was made from a climber.
pub struct Mutant {
    pub text: String,
    parent: usize,
}

impl<C: Ord + Copy> Climb<C> {
    pub fn new(seed: u64) -> Self {
        Self {
            climbers: Vec::new(),
            tried: HashSet::new(),
            steps: 0,
            rng: Rng::with_seed(seed),
        }
    }

    /// A new input that `is_valid`, or none if it is the turn of a fresh one.
    pub fn mutant<E>(
        &mut self,
        mut is_valid: impl FnMut(&str) -> Result<bool, E>,
    ) -> Result<Option<Mutant>, E> {
        self.steps += 1;
        if self.steps <= FIRST_FRESH || self.steps % FRESH_EVERY == 0 || self.climbers.is_empty() {
            return Ok(None);
        }
        // Each gets half as many turns as the one before it.
        let parent = self.rng.u32(..).trailing_zeros() as usize % self.climbers.len();
        for _ in 0..ATTEMPTS {
            let mut lines = shape::split(&self.climbers[parent].text);
            mutate::mutate(&mut lines, &mut self.rng);
            while self.rng.u8(..4) == 0 {
                mutate::mutate(&mut lines, &mut self.rng);
            }
            let (text, mut hasher) = (shape::join(&lines), DefaultHasher::new());
            text.hash(&mut hasher);
            if self.tried.insert(hasher.finish()) && is_valid(&text)? {
                return Ok(Some(Mutant { text, parent }));
            }
        }
        self.climbers.remove(parent);
        Ok(None)
    }

    /// The cost that the next input must reach to be of use.
    pub fn bar(&self, mutant: Option<&Mutant>) -> Option<C> {
        let place = mutant.map_or(CLIMBERS - 1, |mutant| mutant.parent);
        self.climbers.get(place).map(|climber| climber.cost)
    }

    pub fn add_fresh(&mut self, text: &str, cost: C) {
        let place = self.climbers.partition_point(|other| other.cost >= cost);
        let climber = Climber {
            text: text.to_owned(),
            cost,
            failures: 0,
        };
        self.climbers.insert(place, climber);
        self.climbers.truncate(CLIMBERS);
    }

    pub fn add_mutant(&mut self, Mutant { text, parent }: Mutant, cost: C) {
        let climber = &mut self.climbers[parent];
        climber.failures = if cost > climber.cost {
            0
        } else {
            climber.failures + 1
        };
        if cost >= climber.cost {
            (climber.text, climber.cost) = (text, cost);
        }
        self.climbers.retain(|climber| climber.failures < PATIENCE);
        self.climbers
            .sort_by_key(|climber| std::cmp::Reverse(climber.cost));
    }
}
