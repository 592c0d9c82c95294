//! Sudoku as exact cover, solved with Dancing Links. The givens are chosen before the search.
//! Branching on the item with the fewest options also finds a digit's only place in a unit,
//! which `fewest-first` misses.

use shared::cover::{Branching, Solver};
use shared::sudoku::{reduction::Reduction, Grid9};

fn solve(puzzle: Grid9) -> Option<Grid9> {
    let reduction = Reduction::new(&puzzle);
    let mut solver = Solver::dancing_links(reduction.model(), Branching::FewestOptions);
    let solution = solver.first();
    #[cfg(not(submission))]
    solver.effort().report();
    Some(reduction.grid(&solution?))
}

fn main() {
    sudoku::answer_each(solve);
}
