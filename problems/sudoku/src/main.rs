//! Completes each 9×9 grid with the library's fastest solver.

use shared::sudoku::nine::Solver;

fn main() {
    let mut solver = Solver::new();
    sudoku::answer_each(|puzzle| solver.solve(&puzzle));
    #[cfg(not(submission))]
    shared::counters::report("nodes", solver.nodes());
}
