//! The inputs that `sudoku` and `target-sudoku` share.

use itertools::Itertools;
use shared::random::Rng;
use shared::sudoku::generate::{solved, with_clues};
use shared::sudoku::Grid9;
use std::iter::once;

/// Up to three grids with up to 50 blanks. In a third of them one cell is overwritten at random.
pub fn stress(rng: &mut Rng, size: usize) -> String {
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
pub fn clues(rng: &mut Rng, size: usize) -> String {
    text(once(with_clues(&solved(rng), size, rng)))
}

pub fn text(grids: impl Iterator<Item = Grid9>) -> String {
    let lines = |grid: Grid9| grid.rows().map(|row| row.iter().join(" ") + "\n").join("");
    grids.map(lines).join("\n")
}
