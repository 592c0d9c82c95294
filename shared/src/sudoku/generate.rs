//! Random grids, for generators and tests.

use super::{Grid, Masks};
use crate::random::Rng;

/// A random full grid of up to 16×16, found by a search that shares nothing with the solvers.
/// Larger grids may take very long.
pub fn solved<const CELLS: usize>(rng: &mut Rng) -> Grid<CELLS> {
    loop {
        let mut grid = Grid::EMPTY;
        let mut masks = Masks::new(&grid).expect("an empty grid has no clash");
        // An unlucky start is cheaper to abandon than to refute.
        let mut patience = 4 * CELLS;
        if fill(&mut grid, &mut masks, &mut patience, rng) {
            return grid;
        }
    }
}

fn fill<const CELLS: usize>(
    grid: &mut Grid<CELLS>,
    masks: &mut Masks<CELLS>,
    patience: &mut usize,
    rng: &mut Rng,
) -> bool {
    let blanks = (0..CELLS).filter(|&cell| grid.cells()[cell] == 0);
    let Some(cell) = blanks.min_by_key(|&cell| masks.candidates(cell).len()) else {
        return true;
    };
    let mut digits: Vec<usize> = masks.candidates(cell).iter().collect();
    rng.shuffle(&mut digits);
    for digit in digits {
        if *patience == 0 {
            break;
        }
        *patience -= 1;
        grid.set(cell, digit as u8);
        masks.place(cell, digit);
        if fill(grid, masks, patience, rng) {
            return true;
        }
        masks.remove(cell, digit);
    }
    grid.set(cell, 0);
    false
}

/// `grid` with all but `clues` random cells blanked.
pub fn with_clues<const CELLS: usize>(
    grid: &Grid<CELLS>,
    clues: usize,
    rng: &mut Rng,
) -> Grid<CELLS> {
    let mut puzzle = *grid;
    for cell in rng.permutation(CELLS).into_iter().skip(clues) {
        puzzle.set(cell, 0);
    }
    puzzle
}

/// `grid` with a random candidate in each of `count` random blanks that still has one. The givens
/// do not clash, but there may be no solution.
///
/// # Panics
///
/// If the givens of `grid` clash.
pub fn scatter<const CELLS: usize>(grid: &Grid<CELLS>, count: usize, rng: &mut Rng) -> Grid<CELLS> {
    let (mut puzzle, mut masks) = (*grid, Masks::new(grid).expect("the givens clash"));
    let cells = rng.permutation(CELLS).into_iter();
    for cell in cells.filter(|&cell| grid.cells()[cell] == 0).take(count) {
        let digits = masks.candidates(cell);
        if let Some(digit) = digits.iter().nth(rng.below(digits.len().max(1))) {
            masks.place(cell, digit);
            puzzle.set(cell, digit as u8);
        }
    }
    puzzle
}

/// `grid` with its digits relabelled and its rows, columns, bands and stacks shuffled, and
/// transposed half the time. The number of solutions stays the same.
pub fn shuffled<const CELLS: usize>(grid: &Grid<CELLS>, rng: &mut Rng) -> Grid<CELLS> {
    let (size, side) = (Grid::<CELLS>::BOX, Grid::<CELLS>::SIDE);
    let mut lines = || -> Vec<usize> {
        let bands = rng.permutation(size).into_iter();
        let shuffle_band = |band: usize| {
            let within = rng.permutation(size).into_iter();
            within.map(move |line| band * size + line)
        };
        bands.flat_map(shuffle_band).collect()
    };
    let (rows, columns) = (lines(), lines());
    let labels = rng.permutation(side);
    let (row_step, column_step) = if rng.chance(0.5) {
        (side, 1)
    } else {
        (1, side)
    };

    let mut result = Grid::EMPTY;
    for cell in 0..CELLS {
        let source = rows[cell / side] * row_step + columns[cell % side] * column_step;
        if let Some(label) = grid.cells()[source].checked_sub(1) {
            result.set(cell, labels[usize::from(label)] as u8 + 1);
        }
    }
    result
}
