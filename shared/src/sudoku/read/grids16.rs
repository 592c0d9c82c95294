//! 16×16 grids in any layout.

use super::cells::Shape;
use super::grids::Puzzle;
use super::stack::GridRows;
use super::symbols::{Notation, Symbols};
use crate::input::{Reader, Refusal};
use crate::sudoku::Grid16;

const NOTATIONS: [(Notation, &str); 4] = [
    (Notation::Letters, "A-P"),
    (Notation::FromOne, "1-9A-G"),
    (Notation::FromZero, "0-9A-F"),
    (Notation::Numbers, "1-16"),
];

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
        let (rows, previous) = (
            GridRows::new(reader, Some(Shape::any(16))),
            Symbols::LETTERS,
        );
        Self { rows, previous }
    }

    /// The next grid, and the symbols to write its answer in.
    pub fn next_puzzle(&mut self) -> Result<Option<(Puzzle<256>, Symbols)>, Refusal> {
        let Some(raw) = self.rows.next()? else {
            return Ok(None);
        };
        let read = |notation: Notation| {
            let digits = notation.read(&raw.cells, 16).ok()?;
            Some((notation, Grid16::new(digits.try_into().ok()?)?))
        };
        let usual = read(self.previous.notation).or_else(|| read(Notation::Letters));
        let line = raw.lines[0];
        let (notation, grid) = match usual {
            Some(usual) => usual,
            None => {
                match Vec::from_iter(NOTATIONS.iter().filter_map(|it| Some((read(it.0)?, it.1))))[..]
                {
                    [(only, _)] => only,
                    ref fitting => return Err(Refusal::new(line, unclear_symbols(fitting))),
                }
            }
        };
        self.previous = self.previous.next(notation, &raw.cells);
        Ok(Some((Puzzle { line, grid }, self.previous)))
    }
}

fn unclear_symbols<T>(fitting: &[(T, &str)]) -> String {
    if fitting.is_empty() {
        let all = NOTATIONS.map(|(_, name)| name).join(", ");
        return format!("the grid's symbols and blanks fit none of {all}");
    }
    let names = Vec::from_iter(fitting.iter().map(|(_, name)| *name)).join(" or ");
    format!("the grid's symbols are ambiguous: they may be {names}")
}
