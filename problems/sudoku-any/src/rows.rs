//! Finding the cells of a square grid in text.

use crate::symbols::{is_blank, HEXADECIMAL};
use shared::input::{quote, Reader, Refusal};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

pub const SIDES: RangeInclusive<usize> = 4..=36;
/// One more than a whole grid is enough to refuse a line.
const MAX_WORDS: usize = *SIDES.end() * *SIDES.end() + 1;

/// The words of one line, and what parted them.
pub struct Row {
    pub line: usize,
    pub words: Vec<String>,
    pub separator: &'static str,
    quoted: String,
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

    /// Whether it could be a rule as well as a row of blanks.
    fn is_dashes(&self) -> bool {
        self.words.iter().all(|word| word == "-")
    }

    /// Whether it is a count or a size, which is too short for a row.
    fn is_number(&self) -> bool {
        self.words.len() <= 2 && self.words.concat().parse::<u8>().is_ok()
    }

    /// Its rows, if it is too long for one and holds a whole grid.
    fn unfold(&self) -> Option<Vec<Self>> {
        let side = SIDES.into_iter().find(|it| it * it == self.words.len())?;
        let row = |words: &[String]| Self {
            words: words.to_vec(),
            quoted: String::new(),
            ..*self
        };
        (self.words.len() > *SIDES.end()).then(|| self.words.chunks(side).map(row).collect())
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

/// A grid has one kind of blank. So beside another kind, a line of dashes is a rule, a line of
/// commas is a gap, and a last comma only ends its row.
fn drop_decoration(rows: &mut Vec<Row>) {
    let words = rows.iter().flat_map(|row| &row.words);
    let blanks: BTreeSet<String> = words.filter(|word| is_blank(word)).cloned().collect();
    if blanks.iter().any(|blank| !blank.is_empty()) {
        for row in rows.iter_mut() {
            let last = row.words.iter().rposition(|word| !word.is_empty());
            row.words.truncate(last.map_or(0, |last| last + 1));
        }
    }
    let form = |row: &Row| (row.words.len(), row.separator);
    let plain = rows.iter().find(|row| !row.is_dashes());
    let (side, separator) = plain.or(rows.last()).map(form).unwrap_or_default();
    let allows_dashes =
        |blank: &String| ["-", ""].contains(&&blank[..]) || blank == "0" && side == HEXADECIMAL;
    let may_be_blanks = SIDES.contains(&side) && blanks.iter().all(allows_dashes);
    rows.retain(|row| !row.is_dashes() || may_be_blanks && form(row) == (side, separator));
}

/// The rows of the next square, unless the input has ended.
pub fn read_square(reader: &mut Reader) -> Result<Option<Vec<Row>>, Refusal> {
    let mut rows: Vec<Row> = Vec::new();
    while let Some(row) = read_row(reader)? {
        if rows.iter().all(Row::is_dashes) && !row.is_dashes() {
            if let Some(whole) = row.unfold() {
                return Ok(Some(whole));
            } else if row.is_number() {
                continue;
            }
        }
        rows.push(row);
        drop_decoration(&mut rows);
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
        [border] if border.is_dashes() => Ok(None),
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
