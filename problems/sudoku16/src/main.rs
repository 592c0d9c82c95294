//! 16×16 Sudoku (POJ 3076): complete each grid.
//!
//! The library's solver deduces in all boxes at once with vector instructions, and guesses in
//! the cells where it has lately met contradictions.

use shared::sudoku::sixteen::Solver;

fn main() {
    let mut solver = Solver::new();
    sudoku16::answer_each(|puzzle| solver.solve(&puzzle));
    #[cfg(not(submission))]
    shared::counters::report("nodes", solver.nodes());
}
