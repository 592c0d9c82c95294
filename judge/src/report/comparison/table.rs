//! A table, before it is escaped for a terminal, for Markdown or for a page.

use crate::compare::record::Comparison;
use crate::compare::statistics::CONFIDENCE;
use crate::sort;

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Right,
}

/// Each row starts with an entry's name, and ends with a remark.
pub struct Table {
    pub columns: Vec<(String, Align)>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// `words` and `numbers` are the titles of the columns before the remark.
    pub fn new<'a>(
        words: &[&str],
        numbers: impl IntoIterator<Item = &'a str>,
        rows: impl Iterator<Item = Vec<String>>,
    ) -> Self {
        let words = words.iter().map(|&title| (title.to_owned(), Align::Left));
        let numbers = (numbers.into_iter()).map(|title| (title.to_owned(), Align::Right));
        let remark = (String::new(), Align::Left);
        Self {
            columns: words.chain(numbers).chain([remark]).collect(),
            rows: rows.collect(),
        }
    }

    pub fn without_empty_columns(mut self) -> Self {
        for index in (1..self.columns.len() - 1).rev() {
            if self.rows.iter().all(|row| row[index].is_empty()) {
                self.columns.remove(index);
                self.rows.iter_mut().for_each(|row| drop(row.remove(index)));
            }
        }
        self
    }
}

pub fn interval_title() -> String {
    format!("{CONFIDENCE}% interval")
}

pub fn counter_names(comparison: &Comparison) -> Vec<&str> {
    let names = comparison
        .cells()
        .flat_map(|cell| cell.effort.counters.keys());
    sort::distinct(names.map(String::as_str))
}
