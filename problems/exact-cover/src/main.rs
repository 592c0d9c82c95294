//! Each column is an item and each row is an option.

use shared::cover::Solver;

fn main() {
    exact_cover::answer_each(|rows, columns| {
        let model = exact_cover::model(rows, columns);
        let mut solver = Solver::automatic(&model);
        let cover = solver.first();
        #[cfg(not(submission))]
        solver.effort().report();
        cover
    });
}
