//! Completes each 9×9 grid with the library's fastest solver.

use itertools::Itertools;
use proconio::input;
use shared::counters;
use shared::input::{Grids, Sudoku};
use shared::output::Output;
use shared::sudoku::nine::Solver;

fn main() {
    let (mut grids, mut out) = (Grids::stdin(), Output::stdout());
    let mut solver = Solver::new();
    let mut separator = "";
    while grids.has_next() {
        input! { from &mut grids, puzzle: Sudoku }
        let answer = match puzzle.and_then(|puzzle| solver.solve(&puzzle)) {
            Some(grid) => grid.rows().map(|row| row.iter().join(" ")).join("\n"),
            None => "No solution".to_string(),
        };
        writeln!(out, "{separator}{answer}");
        separator = "\n";
    }
    counters::report("nodes", solver.nodes());
}
