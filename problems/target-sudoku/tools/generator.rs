//! Inputs for `target-sudoku`. Unless a family says otherwise, the size is the number of grids.

#[path = "../../sudoku/tools/families.rs"]
mod families;

use families::{clues, stress, text};
use shared::random::Rng;
use shared::sudoku::generate::{solved, with_clues};
use shared::sudoku::{nine::Solver, Grid9, Masks};
use shared::tools::generator;

fn main() {
    generator::run(&[
        ("stress", stress),
        ("clues", clues),
        ("contest", contest),
        ("any-clues", |rng, size| {
            text((0..size).map(|index| with_clues(&solved(rng), index % 31, rng)))
        }),
        ("low-corners", |rng, size| {
            text((0..size).map(|index| scattered(rng, index % 25, low_in_a_corner)))
        }),
        ("high-elsewhere", |rng, size| {
            text((0..size).map(|index| scattered(rng, index % 17, high_elsewhere)))
        }),
        ("unsolvable", |rng, size| {
            text((0..size).map(|_| unsolvable(rng)))
        }),
    ]);
}

/// Grids with 24 to 40 givens, as in the contest.
fn contest(rng: &mut Rng, size: usize) -> String {
    text((0..size).map(|index| with_clues(&solved(rng), 24 + index % 17, rng)))
}

/// Up to `clues` givens that `draw` proposes. None clash, but there may be no completion.
fn scattered(rng: &mut Rng, clues: usize, draw: fn(&mut Rng) -> (usize, usize)) -> Grid9 {
    let mut grid = Grid9::EMPTY;
    let mut masks = Masks::new(&grid).expect("an empty grid has no clash");
    let mut placed = 0;
    for _ in 0..20 * clues {
        let (cell, digit) = draw(rng);
        if placed < clues && grid.cells()[cell] == 0 && masks.candidates(cell).contains(digit) {
            grid.set(cell, digit as u8);
            masks.place(cell, digit);
            placed += 1;
        }
    }
    grid
}

/// A mostly small digit in a corner box.
fn low_in_a_corner(rng: &mut Rng) -> (usize, usize) {
    let mut line = || rng.below(3) + 6 * rng.below(2);
    (9 * line() + line(), rng.range(1..=9).min(rng.range(1..=9)))
}

/// A large digit outside the 2×2 corner blocks, where it earns nothing and blocks them.
fn high_elsewhere(rng: &mut Rng) -> (usize, usize) {
    let (inner, any) = (rng.range(2..=6), rng.below(9));
    let cell = if rng.chance(0.5) {
        9 * inner + any
    } else {
        9 * any + inner
    };
    (cell, rng.range(6..=9))
}

/// A grid with no completion, but one as soon as any given goes. It has at least ten givens,
/// so that the contradiction is seldom plain to see.
fn unsolvable(rng: &mut Rng) -> Grid9 {
    let mut solver = Solver::new();
    loop {
        let mut grid = scattered(rng, 24, |rng| (rng.below(81), rng.range(1..=9)));
        if solver.count(&grid, 1) > 0 {
            continue;
        }
        for cell in rng.permutation(81) {
            let mut fewer = grid;
            fewer.set(cell, 0);
            if fewer != grid && solver.count(&fewer, 1) == 0 {
                grid = fewer;
            }
        }
        if grid.cells().iter().filter(|&&digit| digit != 0).count() >= 10 {
            return grid;
        }
    }
}
