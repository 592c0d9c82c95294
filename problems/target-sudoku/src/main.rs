//! The highest score of any completion of each grid. Only 17 cells decide the score, so the
//! library bounds it instead of visiting every completion.

use shared::sudoku::target::Solver;

fn main() {
    let mut solver = Solver::new();
    target_sudoku::answer_each(|puzzle| Some(solver.solve(&puzzle)?.score));
    #[cfg(not(submission))]
    shared::counters::report("nodes", solver.nodes());
    #[cfg(not(submission))]
    shared::counters::report("steps", solver.steps());
}
