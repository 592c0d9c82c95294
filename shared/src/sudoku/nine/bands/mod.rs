//! Counting a sparse grid's solutions without visiting them.
//!
//! A *band* is three boxes side by side, and a *stack* is three on top of each other. All that one
//! band needs to know of another is which digits it has in each column, not in which order. So the
//! fillings of each band are counted alone, by those sets of digits. Then, for each way in which
//! the three bands can share out the digits of every column, their three counts are multiplied.
//!
//! Where the tables would be too large, a cell is given each of its digits in turn.

mod boxes;
mod join;

use super::Solver;
use crate::bits::BitSet;
use crate::sudoku::Grid9;
use boxes::{candidates, cells_of_box, fillings, Filling, Line, COLUMNS, ROWS};
use join::Cut;
use std::array::from_fn;

const MAX_BYTES: u64 = 48 << 20;

/// A larger join is cut up, since one more given shrinks all three of its tables.
const MAX_STEPS: u64 = 1 << 28;

/// With fewer givens the tables are never small enough, and even sizing them takes long.
const MIN_GIVENS: usize = 12;

/// Visiting a solution takes as long as this many steps of a join.
const STEPS_PER_VISIT: u64 = 100;

/// Visiting this many solutions takes as long as setting up a join.
const FEW_SOLUTIONS: u64 = 20_000;

enum Attempt {
    Counted(u64),
    /// The cell to branch on.
    TooLarge(usize),
}

impl Solver {
    /// As [`Solver::count`], but it multiplies the fillings of the grid's three bands instead of
    /// visiting each solution. That takes some milliseconds to set up and under 100 MB, and is then
    /// about a hundred times as quick.
    ///
    /// It calls `watch` now and then with the number so far.
    ///
    /// ```
    /// use shared::sudoku::{nine::Solver, Grid9};
    ///
    /// let mut solver = Solver::new();
    /// let mut puzzle = solver.solve(&Grid9::EMPTY).unwrap();
    /// (0..81).filter(|cell| cell % 4 > 0).for_each(|cell| puzzle.set(cell, 0));
    /// let count = solver.count_by_bands(&puzzle, u64::MAX, |_| {});
    /// assert_eq!(count, solver.count(&puzzle, u64::MAX));
    /// ```
    pub fn count_by_bands(
        &mut self,
        puzzle: &Grid9,
        limit: u64,
        mut watch: impl FnMut(u64),
    ) -> u64 {
        let (mut total, mut pending) = (0, vec![*puzzle]);
        while let Some(mut grid) = pending.pop().filter(|_| total < limit) {
            match self.attempt_join(&grid, limit - total, &mut |more| watch(total + more)) {
                Attempt::Counted(count) => total += count.min(limit - total),
                Attempt::TooLarge(cell) => {
                    for digit in BitSet(candidates(&grid)[cell].into()).iter() {
                        grid.set(cell, digit as u8 + 1);
                        pending.push(grid);
                    }
                }
            }
        }
        total
    }

    fn attempt_join(&mut self, grid: &Grid9, limit: u64, watch: &mut dyn FnMut(u64)) -> Attempt {
        if limit <= FEW_SOLUTIONS {
            return Attempt::Counted(self.count(grid, limit));
        }
        if self.solve(grid).is_none() {
            return Attempt::Counted(0);
        }
        let candidates = candidates(grid);
        let is_blank = |cell: &usize| grid.cells()[*cell] == 0;
        if 81 - (0..81).filter(is_blank).count() < MIN_GIVENS {
            return Attempt::TooLarge(freest_cell(grid, &candidates));
        }
        let fillings: [Vec<Filling>; 9] = from_fn(|index| fillings(&candidates, index));
        let lines = [ROWS, COLUMNS].map(|way| from_fn(|line| Line::new(&fillings, way, line)));
        let cuts = [ROWS, COLUMNS].map(|way| Cut::new(&fillings, &lines, way));
        let fitting = cuts.iter().filter(|cut| cut.bytes() <= MAX_BYTES);
        match fitting
            .map(|cut| (cut.steps(), cut))
            .min_by_key(|(steps, _)| *steps)
        {
            Some((steps, _)) if steps / STEPS_PER_VISIT > limit => {
                Attempt::Counted(self.count(grid, limit))
            }
            Some((0..=MAX_STEPS, cut)) => Attempt::Counted(cut.count_joined(limit, watch)),
            _ => Attempt::TooLarge(freest_cell(grid, &candidates)),
        }
    }
}

/// In the box that has the most freedom, the blank cell that has the least.
fn freest_cell(grid: &Grid9, candidates: &[u16; 81]) -> usize {
    let choices = |&cell: &usize| candidates[cell].count_ones();
    let freedom = |cells: &[usize; 9]| cells.iter().map(choices).product::<u32>();
    let cells = (0..9)
        .map(cells_of_box)
        .max_by_key(freedom)
        .into_iter()
        .flatten();
    let blanks = cells.filter(|&cell| grid.cells()[cell] == 0);
    blanks
        .min_by_key(choices)
        .expect("a grid this hard to count has a blank in its freest box")
}
