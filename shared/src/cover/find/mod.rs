//! Finding one cover, or proving that there is none.
//!
//! Algorithm X is at its best where the whole tree must be searched. When one solution will do,
//! a bad guess near the root can bury it for ever. So it takes turns with a search that learns
//! from its mistakes, and with two ways to prove that searching is in vain.
//!
//! | File | Job |
//! |---|---|
//! | `finder.rs`, `turns.rs` | The interface, and whose turn it is |
//! | `learner.rs` | The search that learns: guess, deduce, explain the conflict, jump back, restart |
//! | `facts.rs`, `trail.rs` | What it knows at a node |
//! | `analysis.rs`, `nogoods.rs` | What it learns from a conflict, and how that is applied |
//! | `guide.rs`, `beliefs.rs` | Where it guesses, and what |
//! | `equations.rs`, `../scaling.rs` | The two proofs |

mod analysis;
mod beliefs;
mod equations;
mod facts;
mod finder;
mod guide;
mod learner;
mod nogoods;
mod trail;
mod turns;

pub use finder::Finder;

#[cfg(test)]
mod tests {
    use super::equations::Equations;
    use crate::cover::scaling::{Group, Scaling};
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
            let groups: Vec<Group> = groups.collect();
            let is_met = |set: u32, group: &Group| {
                let taken = group
                    .options
                    .iter()
                    .filter(|&it| set >> it & 1 == 1)
                    .count();
                taken == 1 || (taken == 0 && !group.required)
            };
            let possible = (0..1 << options).any(|set| groups.iter().all(|it| is_met(set, it)));
            let refuted = [
                Equations::new(&groups, options).refute(u64::MAX),
                Scaling::new(options, f64::MAX).refute(&groups, 2000),
            ];
            for (count, refuted) in proofs.iter_mut().zip(refuted) {
                assert!(!(possible && refuted));
                *count += usize::from(refuted);
            }
        }
        assert!(proofs.iter().all(|&count| count > 20), "{proofs:?}");
    }
}
