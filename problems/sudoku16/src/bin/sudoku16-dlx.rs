//! Exact cover with Dancing Links, the givens chosen in advance.
//!
//! Writing a digit in a cell is an option that covers four of 1024 items: the cell, and that
//! digit in its row, its column and its box. Each given's option is taken before the search.

use shared::cover::{Branching, Solver};
use shared::input::{Grids16, OrRefuse};
use shared::output::Output;
use shared::sudoku::{reduction::Reduction, Grid16};

fn solve(puzzle: Grid16) -> Option<Grid16> {
    let reduction = Reduction::new(&puzzle);
    let mut solver = Solver::dancing_links(reduction.model(), Branching::FewestOptions);
    let cover = solver.first();
    solver.effort().report();
    cover.map(|options| reduction.grid(&options))
}

fn main() {
    let mut grids = Grids16::stdin();
    let mut out = Output::stdout();
    let mut gap = "";
    while let Some((puzzle, symbols)) = grids.next_puzzle().or_refuse() {
        match puzzle.consistent().and_then(solve) {
            Some(solved) => write!(out, "{gap}{}", symbols.format(&solved)),
            None => writeln!(out, "{gap}No solution"),
        }
        gap = "\n";
    }
}
