//! Exact cover with Dancing Links, the givens merged into one option.
//!
//! One long option covers all that the givens cover. Nothing else covers their cells, so the
//! fewest-options rule takes it first, and the links need no way to choose in advance.

use shared::cover::{Branching, Solver};
use shared::sudoku::{reduction::Reduction, Grid16};

fn solve(puzzle: Grid16) -> Option<Grid16> {
    let reduction = Reduction::with_givens_merged(&puzzle);
    let mut solver = Solver::dancing_links(reduction.model(), Branching::FewestOptions);
    let cover = solver.first();
    #[cfg(not(submission))]
    solver.effort().report();
    cover.map(|options| reduction.grid(&options))
}

fn main() {
    sudoku16::answer_each(solve);
}
