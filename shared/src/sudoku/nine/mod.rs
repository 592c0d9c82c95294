//! Solving and making 9×9 puzzles with vector instructions.
//!
//! A cell's candidates are nine bits of a `u16`, and a vector has 16 or 32 *lanes* of those.
//! The rules of deduction are written once, for one box, with a vector for each of its nine
//! cells. So they run on many boxes at once, and the two kernels differ only in which:
//!
//! - for many puzzles, the same box of a different board in each lane;
//! - for one puzzle, the nine boxes of its board.
//!
//! [`Solver`] is the whole interface. Behind it, in the order to read them:
//!
//! | File | Job |
//! |---|---|
//! | `rules.rs` | The rules, and where to guess when they stall |
//! | `batch.rs` | The kernel with one board to a lane |
//! | `single.rs` | The kernel with one box to a lane |
//! | `search.rs` | Guessing, backtracking, and keeping the lanes busy |
//! | `weighted.rs` | A second search, for the rare sparse grid that defeats the first |
//! | `minimize.rs` | Making puzzles, by removing needless givens |
//! | `bands/` | Counting millions of solutions without visiting them |

// Rows and columns index several arrays at once, and iterators would hide the geometry.
#![allow(clippy::needless_range_loop)]

mod bands;
mod batch;
mod board;
mod minimize;
mod outcome;
mod rules;
mod search;
mod single;
mod weighted;

use super::Grid9;
use crate::vector::{run_task, Instructions, LANES, MOST_LANES};
pub use outcome::Outcome;
use search::{Alone, Branches, Search, Together};
use std::slice::from_ref;

/// Solves and counts 9×9 puzzles. Keep one for many puzzles, since it reuses its memory.
///
/// Any grid is a fair puzzle: one whose givens clash has no solution. A first solution takes
/// microseconds, or milliseconds for a sparse grid with a hidden flaw.
///
/// ```
/// use shared::sudoku::{nine::Solver, Grid9};
///
/// let mut solver = Solver::new();
/// let solution = solver.solve(&Grid9::EMPTY).unwrap();
/// assert!(solution.solves(&Grid9::EMPTY));
/// assert_eq!(solver.count(&solution, 10), 1);
/// assert_eq!(solver.count(&Grid9::EMPTY, 10), 10);
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    instructions: Instructions,
    most_lanes: usize,
    branches: Branches,
    outcomes: Vec<Outcome>,
    nodes: u64,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver that uses AVX-512 or AVX2 if this processor has it, and is
    /// [portable](Self::portable) if not.
    pub fn new() -> Self {
        Self {
            instructions: Instructions::best(),
            most_lanes: MOST_LANES,
            branches: Branches::default(),
            outcomes: Vec::new(),
            nodes: 0,
        }
    }

    /// A solver that leaves AVX-512 alone, as a submission does. It finds the same solutions.
    pub fn without_avx512() -> Self {
        Self {
            most_lanes: LANES,
            ..Self::new()
        }
    }

    /// A solver that uses only what every processor of the target has. It makes the same
    /// guesses and finds the same solutions, more slowly.
    pub fn portable() -> Self {
        Self {
            instructions: Instructions::Portable,
            ..Self::new()
        }
    }

    /// A solution of `puzzle`, if it has any. For many puzzles, [`Self::search_all`] is two or
    /// three times as quick.
    pub fn solve(&mut self, puzzle: &Grid9) -> Option<Grid9> {
        self.search(from_ref(puzzle), &[], 1, alone)[0]
            .solution()
            .copied()
    }

    /// The number of solutions of `puzzle`, or `limit` if that is less.
    ///
    /// Solutions are visited one by one, some millions a second, so a sparse grid needs a
    /// limit, or [`Self::count_by_bands`]: the empty one has 6.7 × 10²¹.
    pub fn count(&mut self, puzzle: &Grid9, limit: u64) -> u64 {
        self.search(from_ref(puzzle), &[], limit, alone)[0].count
    }

    /// Searches each puzzle for up to `limit` solutions: 1 to solve it, 2 to learn whether
    /// its solution is unique, more to [count](Self::count). The outcomes are in the order of
    /// the puzzles. Batches of a few hundred reach full speed.
    ///
    /// An outcome depends on its puzzle and the limit alone, not on the rest of the batch.
    pub fn search_all(&mut self, puzzles: &[Grid9], limit: u64) -> &[Outcome] {
        self.search(puzzles, &[], limit, together)
    }

    /// The search nodes since this solver was made: one for each puzzle and each guess.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    fn search(
        &mut self,
        puzzles: &[Grid9],
        denied: &[u8],
        limit: u64,
        start: fn(Search, Instructions, usize),
    ) -> &[Outcome] {
        self.outcomes.resize(puzzles.len(), Outcome::NONE);
        for outcome in &mut self.outcomes {
            (outcome.count, outcome.guesses) = (0, 0);
        }
        if limit > 0 {
            let search = Search {
                puzzles,
                denied,
                outcomes: &mut self.outcomes,
                limit,
                branches: &mut self.branches,
            };
            start(search, self.instructions, self.most_lanes);
        }
        for outcome in &self.outcomes {
            self.nodes += 1 + outcome.guesses;
        }
        &self.outcomes
    }
}

fn alone(search: Search, instructions: Instructions, most_lanes: usize) {
    run_task(Alone(search), instructions, most_lanes);
}

fn together(search: Search, instructions: Instructions, most_lanes: usize) {
    run_task(Together(search), instructions, most_lanes);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Rng;
    use crate::sudoku::generate::{solved, with_clues};

    /// Few puzzles ever reach the weighted search through the solver, so it is tested directly.
    #[test]
    fn the_weighted_search_counts_as_the_kernels_do() {
        let (mut rng, mut solver) = (Rng::new(1), Solver::new());
        for round in 0..300 {
            let mut puzzle = with_clues(&solved(&mut rng), 20 + round % 16, &mut rng);
            if round % 3 == 0 {
                puzzle.set(rng.below(81), rng.range(1..=9) as u8);
            }
            let mut outcome = Outcome::NONE;
            outcome.count = 7;
            let mut board = board::Board::BLANK;
            board.load(&puzzle);
            weighted::search(&board, 50, &mut outcome);
            assert_eq!(outcome.count, solver.count(&puzzle, 50), "{puzzle:?}");
            assert!(outcome.solution().map_or(true, |grid| grid.solves(&puzzle)));
        }
    }
}
