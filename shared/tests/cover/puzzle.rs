//! Small models, and every kind of solver.

use shared::cover::{Branching, Model, Solver};
use std::ops::ControlFlow::Continue;

/// A solver of each kind, with its name.
pub fn solvers(model: &Model) -> [(&'static str, Solver<'_>); 3] {
    [
        (
            "fewest",
            Solver::dancing_links(model, Branching::FewestOptions),
        ),
        ("first", Solver::dancing_links(model, Branching::FirstItem)),
        ("automatic", Solver::automatic(model)),
    ]
}

pub fn sorted(solution: &[usize]) -> Vec<usize> {
    let mut solution = solution.to_vec();
    solution.sort_unstable();
    solution
}

pub fn all_solutions(solver: &mut Solver<'_>) -> Vec<Vec<usize>> {
    let mut solutions = Vec::new();
    solver.for_each(|solution| {
        solutions.push(sorted(solution));
        Continue(())
    });
    solutions.sort();
    solutions
}

/// Counts by visiting, whatever the solver.
pub fn visit_all(solver: &mut Solver<'_>) -> u128 {
    let mut count = 0;
    solver.for_each(|_| {
        count += 1;
        Continue(())
    });
    count
}

pub fn plain(primary: usize, secondary: usize, options: &[&[usize]]) -> Model {
    let mut model = Model::new(primary, secondary).unwrap();
    for option in options {
        model.add_option(option.iter().copied()).unwrap();
    }
    model
}

pub fn queens(n: usize) -> Model {
    let mut model = Model::new(2 * n, 4 * n).unwrap();
    for (row, column) in (0..n * n).map(|cell| (cell / n, cell % n)) {
        let items = [row, n + column, 2 * n + row + column, 5 * n + row - column];
        model.add_option(items).unwrap();
    }
    model
}
