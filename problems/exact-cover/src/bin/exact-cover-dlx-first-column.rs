//! Dancing Links, always covering the first open column. Choosing costs nothing, but a column
//! that has run out of rows goes unnoticed until its turn comes.

use shared::cover::{Branching, Solver};

fn main() {
    exact_cover::answer_each(|rows, columns| {
        let model = exact_cover::model(rows, columns);
        let mut solver = Solver::dancing_links(&model, Branching::FirstItem);
        let cover = solver.first();
        #[cfg(not(submission))]
        solver.effort().report();
        cover
    });
}
