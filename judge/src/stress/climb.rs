//! Choosing the next input to try in a hunt for the worst.
//!
//! This is hill climbing with restarts. The worst inputs so far are the climbers. One of them is
//! mutated, and the mutant takes its place if it costs no less. A single climber soon sticks on a
//! low peak, so fresh inputs keep coming, and a climber that has stopped gaining makes room.

use super::mutate;
use crate::sort;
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
        if self.steps <= FIRST_FRESH
            || self.steps.is_multiple_of(FRESH_EVERY)
            || self.climbers.is_empty()
        {
            return Ok(None);
        }
        // Each gets half as many turns as the one before it.
        let parent = self.rng.u32(..).trailing_zeros() as usize % self.climbers.len();
        for _ in 0..ATTEMPTS {
            let text = mutate::mutant(&self.climbers[parent].text, &mut self.rng);
            let mut hasher = DefaultHasher::new();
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
        sort::by_key(&mut self.climbers, |climber| {
            std::cmp::Reverse(climber.cost)
        });
    }
}

#[cfg(test)]
mod tests {
    use super::Climb;
    use fastrand::Rng;
    use std::convert::Infallible;

    /// Those of a quicksort whose pivot is the first number.
    fn comparisons(numbers: &[u32]) -> usize {
        let Some((pivot, rest)) = numbers.split_first() else {
            return 0;
        };
        let (less, others): (Vec<u32>, Vec<u32>) = rest.iter().partition(|&it| it < pivot);
        rest.len() + comparisons(&less) + comparisons(&others)
    }

    fn cost(text: &str) -> Option<usize> {
        let words = text.split_whitespace().map(|word| word.parse().ok());
        let numbers: Vec<u32> = words.collect::<Option<_>>()?;
        let mut distinct = numbers[1..].to_vec();
        distinct.sort_unstable();
        distinct.dedup();
        (numbers[0] == 40 && distinct.len() == 40).then(|| comparisons(&numbers[1..]))
    }

    #[test]
    fn climbing_beats_as_many_random_permutations() {
        for seed in 0..5 {
            let mut rng = Rng::with_seed(seed);
            let mut fresh = || {
                let mut words: Vec<String> = (1..=40).map(|it| it.to_string()).collect();
                rng.shuffle(&mut words);
                format!("40\n{}\n", words.join(" "))
            };
            let random = (0..1000).filter_map(|_| cost(&fresh())).max().unwrap();
            let (mut climb, mut climbed) = (Climb::new(seed), 0);
            for _ in 0..1000 {
                let Ok(mutant) = climb.mutant(|text| Ok::<_, Infallible>(cost(text).is_some()));
                let text = mutant
                    .as_ref()
                    .map_or_else(&mut fresh, |it| it.text.clone());
                let cost = cost(&text).unwrap();
                match mutant {
                    Some(mutant) => climb.add_mutant(mutant, cost),
                    None => climb.add_fresh(&text, cost),
                }
                climbed = climbed.max(cost);
            }
            assert!(2 * climbed > 3 * random, "{climbed} against {random}");
        }
    }
}
