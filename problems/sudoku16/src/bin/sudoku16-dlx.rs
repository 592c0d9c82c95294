//! Exact cover with Dancing Links, the givens chosen in advance.
//!
//! Writing a digit in a cell is an option that covers four of 1024 items: the cell, and that
//! digit in its row, its column and its box. Each given's option is taken before the search.

use shared::cover::{Branching, Solver};
use shared::sudoku::{reduction::Reduction, Grid16};

fn solve(puzzle: Grid16) -> Option<Grid16> {
    let reduction = Reduction::new(&puzzle);
    let mut solver = Solver::dancing_links(reduction.model(), Branching::FewestOptions);
    let cover = solver.first();
    #[cfg(not(submission))]
    solver.effort().report();
    cover.map(|options| reduction.grid(&options))
}

fn main() {
    sudoku16::answer_each(solve);
}
