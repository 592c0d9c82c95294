//! Sudoku as exact cover, solved with Dancing Links. The givens are chosen before the search.
//! Branching on the item with the fewest options also finds a digit's only place in a unit,
//! which `fewest-first` misses.

use shared::sudoku::{reduction, Grid9};

fn solve(puzzle: Grid9) -> Option<Grid9> {
    let mut dlx = reduction::links(&puzzle)?;
    let cover = dlx.first();
    #[cfg(not(submission))]
    shared::counters::report_tree(dlx.nodes_by_depth());
    Some(reduction::filled(puzzle, &cover?))
}

fn main() {
    sudoku::answer_each(solve);
}
