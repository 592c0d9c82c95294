//! The candidates of one grid, as the kernels exchange them.

use crate::sudoku::Grid9;
use crate::vector::Row;

/// The 81 cells, padded to whole groups of eight, which is how they are transposed.
pub(super) const SLOTS: usize = 88;

/// Every digit. Digit `d` is bit `d - 1`.
pub(super) const ALL: u16 = 0x1ff;

/// The candidates of each cell of one grid, row by row.
pub(super) type Board = Row<SLOTS>;

impl Board {
    pub(super) const BLANK: Self = Self([0; SLOTS]);

    /// Gives a blank every candidate, and a given only itself.
    #[inline(always)]
    pub(super) fn load(&mut self, puzzle: &Grid9) {
        for (candidates, &digit) in self.0.iter_mut().zip(puzzle.cells()) {
            *candidates = if digit == 0 {
                ALL
            } else {
                (1u32 << (digit - 1)) as u16
            };
        }
    }

    /// The digits, given that each cell has one candidate.
    #[inline(always)]
    pub(super) fn solution(&self) -> Grid9 {
        let mut digits = [0; 81];
        for (digit, &bit) in digits.iter_mut().zip(&self.0) {
            *digit = (2 * bit - 1).count_ones() as u8;
        }
        Grid9::new(digits).expect("nine bits give nine digits")
    }
}
