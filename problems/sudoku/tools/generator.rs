//! Inputs for `sudoku`. Unless a family says otherwise, the size is the number of grids.

use itertools::Itertools;
use shared::random::Rng;
use shared::sudoku::generate::{solved, with_clues};
use shared::sudoku::{nine::Solver, Grid9, Masks};
use shared::tools::generator;
use std::iter::once;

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

/// Up to three grids with up to 50 blanks. In a third of them one cell is overwritten at random.
fn stress(rng: &mut Rng, size: usize) -> String {
    let size = size.min(100);
    text((0..=size / 40).map(|_| {
        let mut grid = with_clues(&solved(rng), 81 - (size + 1) / 2, rng);
        if rng.chance(1.0 / 3.0) {
            grid.set(rng.below(81), rng.range(1..=9) as u8);
        }
        grid
    }))
}

/// One grid with `size` givens, taken from a full grid.
fn clues(rng: &mut Rng, size: usize) -> String {
    text(once(with_clues(&solved(rng), size, rng)))
}

/// A puzzle with one solution, from which no given can go. It has about 24.
fn minimal(rng: &mut Rng) -> Grid9 {
    let (mut puzzle, mut solver) = (solved(rng), Solver::new());
    for cell in rng.permutation(81) {
        let mut fewer = puzzle;
        fewer.set(cell, 0);
        if solver.count(&fewer, 2) == 1 {
            puzzle = fewer;
        }
    }
    puzzle
}

/// A minimal puzzle with one more given, which is wrong but clashes with no other.
fn unsolvable(rng: &mut Rng) -> Grid9 {
    let puzzle = minimal(rng);
    let masks = Masks::new(&puzzle).expect("a solvable puzzle has no clash");
    loop {
        let (cell, digit) = (rng.below(81), rng.range(1..=9));
        if puzzle.cells()[cell] == 0 && masks.candidates(cell).contains(digit) {
            let mut spoilt = puzzle;
            spoilt.set(cell, digit as u8);
            if Solver::new().count(&spoilt, 1) == 0 {
                return spoilt;
            }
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

fn text(grids: impl Iterator<Item = Grid9>) -> String {
    let lines = |grid: Grid9| grid.rows().map(|row| row.iter().join(" ") + "\n").join("");
    grids.map(lines).join("\n")
}
