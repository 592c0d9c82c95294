//! What published files have beside plain rows. A submission has no room for this.

use crate::rows::{Row, SIDES};
use crate::symbols::{is_blank, HEXADECIMAL};
use std::collections::BTreeSet;

/// Adds to the `rows` of a grid whatever `line` holds of them: none, one or all.
pub fn admit(line: Row, rows: &mut Vec<Row>) {
    if rows.iter().all(Row::is_dashes) && !line.is_dashes() {
        if let Some(whole) = line.unfold() {
            *rows = whole;
            return;
        } else if line.is_number() {
            return;
        }
    }
    rows.push(line);
    drop_decoration(rows);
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

/// Whether a grid is a jigsaw's map of regions, which some files put under the puzzle. Each label
/// has `side` cells, and each of those lies beside another.
pub fn is_map_of_regions(cells: &[u8], side: usize) -> bool {
    (0..cells.len()).all(|cell| {
        let alike = || (0..cells.len()).filter(|&other| cells[other] == cells[cell]);
        let distance = |other: usize| {
            (cell / side).abs_diff(other / side) + (cell % side).abs_diff(other % side)
        };
        alike().count() == side && alike().any(|other| distance(other) == 1)
    })
}

impl Row {
    /// Whether it could be a rule as well as a row of blanks.
    pub fn is_dashes(&self) -> bool {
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
