//! Completes each 9×9 grid with the library's fastest solver.

use shared::counters;
use shared::sudoku::nine::Solver;

fn main() {
    let mut solver = Solver::new();
    sudoku::answer_each(|puzzle| solver.solve(&puzzle));
    counters::report("nodes", solver.nodes());
}
