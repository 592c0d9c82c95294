//! Candidates from one bit set per row, column and box.

use super::grid::Grid;
use crate::bits::BitSet;

/// The digits that each unit holds, for grids of up to 25×25. Placing a digit, taking it
/// back and asking for a cell's candidates each touch three words.
///
/// ```
/// use shared::sudoku::{Grid9, Masks};
///
/// let mut masks = Masks::new(&Grid9::EMPTY).unwrap();
/// masks.place(0, 5);
/// assert!(!masks.candidates(8).contains(5));
/// masks.remove(0, 5);
/// assert_eq!(masks.candidates(8).len(), 9);
/// ```
#[derive(Clone, Debug)]
pub struct Masks<const CELLS: usize> {
    used: [[BitSet; 25]; 3],
}

impl<const CELLS: usize> Masks<CELLS> {
    const DIGITS: BitSet = {
        assert!(Grid::<CELLS>::SIDE <= 25);
        BitSet(BitSet::below(Grid::<CELLS>::SIDE).0 << 1)
    };

    /// Places the givens of `grid`, unless two of them clash.
    pub fn new(grid: &Grid<CELLS>) -> Option<Self> {
        let used = [[BitSet::EMPTY; 25]; 3];
        let mut masks = Self { used };
        for (cell, &digit) in grid.cells().iter().enumerate() {
            if digit != 0 {
                if !masks.candidates(cell).contains(digit.into()) {
                    return None;
                }
                masks.place(cell, digit.into());
            }
        }
        Some(masks)
    }

    /// The digits, from 1, that no unit of `cell` holds.
    #[inline]
    pub fn candidates(&self, cell: usize) -> BitSet {
        let [row, column, block] = Grid::<CELLS>::units(cell);
        Self::DIGITS - (self.used[0][row] | self.used[1][column] | self.used[2][block])
    }

    /// Records that `cell` holds `digit`, which must be one of its candidates.
    #[inline]
    pub fn place(&mut self, cell: usize, digit: usize) {
        for (used, unit) in self.used.iter_mut().zip(Grid::<CELLS>::units(cell)) {
            used[unit].insert(digit);
        }
    }

    /// Undoes [`Self::place`].
    #[inline]
    pub fn remove(&mut self, cell: usize, digit: usize) {
        for (used, unit) in self.used.iter_mut().zip(Grid::<CELLS>::units(cell)) {
            used[unit].remove(digit);
        }
    }
}
