//! 9×9 grids in any layout.

use super::cells::Shape;
use super::stack::GridRows;
use crate::input::{warn, OrRefuse, Reader, Refusal};
use crate::sudoku::{Grid, Grid9};
use proconio::source::{Readable, Source};
use std::io::{self, BufRead};

/// A grid as it was read, whose givens may clash. See [`Grids::next_puzzle`] for an example.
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

/// A source for `input!` of any number of 9×9 grids, in any of the layouts that people save.
///
/// Its tokens are the cells, with 0 for a blank, so `[[u8; 9]; 9]` reads a grid as well as
/// [`Sudoku`] does. The input may hold 64 MiB, and a line 1 MiB.
///
/// ```
/// use proconio::input;
/// use shared::{input::Reader, sudoku::read::{Grids, Sudoku}};
///
/// let text = format!("Grid 01\n..3|...|...\n{}", "...|...|...\n".repeat(8));
/// let mut grids = Grids::new(Reader::new(text.as_bytes())); // Grids::stdin()
/// while grids.has_next() {
///     input! { from &mut grids, puzzle: Sudoku }
///     assert_eq!(puzzle.expect("no clash").cells()[..4], [0, 0, 3, 0]);
/// }
/// ```
pub struct Grids<'a> {
    rows: GridRows<'a>,
    /// The cells of the current grid that are still to be read, the last first.
    tokens: Vec<u8>,
}

impl<'a> Grids<'a> {
    /// Reads standard input.
    pub fn stdin() -> Self {
        Self::new(Reader::stdin())
    }

    /// Reads from any reader.
    pub fn new(reader: Reader<'a>) -> Self {
        let (rows, tokens) = (GridRows::new(reader, Some(Shape::NINE)), Vec::new());
        Self { rows, tokens }
    }

    /// Whether a grid is left for `input!`. It refuses bad input, and names clashing givens
    /// on standard error.
    pub fn has_next(&mut self) -> bool {
        if self.tokens.is_empty() {
            if let Some(puzzle) = self.next_puzzle().or_refuse() {
                puzzle.consistent();
                self.tokens.extend(puzzle.grid.cells().iter().rev());
            }
        }
        !self.tokens.is_empty()
    }

    /// The next grid, without `input!`, printing or exiting.
    ///
    /// ```
    /// use shared::{input::Reader, sudoku::read::Grids};
    ///
    /// let text = format!("# two fives\n55{}", ".".repeat(79));
    /// let puzzle = Grids::new(Reader::new(text.as_bytes())).next_puzzle()?.unwrap();
    /// assert_eq!((puzzle.line, puzzle.consistent()), (2, None));
    /// # Ok::<(), shared::input::Refusal>(())
    /// ```
    pub fn next_puzzle(&mut self) -> Result<Option<Puzzle<81>>, Refusal> {
        Ok(self.rows.next()?.map(|raw| Puzzle {
            line: raw.lines[0],
            grid: grid9(&raw.cells),
        }))
    }
}

impl Source<io::Empty> for Grids<'_> {
    fn next_token(&mut self) -> Option<&str> {
        if !self.has_next() {
            Refusal::new(0, "expected another grid, but the input ends").exit();
        }
        let digit = usize::from(self.tokens.pop()?);
        Some(&"0123456789"[digit..=digit])
    }

    fn is_empty(&mut self) -> bool {
        !self.has_next()
    }
}

/// Reads a grid from [`Grids`], which has an example. Gives `None` if two givens clash, so
/// `puzzle.and_then(solve)` never searches such a grid.
pub enum Sudoku {}

impl Readable for Sudoku {
    type Output = Option<Grid9>;

    fn read<R: BufRead, S: Source<R>>(source: &mut S) -> Option<Grid9> {
        Grid9::new([(); 81].map(|()| u8::read(source))).filter(|grid| grid.clash().is_none())
    }
}
