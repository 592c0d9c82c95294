//! 16×16 grids in any layout.

use super::cells::Shape;
use super::grids::Puzzle;
use super::stack::GridRows;
use super::style::separator;
use super::symbols::Symbols;
use crate::input::{Reader, Refusal};
use crate::sudoku::Grid16;

/// Any number of 16×16 grids, in the layouts of [`Grids`](super::Grids) and with its limits.
///
/// The symbols are `A`–`P`, `1`–`9` with `A`–`G`, `0`–`9` with `A`–`F`, or the numbers 1 to
/// 16. Givens that fit several of these take the symbols of the grid before, or else `A`–`P`.
/// If neither fits, they are refused as ambiguous.
///
/// ```
/// use shared::{input::{OrRefuse, Reader}, sudoku::read::Grids16};
///
/// let text = format!("1\nc-p{}", "-".repeat(253));
/// let mut grids = Grids16::new(Reader::new(text.as_bytes())); // Grids16::stdin()
/// while let Some((puzzle, symbols)) = grids.next_puzzle().or_refuse() {
///     let grid = puzzle.consistent().expect("no clash");
///     assert_eq!(grid.cells()[..3], [3, 0, 16]);
///     assert!(symbols.format(&grid).starts_with("c-p-------------\n"));
/// }
/// ```
pub struct Grids16<'a> {
    rows: GridRows<'a>,
    previous: Symbols,
}

impl<'a> Grids16<'a> {
    /// Reads standard input.
    pub fn stdin() -> Self {
        Self::new(Reader::stdin())
    }

    /// Reads from any reader.
    pub fn new(reader: Reader<'a>) -> Self {
        let rows = GridRows::new(reader, Some(Shape::any(16)));
        let previous = Symbols::LETTERS;
        Self { rows, previous }
    }

    /// The next grid, and the symbols to write its answer in.
    pub fn next_puzzle(&mut self) -> Result<Option<(Puzzle<256>, Symbols)>, Refusal> {
        let Some(raw) = self.rows.next()? else {
            return Ok(None);
        };
        let touch = separator(&raw.texts[0], Shape::any(16)).is_empty();
        let (symbols, digits) = Symbols::read(&raw, touch, Some(self.previous))?;
        let grid = digits.try_into().ok().and_then(Grid16::new);
        let (line, grid) = (raw.lines[0], grid.expect("they are 256 digits"));
        self.previous = symbols;
        Ok(Some((Puzzle { line, grid }, symbols)))
    }
}
