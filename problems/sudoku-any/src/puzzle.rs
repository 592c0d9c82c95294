//! Reading a square grid, a row a line, and writing one in the same style.

use crate::symbols::{alphabet, is_blank};
use shared::input::{quote, Reader, Refusal};
use std::ops::RangeInclusive;

pub const SIDES: RangeInclusive<usize> = 4..=36;
/// The most symbols of one character: 1 to 9 and A to Z.
const MAX_COMPACT: usize = 35;

/// The words of one line, and what parted them.
pub struct Row {
    pub line: usize,
    pub words: Vec<String>,
    separator: &'static str,
}

/// The next row, past blank lines, `#` comments and rules such as `---+---`.
pub fn read_row(reader: &mut Reader) -> Result<Option<Row>, Refusal> {
    while let Some((line, text)) = reader.next_line()? {
        let text = text.replace('|', " ");
        let is_rule = text.contains(['+', '=']) && text.chars().all(|c| "+=- \t".contains(c));
        if is_rule || text.trim().is_empty() || text.trim().starts_with('#') {
            continue;
        }
        // One more than fits is enough to refuse the row.
        let most = SIDES.end() + 1;
        let spaced: Vec<&str> = text.split_whitespace().take(most).collect();
        // A few long words are symbols in groups, as in `53. .7. ...`.
        let is_grouped = spaced.len() < *SIDES.start() || spaced.iter().all(|it| it.len() > 2);
        let (separator, words): (_, Vec<String>) = if text.contains(',') {
            (
                ",",
                text.split(',')
                    .take(most)
                    .map(|it| it.trim().into())
                    .collect(),
            )
        } else if is_grouped {
            (
                "",
                text.chars()
                    .filter(|c| !c.is_whitespace())
                    .take(most)
                    .map(String::from)
                    .collect(),
            )
        } else {
            (" ", spaced.into_iter().map(String::from).collect())
        };
        return Ok(Some(Row {
            line,
            words,
            separator,
        }));
    }
    Ok(None)
}

/// The rows of the square that `first` starts.
pub fn read_square(first: Row, reader: &mut Reader) -> Result<Vec<Row>, Refusal> {
    let side = first.words.len();
    if !SIDES.contains(&side) {
        let found = if side < *SIDES.start() {
            "fewer"
        } else {
            "more"
        };
        let cause = format!("expected a row of 4 to 36 cells, found {found}");
        return Err(Refusal::new(first.line, cause));
    }
    let mut rows = vec![first];
    while rows.len() < side {
        let expected = format!(
            "expected row {} of {side}, with {side} cells",
            rows.len() + 1
        );
        match read_row(reader)? {
            Some(row) if row.words.len() == side => rows.push(row),
            Some(row) => {
                return Err(Refusal::new(
                    row.line,
                    format!("{expected}, found {}", row.words.len()),
                ))
            }
            None => {
                return Err(Refusal::new(
                    reader.line(),
                    expected + ", but the input ends",
                ))
            }
        }
    }
    Ok(rows)
}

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
        let rows = read_row(reader)?.map(|first| read_square(first, reader));
        rows.map(|rows| Self::from_rows(&rows?)).transpose()
    }

    fn from_rows(rows: &[Row]) -> Result<Self, Refusal> {
        let (side, mut separator) = (rows.len(), rows[0].separator);
        let words = || rows.iter().flat_map(|row| &row.words).map(String::as_str);
        let givens: Vec<&str> = words().filter(|word| !is_blank(word)).collect();
        if side > MAX_COMPACT && givens.is_empty() && separator.is_empty() {
            separator = " ";
        }
        let names = alphabet(&givens, side, separator.is_empty());
        let refuse = |cause| Err(Refusal::new(rows[0].line, cause));
        if names.len() < side {
            return refuse("a grid of 36 needs numbers, parted by spaces or commas");
        }
        if words().any(|word| word == "0") && words().any(|word| word != "0" && is_blank(word)) {
            return refuse("the grid has both 0 and another blank, but 0 cannot be a digit");
        }
        let mut cells = Vec::new();
        for row in rows {
            for word in &row.words {
                let is_named =
                    |name: &String| name.eq_ignore_ascii_case(word.trim_start_matches('0'));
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
