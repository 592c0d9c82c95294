//! Visits every completion as a solution of an exact cover problem, with Dancing Links. The
//! givens are chosen before the search.

use shared::sudoku::{reduction, target::score, Grid9};

fn best_score(puzzle: Grid9) -> Option<u32> {
    let (mut dlx, mut best) = (reduction::links(&puzzle)?, None);
    dlx.for_each(|rows| best = best.max(Some(score(&reduction::filled(puzzle, rows)))));
    #[cfg(not(submission))]
    shared::counters::report_tree(dlx.nodes_by_depth());
    best
}

fn main() {
    target_sudoku::answer_each(best_score);
}
