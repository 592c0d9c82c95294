//! Inputs for `sudoku`. Unless a family says otherwise, the size is the number of grids.

mod families;

use families::{clues, stress, text};
use shared::random::Rng;
use shared::sudoku::generate::{scatter, solved, with_clues};
use shared::sudoku::{nine::Solver, Grid9};
use shared::tools::generator;

fn main() {
    generator::run(&[
        ("stress", stress),
        ("clues", clues),
        ("minimal", |rng, size| text((0..size).map(|_| minimal(rng)))),
        ("sparse", |rng, size| {
            text((0..size).map(|index| with_clues(&solved(rng), index % 25, rng)))
        }),
        ("unsolvable", |rng, size| {
            text((0..size).map(|_| unsolvable(rng)))
        }),
        ("relabelled", relabelled),
    ]);
}

/// A puzzle with one solution, from which no given can go. It has about 24.
fn minimal(rng: &mut Rng) -> Grid9 {
    let puzzle = Solver::new().minimize(&solved(rng), rng);
    puzzle.expect("a full grid has one solution")
}

/// A minimal puzzle with one more given, which is wrong but clashes with no other.
fn unsolvable(rng: &mut Rng) -> Grid9 {
    let puzzle = minimal(rng);
    loop {
        let spoilt = scatter(&puzzle, 1, rng);
        if Solver::new().count(&spoilt, 1) == 0 {
            return spoilt;
        }
    }
}

/// The first puzzle that `minimal` makes from this seed, under `size` random labellings.
fn relabelled(rng: &mut Rng, size: usize) -> String {
    let puzzle = minimal(rng);
    text((0..size).map(|_| relabel(&puzzle, &rng.permutation(9))))
}

/// `grid` with each digit d replaced by `labels[d - 1] + 1`.
fn relabel(grid: &Grid9, labels: &[usize]) -> Grid9 {
    let label = |digit: u8| {
        digit
            .checked_sub(1)
            .map_or(0, |index| labels[usize::from(index)] as u8 + 1)
    };
    Grid9::new(grid.cells().map(label)).expect("labels are digits")
}
