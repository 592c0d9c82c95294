//! A grid's digits, and writing an answer in the same style.

use crate::rows::{read_square, Row};
use crate::symbols::{alphabet, is_blank, HEXADECIMAL};
use shared::input::{quote, Reader, Refusal};

/// The most symbols of one character: 1 to 9 and A to Z.
const MAX_COMPACT: usize = 35;

pub struct Puzzle {
    pub side: usize,
    /// The digits row by row, with 0 for a blank.
    pub cells: Vec<u8>,
    pub names: Vec<String>,
    pub separator: &'static str,
}

impl Puzzle {
    pub fn first(reader: &mut Reader) -> Result<Self, Refusal> {
        Self::next(reader)?.ok_or_else(Refusal::empty)
    }

    pub fn next(reader: &mut Reader) -> Result<Option<Self>, Refusal> {
        let rows = read_square(reader)?;
        rows.map(|rows| Self::from_rows(&rows)).transpose()
    }

    fn from_rows(rows: &[Row]) -> Result<Self, Refusal> {
        let (side, mut separator) = (rows.len(), rows[0].separator);
        let words = || rows.iter().flat_map(|row| &row.words).map(String::as_str);
        let givens: Vec<&str> = words().filter(|word| !is_blank(word)).collect();
        if side > MAX_COMPACT && givens.is_empty() && separator.is_empty() {
            separator = " ";
        }
        let mut names = alphabet(&givens, side, separator.is_empty());
        let refuse = |cause| Err(Refusal::new(rows[0].line, cause));
        if names.len() < side {
            return refuse("a grid of 36 needs numbers, parted by spaces or commas");
        }
        let has_zero = words().any(|word| word == "0");
        let counts_from_zero = has_zero && words().any(|word| word != "0" && is_blank(word));
        if counts_from_zero && side == HEXADECIMAL && names[0] == "1" && names[9].len() == 1 {
            names.pop();
            names.insert(0, "0".into());
        }
        let mut cells = Vec::new();
        for row in rows {
            for word in &row.words {
                let unpadded = word.trim_start_matches('0');
                let is_named = |name: &String| name == word || name.eq_ignore_ascii_case(unpadded);
                match names.iter().position(is_named) {
                    Some(index) => cells.push(index as u8 + 1),
                    None if is_blank(word) => cells.push(0),
                    None => {
                        let (low, high, word) = (&names[0], &names[side - 1], quote(word));
                        let cause = format!("expected a blank or {low} to {high}, found {word}");
                        return Err(Refusal::new(row.line, cause));
                    }
                }
            }
        }
        if counts_from_zero && names[0] != "0" {
            return refuse("the grid has 0 and another blank, but 0 is a digit only among 0 to F");
        }
        Ok(Self {
            side,
            cells,
            names,
            separator,
        })
    }

    /// The lines of a full grid, in this puzzle's symbols.
    pub fn format(&self, cells: &[u8]) -> String {
        let name = |&digit: &u8| self.names[usize::from(digit) - 1].as_str();
        let line = |row: &[u8]| Vec::from_iter(row.iter().map(name)).join(self.separator) + "\n";
        cells.chunks(self.side).map(line).collect()
    }
}
