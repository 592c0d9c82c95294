//! Target Sudoku: the completion of a 9×9 grid with the highest score.
//!
//! The score is the sum of digit × [`weight`]. The weight is 10 in the centre and falls by 1
//! with each ring, to 6 on the border.
//!
//! # Only 17 cells matter
//!
//! Let `S(k)` be the sum of the central k×k square. A cell's weight is 6, plus 1 for each
//! smaller square that holds it, so the score is `6 S(9) + S(7) + S(5) + S(3) + S(1)`. Every
//! row, column and box sums to 45, so `S(9) = 405` and `S(3) = 45`. Taking the outer rows and
//! columns from the grid takes the cells where they cross twice, so
//!
//! ```text
//! S(7) = 405 - 4 × 45 + the four corner cells
//! S(5) = 405 - 8 × 45 + the sixteen cells of the four 2×2 corner blocks
//! score = 2745 + the corner cells + the corner blocks + the centre
//! ```
//!
//! We call the part above 2745 the *bonus*. The other 64 cells need only be completable.
//!
//! # The search
//!
//! It is a branch and bound with two bounds. The cheap one gives each of the 17 cells its
//! largest candidate, and settles most grids with 24 givens in under a hundred nodes. On
//! sparse grids it is too hopeful: it cannot see that large digits in the corners leave the
//! middle of the grid no room. So where the cheap search runs out of patience, a linear
//! relaxation of the whole grid gives a bound that is nearly always exact, removes the
//! candidates that cannot reach it, and says which digits to try first.
//!
//! Read `board.rs` (deductions), `bonus.rs` (the cheap bound), `relaxation.rs` (the strong
//! one), `search.rs` and `branching.rs`, in that order.

mod board;
mod bonus;
mod branching;
mod per_digit;
mod relaxation;
mod search;

use super::Grid9;
use search::Search;

/// The weight of `cell`, from 6 on the border to 10 in the centre.
///
/// # Panics
///
/// If `cell` is 81 or more.
#[inline]
pub fn weight(cell: usize) -> u32 {
    assert!(cell < 81, "cell out of range");
    10 - (cell / 9).abs_diff(4).max((cell % 9).abs_diff(4)) as u32
}

/// The sum of digit × [`weight`] over the cells of `grid`. Blanks count as 0.
pub fn score(grid: &Grid9) -> u32 {
    let cells = grid.cells().iter().enumerate();
    cells
        .map(|(cell, &digit)| weight(cell) * u32::from(digit))
        .sum()
}

/// A completion that no other outscores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Best {
    /// The full grid.
    pub grid: Grid9,
    /// Its [`score`].
    pub score: u32,
}

/// Finds best completions, and counts its effort.
///
/// ```
/// use shared::sudoku::target::Solver;
/// use shared::sudoku::Grid9;
///
/// let best = Solver::new().solve(&Grid9::EMPTY).unwrap();
/// assert_eq!(best.score, 2906);
/// assert_eq!(best.grid.cells()[40], 9);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver {
    nodes: u64,
    steps: u64,
}

impl Solver {
    /// A solver that has spent no effort yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The best completion of `puzzle`, or `None` if it has none, as when givens clash.
    ///
    /// Any number of givens will do. The answer is exact, and the same on every run. A grid
    /// typically takes a fraction of a millisecond, though the worst case is exponential.
    pub fn solve(&mut self, puzzle: &Grid9) -> Option<Best> {
        let search = Search::run(puzzle);
        self.nodes += search.nodes;
        self.steps += search.steps;
        let grid = search.best?.to_grid();
        let score = score(&grid);
        Some(Best { grid, score })
    }

    /// The search nodes visited by all calls so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The steps taken on the linear relaxation by all calls so far. One costs about as much
    /// as three nodes.
    pub fn steps(&self) -> u64 {
        self.steps
    }
}
