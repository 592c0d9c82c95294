//! The highest score of any completion of each grid. Only 17 cells decide the score, so the
//! library bounds it instead of visiting every completion.

use shared::counters;
use shared::sudoku::target::Solver;

fn main() {
    let mut solver = Solver::new();
    target_sudoku::answer_each(|puzzle| Some(solver.solve(&puzzle)?.score));
    counters::report("nodes", solver.nodes());
    counters::report("steps", solver.steps());
}
