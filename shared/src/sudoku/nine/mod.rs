//! Solving 9×9 grids.

mod weighted;

use super::Grid9;

/// Solves and counts 9×9 puzzles. Keep one for many puzzles, since it reuses its memory.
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
#[derive(Debug, Default)]
pub struct Solver {
    nodes: u64,
}

impl Solver {
    /// Makes a solver.
    pub fn new() -> Self {
        Self::default()
    }

    /// A solution of `puzzle`, unless it has none or its givens clash.
    pub fn solve(&mut self, puzzle: &Grid9) -> Option<Grid9> {
        let outcome = weighted::search(puzzle, 1, &mut self.nodes);
        (outcome.count > 0).then_some(outcome.solution)
    }

    /// The number of solutions of `puzzle`, or `limit` if that is less.
    pub fn count(&mut self, puzzle: &Grid9, limit: u64) -> u64 {
        let outcome = weighted::search(puzzle, limit.max(1), &mut self.nodes);
        outcome.count.min(limit)
    }

    /// The search nodes visited since this solver was made.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

struct Outcome {
    count: u64,
    solution: Grid9,
}

impl Outcome {
    const NONE: Self = Self {
        count: 0,
        solution: Grid9::EMPTY,
    };
}
