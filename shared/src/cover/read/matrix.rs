//! 0/1 matrices, in the sparse form and the dense one.
//!
//! A row starts on a new line and ends at the end of one. It may be wrapped, but a short row
//! cannot take a part of the next. Only if the first header shares its line with a row do line
//! ends mean nothing.

use super::{Rows, MAX_COLUMNS, MAX_ROWS};
use crate::text::source::reader_of;
use crate::text::words::Words;
use crate::text::{quote, OrRefuse, Reader, Refusal};
use proconio::source::{Readable, RuntimeReadable, Source};
use std::io::BufRead;

const MAX_ONES: usize = 20_000_000;
const MAX_DENSE_CELLS: usize = 100_000_000;

/// Reads a matrix's header `N M`: up to 2,000,000 rows and 1,000,000 columns. From there on,
/// commas, semicolons, quotes and square brackets count as spaces. See [`SparseRows`] for an
/// example.
pub enum Size {}

impl Readable for Size {
    type Output = (usize, usize);

    fn read<R: BufRead, S: Source<R>>(source: &mut S) -> Self::Output {
        read_from(source, |reader| reader.matrix_size())
    }
}

/// Reads `n` rows over `m` columns, each a count and that many columns from 1, with up to
/// 20,000,000 in all. Gives each row's columns from 0, sorted and without repeats.
///
/// ```
/// use proconio::input;
/// use shared::input::{Reader, Size, Source, SparseRows};
///
/// let mut source = Source::new(Reader::new(&b"2 3\n3 3 1 3\n0\n"[..])); // Source::stdin()
/// while source.has_next() {
///     input! { from &mut source, (n, m): Size, rows: with SparseRows(n, m) }
///     assert_eq!(rows, [vec![0, 2], vec![]]);
/// }
/// ```
pub struct SparseRows(pub usize, pub usize);

impl RuntimeReadable for SparseRows {
    type Output = Vec<Vec<usize>>;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Rows {
        read_from(source, |reader| reader.sparse_rows(self.0, self.1))
    }
}

/// Reads `n` rows of `m` entries 0 or 1, with or without separators: up to 100,000,000
/// entries and 20,000,000 ones. Gives the columns of each row's ones, from 0 and in order.
///
/// ```
/// use proconio::input;
/// use shared::input::{DenseRows, Reader, Size, Source};
///
/// let mut source = Source::new(Reader::new(&b"2 3\n1,0,1\n010\n"[..])); // Source::stdin()
/// input! { from &mut source, (n, m): Size, rows: with DenseRows(n, m) }
/// source.finish();
/// assert_eq!(rows, [vec![0, 2], vec![1]]);
/// ```
pub struct DenseRows(pub usize, pub usize);

impl RuntimeReadable for DenseRows {
    type Output = Vec<Vec<usize>>;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Rows {
        read_from(source, |reader| reader.dense_rows(self.0, self.1))
    }
}

/// Runs `read` on the reader behind `source`, and exits if it refuses.
fn read_from<R: BufRead, T>(
    source: &mut impl Source<R>,
    read: impl FnOnce(&mut Reader) -> Result<T, Refusal>,
) -> T {
    let reader = reader_of(source).expect("a matrix needs the lines of a shared::input::Source");
    let result = read(&mut reader.borrow_mut());
    result.or_refuse()
}

/// How a file lays out its matrices. The first place that shows a habit decides it.
#[derive(Default)]
struct Habits {
    ignores_line_ends: Option<bool>,
    has_counts_on_own_lines: Option<bool>,
}

impl Reader<'_> {
    /// What [`Size`] reads.
    pub fn matrix_size(&mut self) -> Result<(usize, usize), Refusal> {
        self.words.punctuated = true;
        let n = self.within("the number of rows", 0..=MAX_ROWS)?;
        let line = self.line();
        let m = self.within("the number of columns", 0..=MAX_COLUMNS)?;
        let crowded = !self.words.at_end();
        if self.by_line() && self.line() > line && (crowded || m == 0) {
            return Err(Refusal::new(line, "expected N M, found one number"));
        }
        if !*self.habits().ignores_line_ends.get_or_insert(crowded) && crowded {
            let cause = "expected the next case's N M; are there more rows than declared?";
            return Err(Refusal::new(line, cause));
        }
        Ok((n, m))
    }

    /// What [`SparseRows`] reads.
    pub fn sparse_rows(&mut self, n: usize, m: usize) -> Result<Rows, Refusal> {
        let hint = "this looks like a dense 0/1 matrix, not counts and columns";
        self.rows(n, m, Self::sparse_row, looks_dense, hint)
    }

    /// What [`DenseRows`] reads.
    pub fn dense_rows(&mut self, n: usize, m: usize) -> Result<Rows, Refusal> {
        if n.saturating_mul(m) > MAX_DENSE_CELLS {
            let cause = format!("{n} x {m} is over the limit of {MAX_DENSE_CELLS} entries");
            return Err(self.refusal(cause));
        }
        if m == 0 {
            return Ok(vec![Vec::new(); n]);
        }
        let hint = "this looks like counts and columns, not a dense 0/1 matrix";
        self.rows(n, m, Self::dense_row, looks_sparse, hint)
    }

    fn habits(&mut self) -> &mut Habits {
        let notes = self.notes.get_or_insert_with(|| Box::<Habits>::default());
        notes.downcast_mut().expect("one input has one format")
    }

    fn by_line(&mut self) -> bool {
        self.habits().ignores_line_ends != Some(true)
    }

    /// Reads `n` rows. A refusal gets `hint` if all rows up to it suit the other form.
    fn rows(
        &mut self,
        n: usize,
        m: usize,
        read_row: fn(&mut Self, usize, &mut Vec<usize>) -> Result<(), Refusal>,
        suits_other_form: fn(&Words, usize) -> bool,
        hint: &str,
    ) -> Result<Rows, Refusal> {
        let (mut rows, mut row, mut ones) = (Vec::new(), Vec::new(), 0);
        let mut other_form = None;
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
            result.map_err(|refusal| match other_form {
                Some(true) => refusal.with_hint(hint),
                _ => refusal,
            })?;
            ones += row.len();
            if ones > MAX_ONES {
                let cause = format!("the matrix is over the limit of {MAX_ONES} ones");
                return Err(self.refusal(cause));
            }
            rows.push(row.clone());
        }
        Ok(rows)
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

fn is_entry(c: char) -> bool {
    matches!(c, '0' | '1')
}

fn is_binary(word: &str) -> bool {
    word.bytes().all(|byte| is_entry(byte.into()))
}

fn looks_dense(line: &Words, m: usize) -> bool {
    line.left().all(is_binary) && line.left().map(str::len).sum::<usize>() == m
}

fn looks_sparse(line: &Words, m: usize) -> bool {
    let mut numbers = line.left().map(|word| word.parse().unwrap_or(usize::MAX));
    numbers.next() == line.left().count().checked_sub(1) && numbers.all(|n| (1..=m).contains(&n))
}
