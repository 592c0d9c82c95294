//! 16×16 grids, and the symbols that they are written in.

use super::cells::is_mark;
use super::grids::Puzzle;
use super::stack::GridRows;
use crate::input::{Reader, Refusal};
use crate::sudoku::Grid16;

/// How a 16×16 grid writes its digits. See [`Grids16`] for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symbols {
    notation: Notation,
    lower_case: bool,
}

/// A name, and the raw cells of the digits 1 to 16.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Notation(&'static str, [u8; 16]);

const LETTERS: Notation = Notation("A-P", *b"ABCDEFGHIJKLMNOP");
const ONE_TO_G: Notation = Notation("1-9A-G", *b"\x01\x02\x03\x04\x05\x06\x07\x08\x09ABCDEFG");
const HEX: Notation = Notation("0-9A-F", *b"\0\x01\x02\x03\x04\x05\x06\x07\x08\x09ABCDEF");
const NUMBERS: Notation = Notation(
    "1-16",
    [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16],
);
const NOTATIONS: [Notation; 4] = [LETTERS, ONE_TO_G, HEX, NUMBERS];

impl Notation {
    /// The grid, if all of `cells` belong to this notation.
    fn read(self, cells: &[u8]) -> Option<Grid16> {
        // Beside blank marks 0 is a symbol. Without them, more than 16 zeros are blanks.
        let zeros = cells.iter().filter(|&&cell| cell == 0).count();
        let zero_is_blank = !cells.iter().any(|&cell| is_mark(cell));
        if self == HEX && zero_is_blank && zeros > 16 {
            return None;
        }
        let mut digit_of = [None; 256];
        for (symbol, digit) in self.1.into_iter().zip(1..) {
            digit_of[usize::from(symbol)] = Some(digit);
        }
        let mut grid = Grid16::EMPTY;
        for (index, &cell) in cells.iter().enumerate() {
            match digit_of[usize::from(cell.to_ascii_uppercase())] {
                Some(digit) => grid.set(index, digit),
                None if is_mark(cell) || cell == 0 && zero_is_blank => {}
                None => return None,
            }
        }
        Some(grid)
    }
}

impl Symbols {
    /// `A` to `P`, as the judges write them.
    pub const LETTERS: Self = Self {
        notation: LETTERS,
        lower_case: false,
    };

    /// The grid as 16 lines, each with its newline. Numbers are parted by spaces, and a
    /// blank is `-`.
    pub fn format(&self, grid: &Grid16) -> String {
        let mut text = String::new();
        for (index, &digit) in grid.cells().iter().enumerate() {
            match (digit > 0).then(|| self.notation.1[usize::from(digit - 1)]) {
                None => text.push('-'),
                Some(number @ 0..=16) => text += &number.to_string(),
                Some(letter) => text.push(letter.into()),
            }
            if index % 16 == 15 {
                text.push('\n');
            } else if self.notation == NUMBERS {
                text.push(' ');
            }
        }
        if self.lower_case {
            text.make_ascii_lowercase();
        }
        text
    }
}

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
        let (rows, previous) = (GridRows::new(reader, 16), Symbols::LETTERS);
        Self { rows, previous }
    }

    /// The next grid, and the symbols to write its answer in.
    pub fn next_puzzle(&mut self) -> Result<Option<(Puzzle<256>, Symbols)>, Refusal> {
        let Some((line, cells)) = self.rows.next()? else {
            return Ok(None);
        };
        let read = |notation: Notation| Some((notation, notation.read(&cells)?));
        let usual = read(self.previous.notation).or_else(|| read(LETTERS));
        let (notation, grid) = match usual {
            Some(usual) => usual,
            None => match Vec::from_iter(NOTATIONS.into_iter().filter_map(read))[..] {
                [only] => only,
                ref fitting => return Err(Refusal::new(line, unclear_symbols(fitting))),
            },
        };
        let lower_case = !cells.iter().any(u8::is_ascii_uppercase)
            && (self.previous.lower_case || cells.iter().any(u8::is_ascii_lowercase));
        self.previous = Symbols {
            notation,
            lower_case,
        };
        Ok(Some((Puzzle { line, grid }, self.previous)))
    }
}

fn unclear_symbols(fitting: &[(Notation, Grid16)]) -> String {
    if fitting.is_empty() {
        let all = NOTATIONS.map(|Notation(name, _)| name).join(", ");
        return format!("the grid's symbols and blanks fit none of {all}");
    }
    let names = Vec::from_iter(fitting.iter().map(|(Notation(name, _), _)| *name)).join(" or ");
    format!("the grid's symbols are ambiguous: they may be {names}")
}
