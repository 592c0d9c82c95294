//! 9×9 grids in any layout.

use super::cells::Shape;
use super::stack::GridRows;
use crate::input::{warn, Reader, Refusal};
use crate::sudoku::{Grid, Grid9};

/// A grid as it was read, whose givens may clash. See [`Grids`] for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle<const CELLS: usize> {
    /// The line on which the grid starts.
    pub line: usize,
    /// The givens.
    pub grid: Grid<CELLS>,
}

impl<const CELLS: usize> Puzzle<CELLS> {
    /// The grid, unless two givens clash. Then standard error names both cells.
    pub fn consistent(&self) -> Option<Grid<CELLS>> {
        let clash = self.grid.clash();
        clash
            .map(|clash| warn(self.line, clash))
            .is_none()
            .then_some(self.grid)
    }
}

/// The grid of 81 raw cells, in which all that is not a digit is a blank.
pub(super) fn grid9(cells: &[u8]) -> Grid9 {
    let mut grid = Grid9::EMPTY;
    for (index, &cell) in cells.iter().enumerate() {
        grid.set(index, if cell <= 9 { cell } else { 0 });
    }
    grid
}

/// Any number of 9×9 grids, in any of the layouts that people save. The input may hold 64 MiB,
/// and a line 1 MiB.
///
/// ```
/// use shared::{input::Reader, sudoku::read::Grids};
///
/// let text = format!("# two fives\n55{}", ".".repeat(79));
/// let puzzle = Grids::new(Reader::new(text.as_bytes())).next_puzzle()?.unwrap();
/// assert_eq!((puzzle.line, puzzle.consistent()), (2, None));
/// # Ok::<(), shared::input::Refusal>(())
/// ```
pub struct Grids<'a>(GridRows<'a>);

impl<'a> Grids<'a> {
    /// Reads standard input.
    pub fn stdin() -> Self {
        Self::new(Reader::stdin())
    }

    /// Reads from any reader.
    pub fn new(reader: Reader<'a>) -> Self {
        Self(GridRows::new(reader, Some(Shape::NINE)))
    }

    /// The next grid. It neither prints nor ends the process.
    pub fn next_puzzle(&mut self) -> Result<Option<Puzzle<81>>, Refusal> {
        Ok(self.0.next()?.map(|raw| Puzzle {
            line: raw.lines[0],
            grid: grid9(&raw.cells),
        }))
    }
}
