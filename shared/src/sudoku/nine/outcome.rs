//! The result for one puzzle.

use crate::sudoku::Grid9;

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
    pub(super) count: u64,
    pub(super) guesses: u64,
    pub(super) solution: Grid9,
}

impl Outcome {
    pub(super) const NONE: Self = Self {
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
