//! A grid of any box size, and its geometry.

use std::fmt;

/// A Sudoku grid of `CELLS` cells, numbered row by row from 0. A blank holds 0.
///
/// `CELLS` is the fourth power of the box size: 16, 81, 256, 625 and so on. The digits are
/// always in range, but givens may [clash](Grid::clash).
///
/// ```
/// use shared::sudoku::Grid9;
///
/// let mut grid = Grid9::EMPTY;
/// grid.set(10, 7);
/// assert_eq!(grid.rows().nth(1), Some(&[0, 7, 0, 0, 0, 0, 0, 0, 0][..]));
/// assert!(grid.clash().is_none());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid<const CELLS: usize> {
    cells: [u8; CELLS],
}

/// The usual 9×9 grid.
pub type Grid9 = Grid<81>;

/// A 16×16 grid.
pub type Grid16 = Grid<256>;

impl<const CELLS: usize> Grid<CELLS> {
    /// The side of a box: 3 for a 9×9 grid.
    pub const BOX: usize = {
        let mut size = 1;
        while size * size * size * size < CELLS {
            size += 1;
        }
        assert!(size * size * size * size == CELLS && size < 16);
        size
    };

    /// The side of the grid, which is also its largest digit.
    pub const SIDE: usize = Self::BOX * Self::BOX;

    /// The grid with no givens.
    pub const EMPTY: Self = Self { cells: [0; CELLS] };

    /// Makes a grid, unless a cell holds more than [`Self::SIDE`].
    #[inline]
    pub fn new(cells: [u8; CELLS]) -> Option<Self> {
        // A maximum, unlike an early exit, compiles to vector instructions.
        let largest = cells.iter().fold(0, |largest, &digit| digit.max(largest));
        (usize::from(largest) <= Self::SIDE).then_some(Self { cells })
    }

    /// All cells, row by row.
    #[inline]
    pub fn cells(&self) -> &[u8; CELLS] {
        &self.cells
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.cells.chunks(Self::SIDE)
    }

    /// Writes `digit`, or 0 for a blank, into `cell`.
    ///
    /// # Panics
    ///
    /// If the cell or the digit is out of range.
    #[inline]
    pub fn set(&mut self, cell: usize, digit: u8) {
        assert!(usize::from(digit) <= Self::SIDE, "digit out of range");
        self.cells[cell] = digit;
    }

    /// The row, column and box of `cell`, each from 0. Boxes are numbered row by row.
    #[inline]
    pub const fn units(cell: usize) -> [usize; 3] {
        let (row, column) = (cell / Self::SIDE, cell % Self::SIDE);
        [
            row,
            column,
            row / Self::BOX * Self::BOX + column / Self::BOX,
        ]
    }

    /// The first pair of peers that hold the same digit, if there is one.
    pub fn clash(&self) -> Option<Clash> {
        let place = |cell: usize| (cell / Self::SIDE + 1, cell % Self::SIDE + 1);
        // Blanks fall at random, so a branch on them would cost more than all the rest.
        let (mut givens, mut len) = ([0; CELLS], 0);
        for (cell, &digit) in self.cells.iter().enumerate() {
            givens[len] = cell as u16;
            len += usize::from(digit != 0);
        }
        let mut holders = [[None::<u16>; CELLS]; 3];
        for &given in &givens[..len] {
            let cell = usize::from(given);
            for (holder, unit) in holders.iter_mut().zip(Self::units(cell)) {
                let slot = unit * Self::SIDE + usize::from(self.cells[cell] - 1);
                if let Some(earlier) = holder[slot].replace(given) {
                    let (first, second) = (place(earlier.into()), place(cell));
                    return Some(Clash { first, second });
                }
            }
        }
        None
    }

    /// Whether this grid is full, has no clash and keeps the givens of `puzzle`.
    pub fn solves(&self, puzzle: &Self) -> bool {
        let mut pairs = self.cells.iter().zip(&puzzle.cells);
        pairs.all(|(&digit, &given)| digit != 0 && (given == 0 || given == digit))
            && self.clash().is_none()
    }
}

/// Two peers that hold the same digit. Each is a row and a column, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clash {
    /// The cell that comes first in reading order.
    pub first: (usize, usize),
    /// The later cell.
    pub second: (usize, usize),
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first, second } = self;
        write!(
            f,
            "the givens at row {}, column {} and row {}, column {} clash",
            first.0, first.1, second.0, second.1
        )
    }
}
