//! Exact cover with Dancing Links, the givens merged into one option.
//!
//! One long option covers all that the givens cover. Nothing else covers their cells, so the
//! fewest-options rule takes it first, and the links need no way to choose in advance.

use shared::dlx::Dlx;
use shared::sudoku::{reduction, Grid16};

fn solve(mut puzzle: Grid16) -> Option<Grid16> {
    let (mut dlx, mut placements, mut givens) = (Dlx::new(1024), Vec::new(), Vec::new());
    for (cell, &given) in puzzle.cells().iter().enumerate() {
        if given > 0 {
            givens.extend(reduction::items::<256>(cell, given));
            continue;
        }
        for digit in 1..=16 {
            dlx.add_row(reduction::items::<256>(cell, digit));
            placements.push((cell, digit));
        }
    }
    dlx.add_row(givens);
    let cover = dlx.first();
    #[cfg(not(submission))]
    shared::counters::report_tree(dlx.nodes_by_depth());
    for &(cell, digit) in cover?.iter().filter_map(|&row| placements.get(row)) {
        puzzle.set(cell, digit);
    }
    Some(puzzle)
}

fn main() {
    sudoku16::answer_each(solve);
}
