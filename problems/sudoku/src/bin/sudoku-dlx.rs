//! Sudoku as exact cover, solved with Dancing Links. The givens are chosen before the search.
//! Branching on the item with the fewest options also finds a digit's only place in a unit,
//! which `fewest-first` misses.

use itertools::Itertools;
use proconio::input;
use shared::cover::{Branching, Solver};
use shared::input::{Grids, Sudoku};
use shared::output::Output;
use shared::sudoku::{reduction::Reduction, Grid9};

fn solve(puzzle: Grid9) -> Option<Grid9> {
    let reduction = Reduction::new(&puzzle);
    let mut solver = Solver::dancing_links(reduction.model(), Branching::FewestOptions);
    let solution = solver.first();
    solver.effort().report();
    Some(reduction.grid(&solution?))
}

fn main() {
    let (mut grids, mut out) = (Grids::stdin(), Output::stdout());
    let mut separator = "";
    while grids.has_next() {
        input! { from &mut grids, puzzle: Sudoku }
        let answer = match puzzle.and_then(solve) {
            Some(grid) => grid.rows().map(|row| row.iter().join(" ")).join("\n"),
            None => "No solution".to_string(),
        };
        writeln!(out, "{separator}{answer}");
        separator = "\n";
    }
}
