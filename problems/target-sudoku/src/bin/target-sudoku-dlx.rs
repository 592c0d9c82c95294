//! Visits every completion as a solution of an exact cover problem, with Dancing Links. The
//! givens are chosen before the search.

use shared::cover::{Branching, Solver};
use shared::sudoku::{reduction::Reduction, target::score, Grid9};
use std::ops::ControlFlow;

fn best_score(puzzle: Grid9) -> Option<u32> {
    let reduction = Reduction::new(&puzzle);
    let mut solver = Solver::dancing_links(reduction.model(), Branching::FewestOptions);
    let mut best = None;
    solver.for_each(|solution| {
        best = best.max(Some(score(&reduction.grid(solution))));
        ControlFlow::Continue(())
    });
    #[cfg(not(submission))]
    solver.effort().report();
    best
}

fn main() {
    target_sudoku::answer_each(best_score);
}
