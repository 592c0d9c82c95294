//! Each column is an item and each row is an option. The library picks the engine.

use shared::cover::Solver;

fn main() {
    exact_cover::answer_each(|rows, columns| {
        let model = exact_cover::model(rows, columns);
        let mut solver = Solver::automatic(&model);
        let cover = solver.first();
        solver.effort().report();
        cover
    });
}
