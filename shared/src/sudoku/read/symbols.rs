//! What a grid's digits are called.

use super::cells::is_mark;
use crate::sudoku::Grid16;

/// How a grid writes its digits. See [`Grids16`](super::Grids16) for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symbols {
    pub(super) notation: Notation,
    pub(super) lower_case: bool,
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

    /// The symbols of raw `cells`. With no letter among them, the case is that of `self`.
    pub(super) fn next(self, notation: Notation, cells: &[u8]) -> Self {
        let lower_case = !cells.iter().any(u8::is_ascii_uppercase)
            && (self.lower_case || cells.iter().any(u8::is_ascii_lowercase));
        Self {
            notation,
            lower_case,
        }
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
