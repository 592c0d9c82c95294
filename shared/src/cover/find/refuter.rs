//! Looking for a proof by counting, which no search finds in less than exponential time.

use super::equations::Numberings;
use crate::cover::scaling::{Group, Scaling};

/// Numberings are tried modulo each of these, from the last.
const PRIMES: [u8; 6] = [13, 11, 7, 5, 3, 2];
/// Their basis takes a byte for each pair of items, so they are not tried on more than this.
const MAX_NUMBERED: usize = 4096;
/// Scaling is given up once a proof is this many sweeps away.
const HOPELESS: f64 = 1e6;

pub struct Refuter {
    groups: Vec<Group>,
    /// For each option, the required groups that it is in.
    options: Vec<Vec<usize>>,
    required: usize,
    scaling: Option<Scaling>,
    scaling_work: u64,
    primes: Vec<u8>,
    /// The numberings for the prime in hand, and how many options they balance.
    numberings: Option<(Numberings, usize)>,
    numbering_work: u64,
}

impl Refuter {
    /// The required groups must come first.
    pub fn new(groups: Vec<Group>, option_count: usize) -> Self {
        let required = groups.partition_point(|group| group.required);
        let (mut options, mut primes) = (Vec::new(), Vec::new());
        if required <= MAX_NUMBERED {
            primes.extend(PRIMES);
            options.resize(option_count, Vec::new());
            for (number, group) in groups[..required].iter().enumerate() {
                group
                    .options
                    .iter()
                    .for_each(|&it| options[it].push(number));
            }
            options.retain(|groups| !groups.is_empty());
        }
        Self {
            groups,
            options,
            required,
            scaling: Some(Scaling::new(option_count)),
            scaling_work: 0,
            primes,
            numberings: None,
            numbering_work: 0,
        }
    }

    /// Whether scaling proves that there is no cover before its work reaches `deadline`.
    pub fn refutes_by_scaling(&mut self, deadline: u64) -> bool {
        while self.scaling_work < deadline {
            let Some(scaling) = &mut self.scaling else {
                break;
            };
            match scaling.sweep(&self.groups) {
                None => return true,
                Some(sweeps) if sweeps > HOPELESS => self.scaling = None,
                Some(_) => {}
            }
            let entries: usize = self.groups.iter().map(|it| it.options.len()).sum();
            self.scaling_work += entries as u64;
        }
        false
    }

    /// Whether a numbering proves that there is no cover before that work reaches `deadline`.
    pub fn refutes_by_numbering(&mut self, deadline: u64) -> bool {
        while self.numbering_work < deadline {
            match &mut self.numberings {
                Some((numberings, balanced)) if numberings.any_unbalanced() => {
                    let Some(option) = self.options.get(*balanced) else {
                        return true;
                    };
                    self.numbering_work += numberings.balance(option);
                    *balanced += 1;
                }
                _ => {
                    self.numberings = None;
                    let Some(prime) = self.primes.pop() else {
                        break;
                    };
                    self.numberings = Some((Numberings::new(self.required, prime), 0));
                }
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Rng;

    /// Small models never reach the proofs through a finder, so they are tested directly.
    #[test]
    fn only_what_brute_force_cannot_cover_is_refuted() {
        let (mut rng, options, mut proofs) = (Rng::new(1), 8, [0; 2]);
        for _ in 0..2000 {
            let required = rng.range(1..=6);
            let groups = (0..required + rng.below(3)).map(|number| Group {
                options: rng.permutation(options)[..rng.range(2..=4)].to_vec(),
                required: number < required,
            });
            let mut refuter = Refuter::new(groups.collect(), options);
            let is_met = |set: u32, group: &Group| {
                let taken = group
                    .options
                    .iter()
                    .filter(|&it| set >> it & 1 == 1)
                    .count();
                taken == 1 || (taken == 0 && !group.required)
            };
            let possible =
                (0..1 << options).any(|set| refuter.groups.iter().all(|it| is_met(set, it)));
            let refuted = [
                refuter.refutes_by_numbering(u64::MAX),
                refuter.refutes_by_scaling(10_000),
            ];
            for (count, refuted) in proofs.iter_mut().zip(refuted) {
                assert!(!(possible && refuted));
                *count += usize::from(refuted);
            }
        }
        assert!(proofs.iter().all(|&count| count > 20), "{proofs:?}");
    }
}
