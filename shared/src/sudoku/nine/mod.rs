//! Solving 9×9 grids with vector instructions.
//!
//! A cell's candidates are nine bits of a `u16`, and a vector has sixteen *lanes* of those.
//! The rules of deduction are written once, for one box, with a vector for each of its nine
//! cells. So they run on sixteen boxes at once, and the two kernels differ only in which:
//!
//! - for many puzzles, the same box of sixteen different boards;
//! - for one puzzle, the nine boxes of its board.
//!
//! [`Solver`] is the whole interface. Behind it, in the order to read them:
//!
//! | File | Job |
//! |---|---|
//! | `rules.rs` | The three rules, and where to guess when they stall |
//! | `batch.rs` | The kernel with one board to a lane |
//! | `single.rs` | The kernel with one box to a lane |
//! | `search.rs` | Guessing, backtracking, and keeping the lanes busy |
//! | `lanes.rs`, `avx2.rs` | The vector operations, portable and in AVX2 |
//! | `weighted.rs` | A second search, for the rare sparse grid that defeats the first |

// Rows and columns index several arrays at once, and iterators would hide the geometry.
#![allow(clippy::needless_range_loop)]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod batch;
mod lanes;
mod rules;
mod search;
mod single;
mod weighted;

use super::Grid9;
use lanes::Task;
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
#[derive(Clone, Debug, Default)]
pub struct Solver {
    portable: bool,
    branches: Branches,
    outcomes: Vec<Outcome>,
    nodes: u64,
}

impl Solver {
    /// A solver that uses AVX2 if this processor has it, and is [portable](Self::portable)
    /// if not.
    pub fn new() -> Self {
        Self::default()
    }

    /// A solver that uses only what every processor of the target has. It makes the same
    /// guesses and finds the same solutions, more slowly.
    pub fn portable() -> Self {
        Self {
            portable: true,
            ..Self::default()
        }
    }

    /// A solution of `puzzle`, if it has any. For many puzzles, [`Self::search_all`] is two or
    /// three times as quick.
    pub fn solve(&mut self, puzzle: &Grid9) -> Option<Grid9> {
        self.search(from_ref(puzzle), 1, alone)[0]
            .solution()
            .copied()
    }

    /// The number of solutions of `puzzle`, or `limit` if that is less.
    ///
    /// Solutions are visited one by one, some millions a second, so a sparse grid needs a
    /// limit: the empty one has 6.7 × 10²¹.
    pub fn count(&mut self, puzzle: &Grid9, limit: u64) -> u64 {
        self.search(from_ref(puzzle), limit, alone)[0].count
    }

    /// Searches each puzzle for up to `limit` solutions: 1 to solve it, 2 to learn whether
    /// its solution is unique, more to [count](Self::count). The outcomes are in the order of
    /// the puzzles. Batches of a few hundred reach full speed.
    ///
    /// An outcome depends on its puzzle and the limit alone, not on the rest of the batch.
    pub fn search_all(&mut self, puzzles: &[Grid9], limit: u64) -> &[Outcome] {
        self.search(puzzles, limit, together)
    }

    /// The search nodes since this solver was made: one for each puzzle and each guess.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    fn search(&mut self, puzzles: &[Grid9], limit: u64, start: fn(Search, bool)) -> &[Outcome] {
        self.outcomes.resize(puzzles.len(), Outcome::NONE);
        for outcome in &mut self.outcomes {
            (outcome.count, outcome.guesses) = (0, 0);
        }
        if limit > 0 {
            let search = Search {
                puzzles,
                outcomes: &mut self.outcomes,
                limit,
                branches: &mut self.branches,
            };
            start(search, self.portable);
        }
        for outcome in &self.outcomes {
            self.nodes += 1 + outcome.guesses;
        }
        &self.outcomes
    }
}

fn alone(search: Search, portable: bool) {
    run(Alone(search), portable);
}

fn together(search: Search, portable: bool) {
    run(Together(search), portable);
}

fn run(task: impl Task, portable: bool) {
    match portable {
        #[cfg(target_arch = "x86_64")]
        false => avx2::run(task),
        _ => lanes::run_portably(task),
    }
}

/// What the search of one puzzle found.
///
/// ```
/// use shared::sudoku::{nine::Solver, Grid9};
///
/// let mut clashing = Grid9::EMPTY;
/// clashing.set(0, 5);
/// clashing.set(1, 5);
///
/// let mut solver = Solver::new();
/// let outcomes = solver.search_all(&[Grid9::EMPTY, clashing], 2);
/// assert_eq!(outcomes[0].count(), 2);
/// assert_eq!(outcomes[1].solution(), None);
/// ```
#[derive(Clone, Debug)]
pub struct Outcome {
    count: u64,
    guesses: u64,
    solution: Grid9,
}

impl Outcome {
    const NONE: Self = Self {
        count: 0,
        guesses: 0,
        solution: Grid9::EMPTY,
    };

    /// The number of solutions, or the search's limit if that is less.
    #[inline]
    pub fn count(&self) -> u64 {
        self.count
    }

    /// One of the solutions, if any was found.
    #[inline]
    pub fn solution(&self) -> Option<&Grid9> {
        (self.count > 0).then_some(&self.solution)
    }
}
