//! A matrix's rows, in the sparse form and the dense one.
//!
//! A row starts on a new line and ends at the end of one. It may be wrapped, but a short row
//! cannot take a part of the next. Only if the first header shares its line with a row do line
//! ends mean nothing.

use super::shapes::{is_binary, is_entry, looks_dense, looks_sparse};
use super::{Rows, MAX_COLUMNS, MAX_ROWS};
use crate::input::words::Words;
use crate::input::{quote, Reader, Refusal};

const MAX_ONES: usize = 20_000_000;
const MAX_DENSE_CELLS: usize = 100_000_000;

/// With fewer columns, a line can be a row of both forms.
const FEWEST_TELLING_COLUMNS: usize = 3;

impl Reader<'_> {
    /// Reads `n` rows over `m` columns, each a count and that many columns from 1, with up to
    /// 20,000,000 in all. Gives each row's columns from 0, sorted and without repeats.
    pub fn sparse_rows(&mut self, n: usize, m: usize) -> Result<Rows, Refusal> {
        let hint = "this looks like a dense 0/1 matrix, not counts and columns";
        self.rows(n, m, Self::sparse_row, looks_dense, hint)
    }

    /// Reads `n` rows of `m` entries 0 or 1, with or without separators: up to 100,000,000
    /// entries and 20,000,000 ones. Gives the columns of each row's ones, from 0 and in order.
    pub fn dense_rows(&mut self, n: usize, m: usize) -> Result<Rows, Refusal> {
        if n.saturating_mul(m) > MAX_DENSE_CELLS {
            let cause = format!("{n} x {m} is over the limit of {MAX_DENSE_CELLS} entries");
            let refusal = self.refusal(cause);
            return Err(self.with_header_hint(refusal));
        }
        if m == 0 {
            return Ok(vec![Vec::new(); n]);
        }
        let hint = "this looks like counts and columns, not a dense 0/1 matrix";
        self.rows(n, m, Self::dense_row, looks_sparse, hint)
    }

    /// Reads a dense matrix, and gives its [rows](Self::dense_rows) and number of columns. If the
    /// first line cannot be `N M`, it is the first row, and the rows go on to the end of the input.
    pub fn dense_matrix(&mut self) -> Result<(Rows, usize), Refusal> {
        let Some(m) = self.width_without_header()? else {
            let (n, m) = self.matrix_size()?;
            return Ok((self.dense_rows(n, m)?, m));
        };
        let (mut rows, mut ones) = (Vec::new(), 0);
        while !self.at_end()? {
            let (mut row, line) = (Vec::new(), self.line());
            // With no count of rows to check, a short row could borrow from the next unseen.
            let found = self.words.left().map(str::len).sum();
            if found != m && self.words.left().all(is_binary) {
                return Err(wrong_width(line, m, found).with_hint("there is no line N M"));
            }
            self.dense_row(m, &mut row)?;
            ones += row.len();
            rows.push(row);
            let sizes = [
                (m, MAX_COLUMNS, "columns"),
                (rows.len(), MAX_ROWS, "rows"),
                (rows.len() * m, MAX_DENSE_CELLS, "entries"),
                (ones, MAX_ONES, "ones"),
            ];
            if let Some((_, limit, what)) = sizes.into_iter().find(|it| it.0 > it.1) {
                return Err(self.refusal(format!("the matrix is over the limit of {limit} {what}")));
            }
        }
        Ok((rows, m))
    }

    /// Reads `n` rows. A refusal gets `hint` if all rows suit the other form.
    fn rows(
        &mut self,
        n: usize,
        m: usize,
        read_row: fn(&mut Self, usize, &mut Vec<usize>) -> Result<(), Refusal>,
        suits_other_form: fn(&Words, usize) -> bool,
        hint: &str,
    ) -> Result<Rows, Refusal> {
        let (mut rows, mut row, mut ones) = (Vec::new(), Vec::new(), 0);
        let (mut other_form, last_line) = (None, self.line().saturating_add(n));
        self.words.punctuated = true;
        while rows.len() < n {
            let result = if self.at_end()? {
                let cause = format!("the input ends after {} of {n} rows", rows.len());
                Err(self.refusal(cause))
            } else {
                if other_form != Some(false) {
                    other_form = Some(suits_other_form(&self.words, m));
                }
                row.clear();
                read_row(self, m, &mut row)
            };
            if let Err(refusal) = result {
                let is_other_form = other_form == Some(true)
                    && self.habits().doubtful_header.is_none()
                    && m >= FEWEST_TELLING_COLUMNS
                    && self.lines_all(last_line, |line| suits_other_form(line, m));
                return Err(match is_other_form {
                    true => refusal.with_hint(hint),
                    false => self.with_header_hint(refusal),
                });
            }
            ones += row.len();
            if ones > MAX_ONES {
                let cause = format!("the matrix is over the limit of {MAX_ONES} ones");
                return Err(self.refusal(cause));
            }
            rows.push(row.clone());
        }
        Ok(rows)
    }

    /// Whether the current line and those up to `last`, or to the end, all `fit`.
    fn lines_all(&mut self, last: usize, fit: impl Fn(&Words) -> bool) -> bool {
        self.words.taken = 0;
        while self.at_end() == Ok(false) && fit(&self.words) {
            if self.line() >= last {
                return true;
            }
            self.words.taken = self.words.text.len();
        }
        self.at_end() == Ok(true)
    }

    fn sparse_row(&mut self, m: usize, row: &mut Vec<usize>) -> Result<(), Refusal> {
        let line = self.line();
        if m > 1 && self.words.text.trim().len() == m && looks_dense(&self.words, m) {
            return Err(Refusal::new(line, "expected a count and columns"));
        }
        let count = self.within("a row's count", 0..=MAX_ONES)?;
        let by_line = self.by_line();
        let miscount = |found| {
            let cause = format!("the row's count is {count}, but its line lists {found}");
            Refusal::new(line, cause)
        };
        let lone = by_line && self.words.at_end();
        let habit = &mut self.habits().has_counts_on_own_lines;
        if count > 0 && !*habit.get_or_insert(lone) && lone {
            return Err(miscount(0));
        }
        let mut on_first_line = 0;
        while row.len() < count {
            let wraps = by_line && self.words.at_end();
            // A row cannot go on in a line that reads as a row of its own.
            if wraps && on_first_line > 0 && (self.at_end()? || looks_sparse(&self.words, m)) {
                return Err(miscount(on_first_line));
            }
            let wrapped = wraps || by_line && self.line() > line;
            match self.within("a column", 1..=m) {
                Ok(column) => row.push(column - 1),
                Err(_) if wrapped && on_first_line > 0 => return Err(miscount(on_first_line)),
                Err(refusal) => return Err(refusal),
            }
            on_first_line += usize::from(!wrapped);
        }
        if by_line && !self.words.at_end() {
            let extra = self.words.left().count();
            let extra = if self.line() == line { extra } else { 0 };
            return Err(miscount(on_first_line + extra));
        }
        row.sort_unstable();
        row.dedup();
        Ok(())
    }

    fn dense_row(&mut self, m: usize, row: &mut Vec<usize>) -> Result<(), Refusal> {
        let (line, by_line) = (self.line(), self.by_line());
        let (mut column, mut on_first_line) = (0, 0);
        while column < m && !self.at_end()? || by_line && !self.words.at_end() {
            let word = self.word("0 or 1")?;
            let len = word.len();
            let ones = (column..m).zip(word.bytes()).filter(|&(_, b)| b == b'1');
            row.extend(ones.map(|(column, _)| column));
            // Entries touch only if the whole row does. Otherwise "10" is a typing error.
            let is_odd = len > 1 && (column > 0 || len != m);
            let suspect = (is_odd || !is_binary(word)).then(|| word.to_string());
            on_first_line += if self.line() == line { len } else { 0 };
            match suspect {
                None => column += len,
                Some(word)
                    if is_binary(&word) && self.words.text.matches(is_entry).count() == len =>
                {
                    return Err(wrong_width(line, m, on_first_line));
                }
                Some(word) => {
                    return Err(self.refusal(format!("expected 0 or 1, found {}", quote(&word))));
                }
            }
        }
        if column != m {
            return Err(wrong_width(line, m, on_first_line));
        }
        Ok(())
    }
}

fn wrong_width(line: usize, m: usize, found: usize) -> Refusal {
    let cause = format!("expected {m} entries in the row, found {found}");
    Refusal::new(line, cause)
}
