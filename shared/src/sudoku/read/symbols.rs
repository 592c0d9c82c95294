//! What a grid's digits are called.

use super::cells::is_mark;
use super::stack::RawGrid;
use crate::input::{quote, Refusal};
use crate::sudoku::Grid16;

/// How a grid writes its digits. See [`Grids16`](super::Grids16) for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symbols {
    pub(super) notation: Notation,
    lower_case: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Notation {
    /// From `A`.
    Letters,
    /// `1` to `9`, and then letters.
    FromOne,
    /// `0` to `9`, and then letters.
    FromZero,
    Numbers,
}

impl Notation {
    /// The raw cell that stands for `digit`.
    fn cell(self, digit: u8) -> u8 {
        match (self, digit - u8::from(self == Self::FromZero)) {
            (Self::Letters, _) => b'A' + digit - 1,
            (Self::Numbers, value) | (_, value @ 0..=9) => value,
            (_, value) => b'A' + value - 10,
        }
    }

    /// The digits of a grid's raw `cells`, or else the first cell that has no place here.
    pub fn read(self, cells: &[u8], side: usize) -> Result<Vec<u8>, usize> {
        let mut digit_of = [None; 128];
        // Beside blank marks 0 is a symbol. Without them, more zeros than rows are blanks.
        let has_marks = cells.iter().any(|&cell| is_mark(cell));
        let zeros = cells.iter().filter(|&&cell| cell == 0).count();
        if self == Self::FromZero && !has_marks && zeros > side {
            return Err(0);
        }
        // People mix blanks in 9×9 grids. One that counts from 0 has no 9, and few zeros.
        if !has_marks || side == 9 && (zeros > 9 || cells.contains(&9)) {
            digit_of[0] = Some(0);
        }
        for digit in 1..=side as u8 {
            digit_of[usize::from(self.cell(digit))] = Some(digit);
        }
        let digit = |(index, &cell): (usize, &u8)| match is_mark(cell) {
            true => Ok(0),
            false => digit_of[usize::from(cell.to_ascii_uppercase())].ok_or(index),
        };
        cells.iter().enumerate().map(digit).collect()
    }
}

impl Symbols {
    /// `A` to `P`, as the judges write them.
    pub const LETTERS: Self = Self {
        notation: Notation::Letters,
        lower_case: false,
    };

    /// The symbols of a grid, and its digits. Of those that fit, the `previous` grid's come first,
    /// then numbers unless the cells `touch`, then letters.
    pub(super) fn read(
        raw: &RawGrid,
        touch: bool,
        previous: Option<Self>,
    ) -> Result<(Self, Vec<u8>), Refusal> {
        use Notation::{FromOne, FromZero, Letters, Numbers};
        let (side, cells) = (raw.side, &raw.cells);
        let others = [
            (side <= 9 || side > 35 || !touch).then_some(Numbers),
            (side <= 26).then_some(Letters),
            (side <= 35).then_some(FromOne),
            (side == 16).then_some(FromZero),
        ];
        let usual = previous.map(|it| it.notation);
        // With no letter among the cells, the case stays as it was.
        let lower_case = !cells.iter().any(u8::is_ascii_uppercase)
            && (previous.is_some_and(|it| it.lower_case)
                || cells.iter().any(u8::is_ascii_lowercase));
        let symbols = |notation| Self {
            notation,
            lower_case,
        };
        let mut nearest: Option<(usize, Self)> = None;
        for notation in usual.into_iter().chain(others.into_iter().flatten()) {
            match notation.read(cells, side) {
                // Givens from 1 to F do not say whether the answer needs a 0 or a G.
                Ok(digits)
                    if side == 16
                        && usual != Some(notation)
                        && matches!(notation, Numbers | FromOne)
                        && FromZero
                            .read(cells, side)
                            .is_ok_and(|other| other != digits) =>
                {
                    let cause = "the grid's symbols are ambiguous: they may count from 0 or from 1";
                    return Err(Refusal::new(raw.lines[0], cause));
                }
                Ok(digits) => return Ok((symbols(notation), digits)),
                Err(misfit) if nearest.map_or(true, |it| misfit > it.0) => {
                    nearest = Some((misfit, symbols(notation)));
                }
                Err(_) => {}
            }
        }
        let (misfit, symbols) = nearest.expect("every side has a notation");
        let line = raw.lines.get(misfit / side).unwrap_or(&raw.lines[0]);
        Err(Refusal::new(*line, symbols.why_not(cells[misfit], raw)))
    }

    fn why_not(self, cell: u8, raw: &RawGrid) -> String {
        let found = match cell {
            0 if raw.cells.iter().any(|&cell| is_mark(cell)) => {
                return "the grid has 0 and another blank, but 0 is a digit only among 0 to F"
                    .into()
            }
            b'A'.. if raw.side > 35 => {
                return "a grid of 36 needs numbers, parted by spaces or commas".into()
            }
            letter @ b'A'.. => char::from(letter).into(),
            number => number.to_string(),
        };
        let range = self.lines(&[1, raw.side as u8], 2, " to ");
        format!(
            "expected a blank or {}, found {}",
            range.trim(),
            quote(&found)
        )
    }

    /// The grid as 16 lines, each with its newline. Numbers are parted by spaces, and a
    /// blank is `-`.
    pub fn format(&self, grid: &Grid16) -> String {
        let spaced = self.notation == Notation::Numbers;
        self.lines(grid.cells(), 16, if spaced { " " } else { "" })
    }

    pub(super) fn lines(&self, digits: &[u8], side: usize, separator: &str) -> String {
        let mut text = String::new();
        for row in digits.chunks(side) {
            for (column, &digit) in row.iter().enumerate() {
                text += if column == 0 { "" } else { separator };
                match (digit > 0).then(|| self.notation.cell(digit)) {
                    None => text.push('-'),
                    Some(number @ 0..=9) => text.push((b'0' + number).into()),
                    Some(letter @ b'A'..) => text.push(letter.into()),
                    Some(number) => text += &number.to_string(),
                }
            }
            text.push('\n');
        }
        if self.lower_case {
            text.make_ascii_lowercase();
        }
        text
    }
}
