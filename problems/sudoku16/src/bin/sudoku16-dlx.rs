//! Exact cover with Dancing Links, the givens chosen in advance.
//!
//! Writing a digit in a cell is an option that covers four of 1024 items: the cell, and that
//! digit in its row, its column and its box. Each given's option is taken before the search.

use shared::sudoku::{reduction, Grid16};

fn solve(puzzle: Grid16) -> Option<Grid16> {
    let mut dlx = reduction::links(&puzzle)?;
    let cover = dlx.first();
    #[cfg(not(submission))]
    shared::counters::report_tree(dlx.nodes_by_depth());
    Some(reduction::filled(puzzle, &cover?))
}

fn main() {
    sudoku16::answer_each(solve);
}
