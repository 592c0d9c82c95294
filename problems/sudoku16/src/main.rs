//! 16×16 Sudoku (POJ 3076): complete each grid.
//!
//! The library's solver deduces in all boxes at once with vector instructions, and guesses in
//! the cells where it has lately met contradictions.

use shared::counters;
use shared::input::{Grids16, OrRefuse};
use shared::output::Output;
use shared::sudoku::sixteen::Solver;

fn main() {
    let mut grids = Grids16::stdin();
    let mut out = Output::stdout();
    let mut solver = Solver::new();
    let mut gap = "";
    while let Some((puzzle, symbols)) = grids.next_puzzle().or_refuse() {
        match puzzle.consistent().and_then(|grid| solver.solve(&grid)) {
            Some(solved) => write!(out, "{gap}{}", symbols.format(&solved)),
            None => writeln!(out, "{gap}No solution"),
        }
        gap = "\n";
    }
    counters::report("nodes", solver.nodes());
}
