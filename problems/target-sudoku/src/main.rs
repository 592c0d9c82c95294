//! The highest score of any completion of each grid. Only 17 cells decide the score, so the
//! library bounds it instead of visiting every completion.

use proconio::input;
use shared::counters;
use shared::input::{Grids, Sudoku};
use shared::output::Output;
use shared::sudoku::target::Solver;

fn main() {
    let (mut grids, mut out) = (Grids::stdin(), Output::stdout());
    let mut solver = Solver::new();
    while grids.has_next() {
        input! { from &mut grids, puzzle: Sudoku }
        match puzzle.and_then(|puzzle| solver.solve(&puzzle)) {
            Some(best) => writeln!(out, "{}", best.score),
            None => writeln!(out, "-1"),
        }
    }
    counters::report("nodes", solver.nodes());
    counters::report("steps", solver.steps());
}
