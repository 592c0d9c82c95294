//! The candidates of all cells, laid out for the vector kernel.

use crate::sudoku::Grid16;

/// Vector `p` holds the cell at position `p` of every box, a box to a lane.
///
/// A cell's index here is its *slot*, `16 * position + box`. A solved cell is simply one with
/// a single candidate, so these 512 bytes are the whole state, and undoing is dropping a copy.
#[derive(Clone, Copy, PartialEq)]
#[repr(align(32))]
pub(super) struct Board(pub [u16; 256]);

/// The slot of the cell in `row` and `column`.
pub(super) const fn slot(row: usize, column: usize) -> usize {
    16 * (row % 4 * 4 + column % 4) + row / 4 * 4 + column / 4
}

impl Board {
    /// Gives each given its one candidate and each blank all sixteen.
    pub fn new(puzzle: &Grid16) -> Self {
        let mut board = Self([!0; 256]);
        for (cell, &digit) in puzzle.cells().iter().enumerate() {
            if digit != 0 {
                board.0[slot(cell / 16, cell % 16)] = 1 << (digit - 1);
            }
        }
        board
    }

    /// The grid of a board whose cells are all solved.
    pub fn to_grid(self) -> Grid16 {
        let mut grid = Grid16::EMPTY;
        for cell in 0..256 {
            let digit = self.0[slot(cell / 16, cell % 16)].trailing_zeros() + 1;
            grid.set(cell, digit as u8);
        }
        grid
    }

    /// The cells at `position` of all boxes.
    #[inline(always)]
    pub fn vector(&mut self, position: usize) -> &mut [u16; 16] {
        let slots = &mut self.0[16 * position..][..16];
        slots.try_into().expect("sixteen slots")
    }
}
