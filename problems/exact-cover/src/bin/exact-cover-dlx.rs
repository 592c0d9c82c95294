//! Dancing Links, always covering the column that has the fewest rows left. A column with no
//! row ends the branch at once, and a column with one costs no guess.

use shared::cover::{Branching, Solver};

fn main() {
    exact_cover::answer_each(|rows, columns| {
        let model = exact_cover::model(rows, columns);
        let mut solver = Solver::dancing_links(&model, Branching::FewestOptions);
        let cover = solver.first();
        #[cfg(not(submission))]
        solver.effort().report();
        cover
    });
}
