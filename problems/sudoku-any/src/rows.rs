//! Finding the cells of a square grid in text.

use shared::input::{quote, Reader, Refusal};
use std::ops::RangeInclusive;

pub const SIDES: RangeInclusive<usize> = 4..=36;
/// One more than a whole grid is enough to refuse a line.
const MAX_WORDS: usize = *SIDES.end() * *SIDES.end() + 1;

/// The words of one line, and what parted them.
pub struct Row {
    pub line: usize,
    pub words: Vec<String>,
    pub separator: &'static str,
    pub quoted: String,
}

impl Row {
    fn new(line: usize, text: &str) -> Self {
        let spaced: Vec<&str> = text.split_whitespace().take(MAX_WORDS).collect();
        // A few long words are symbols in groups, as in `53. .7. ...`.
        let is_grouped = spaced.len() < *SIDES.start() || spaced.iter().all(|it| it.len() > 2);
        let (separator, words) = match [",", ";"].into_iter().find(|it| text.contains(it)) {
            Some(mark) => {
                let words = text.split(mark).take(MAX_WORDS);
                (mark, words.map(|it| it.trim().into()).collect())
            }
            None if is_grouped => {
                let symbols = text.chars().filter(|c| !c.is_whitespace());
                ("", symbols.take(MAX_WORDS).map(String::from).collect())
            }
            None => (" ", spaced.into_iter().map(String::from).collect()),
        };
        Self {
            line,
            words,
            separator,
            quoted: quote(text.trim()),
        }
    }
}

/// The next line, past blank ones, `#` comments and rules such as `---+---`.
fn read_row(reader: &mut Reader) -> Result<Option<Row>, Refusal> {
    while let Some((line, text)) = reader.next_line()? {
        let text = text.split_once(" #").map_or(text, |(cells, _)| cells);
        let text = text.replace(['|', '"'], " ");
        let is_rule = text.contains(['+', '=']) && text.chars().all(|c| "+=- \t".contains(c));
        if !(is_rule || text.trim().is_empty() || text.trim().starts_with('#')) {
            return Ok(Some(Row::new(line, &text)));
        }
    }
    Ok(None)
}

/// The rows of the next square, unless the input has ended.
pub fn read_square(reader: &mut Reader) -> Result<Option<Vec<Row>>, Refusal> {
    let mut rows: Vec<Row> = Vec::new();
    while let Some(row) = read_row(reader)? {
        #[cfg(not(submission))]
        crate::layouts::admit(row, &mut rows);
        #[cfg(submission)]
        rows.push(row);
        let (Some(first), Some(last)) = (rows.first(), rows.last()) else {
            continue;
        };
        let (side, found) = (first.words.len(), last.words.len());
        if !SIDES.contains(&side) {
            let cause = format!("expected a row of 4 to 36 cells, found {}", first.quoted);
            return Err(Refusal::new(first.line, cause));
        } else if found != side {
            let cause = format!("{}, found {found}", expected(rows.len(), first));
            return Err(Refusal::new(last.line, cause));
        } else if rows.len() == side {
            return Ok(Some(rows));
        }
    }
    match &rows[..] {
        [] => Ok(None),
        #[cfg(not(submission))]
        [border] if border.is_dashes() => Ok(None),
        #[cfg(not(submission))]
        gaps if gaps.iter().all(|row| row.words.concat().is_empty()) => Ok(None),
        [first, ..] => {
            let cause = expected(rows.len() + 1, first) + ", but the input ends";
            Err(Refusal::new(reader.line(), cause))
        }
    }
}

/// Names the first row, since that may really be a title.
fn expected(number: usize, first: &Row) -> String {
    let (side, quoted) = (first.words.len(), &first.quoted);
    format!("expected row {number} of {side}, with {side} cells like {quoted}")
}
