//! Finding one cover, or proving that there is none.
//!
//! Algorithm X is at its best where the whole tree must be searched. When one solution will do,
//! a bad guess near the root can bury it for ever. So it takes turns with a search that learns
//! from its mistakes, with a random walk, and with two ways to prove that searching is in vain.
//!
//! | File | Job |
//! |---|---|
//! | `finder` | The portfolio: whose turn it is, and for how long |
//! | `learner` | The search that learns: decide, propagate, explain the conflict, jump back, restart |
//! | `literal`, `trail` | What it knows at a node |
//! | `analysis`, `nogoods` | What it learns from a conflict, and how that is applied |
//! | `activity`, `beliefs` | Which item it decides next, and which option it tries |
//! | `local_search` | The walk |
//! | `equations`, `scaling` | The two proofs |

mod activity;
mod analysis;
mod beliefs;
mod equations;
mod finder;
mod learner;
mod literal;
mod local_search;
mod nogoods;
pub(crate) mod scaling;
mod trail;

pub use finder::Finder;

#[cfg(test)]
mod tests {
    use super::equations::Equations;
    use super::local_search::LocalSearch;
    use super::scaling::{Group, Scaling};
    use crate::cover::mixed::Mixed;
    use crate::random::Rng;

    #[test]
    fn a_walk_finds_covers_and_nothing_else() {
        let (rng, mut solvable, mut solved) = (&mut Rng::new(1), 0, 0);
        for seed in 0..1500 {
            let mut puzzle = Mixed::random(rng, 11);
            puzzle.bounds.fill((1, 1));
            (puzzle.options.iter_mut().flatten()).for_each(|entry| entry.1 = None);
            let (model, solutions) = (puzzle.model(), puzzle.brute_force());
            let Some(mut walk) = LocalSearch::new(&model, seed) else {
                continue;
            };
            let mut covers = Vec::from_iter(std::iter::from_fn(|| walk.resume(5000)));
            covers.iter_mut().for_each(|cover| cover.sort_unstable());
            assert!(covers.iter().all(|it| solutions.contains(it)), "{puzzle:?}");
            solvable += usize::from(!solutions.is_empty());
            solved += usize::from(!covers.is_empty());
        }
        assert!(
            solvable > 300 && solved == solvable,
            "{solved} of {solvable}"
        );
    }

    /// Small models never reach the proofs through a finder, so they are tested directly.
    #[test]
    fn only_what_brute_force_cannot_cover_is_refuted() {
        let (mut rng, options, mut proofs) = (Rng::new(1), 8, [0; 2]);
        for _ in 0..2000 {
            let groups = (0..rng.range(1..=8)).map(|_| {
                let (least, most) =
                    [(1, 1), (1, 1), (1, 1), (1, 1), (0, 1), (2, 2), (1, 2)][rng.below(7)];
                Group {
                    options: rng.permutation(options)[..rng.range(2..=4)].to_vec(),
                    least,
                    most,
                }
            });
            let groups: Vec<Group> = groups.collect();
            let is_met = |set: u32, group: &Group| {
                let taken = group
                    .options
                    .iter()
                    .filter(|&it| set >> it & 1 == 1)
                    .count();
                (group.least..=group.most).contains(&taken)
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
