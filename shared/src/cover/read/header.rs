//! A matrix's line `N M`, and telling it from the first row of a matrix that has none.

use super::shapes::{is_binary, looks_sparse};
use super::{MAX_COLUMNS, MAX_ROWS};
use crate::input::words::Words;
use crate::input::{Reader, Refusal};

const MISSING: &str =
    "this looks like a row; a line N M, the numbers of rows and columns, must come first";

/// The most lines that are looked at to tell a row from a header.
const LOOK_AHEAD: usize = 1000;

/// How a file lays out its matrices. The first place that shows a habit decides it.
#[derive(Default)]
pub struct Habits {
    ignores_line_ends: Option<bool>,
    pub has_counts_on_own_lines: Option<bool>,
    /// The latest header, if it was not two numbers on a line of their own, or could be a row.
    pub doubtful_header: Option<(usize, usize)>,
}

impl Reader<'_> {
    /// Reads a matrix's line `N M`: up to 2,000,000 rows and 1,000,000 columns. From there on,
    /// commas, semicolons, quotes and brackets count as spaces, and `#` starts a comment.
    ///
    /// ```
    /// let mut reader = shared::input::Reader::new(&b"2 3\n3 3 1 3\n0\n"[..]);
    /// let (n, m) = reader.matrix_size()?;
    /// assert_eq!(reader.sparse_rows(n, m)?, [vec![0, 2], vec![]]);
    /// # Ok::<(), shared::input::Refusal>(())
    /// ```
    pub fn matrix_size(&mut self) -> Result<(usize, usize), Refusal> {
        self.words.punctuated = true;
        let is_first = self.habits().ignores_line_ends.is_none() && !self.at_end()?;
        if is_first && self.starts_with_a_row()? {
            return Err(self.refusal(MISSING));
        }
        let explain = |refusal: Refusal| match is_first {
            true => refusal.with_hint("a matrix starts with a line N M"),
            false => refusal,
        };
        let n = self
            .within("the number of rows", 0..=MAX_ROWS)
            .map_err(explain)?;
        let line = self.line();
        let m = self
            .within("the number of columns", 0..=MAX_COLUMNS)
            .map_err(explain)?;
        let (crowded, split) = (!self.words.at_end(), self.line() > line);
        if self.by_line() && split && (crowded || m == 0) {
            return Err(Refusal::new(line, "expected N M, found one number"));
        }
        if !*self.habits().ignores_line_ends.get_or_insert(crowded) && crowded {
            let cause = "expected the next case's N M; are there more rows than declared?";
            return Err(Refusal::new(line, cause));
        }
        // A matrix of two columns opens like a header of no rows or no columns.
        let is_pair = |line: &Words| entries(line) == Some(2);
        if is_first && !crowded && n + m <= 1 && !self.at_end()? && is_pair(&self.words) {
            return Err(Refusal::new(line, MISSING));
        }
        self.habits().doubtful_header = (crowded || split || n.max(m) <= 1).then_some((n, m));
        Ok((n, m))
    }

    /// The number of columns, if the input opens with a dense row that cannot be a line `N M`.
    pub(super) fn width_without_header(&mut self) -> Result<Option<usize>, Refusal> {
        self.words.punctuated = true;
        if self.at_end()? {
            return Ok(None);
        }
        // The numbers of words and of entries.
        let form = |line: &Words| {
            let entries = line.left().map(str::len).sum::<usize>();
            (line.left().all(is_binary)).then(|| (line.left().count(), entries))
        };
        let first = form(&self.words);
        let is_padded = self.words.rest().starts_with('0');
        let is_one_cell = matches!(
            self.words.left().take(4).collect::<Vec<_>>()[..],
            ["1", "1", _]
        );
        // `1 0` or `1 1 0` is a header unless a line like it follows, and `100` unless two do.
        let (m, mut needed) = match first {
            Some((1, m @ 2..)) if is_padded || m > MAX_ROWS.to_string().len() => (m, 0),
            Some((1, m @ 2..)) => (m, 2),
            Some((words, m @ 2..)) if words == m => (m, usize::from(m == 2 || is_one_cell)),
            _ => return Ok(None),
        };
        let mut seen = vec![self.words.rest().to_string()];
        let (mut alike, mut is_header) = (0, false);
        while alike < needed && !is_header && seen.len() < LOOK_AHEAD {
            self.words.taken = self.words.text.len();
            let Some((_, text)) = self.next_line()? else {
                needed = needed.min(1);
                break;
            };
            seen.push(text.to_string());
            self.words.taken = 0;
            if !self.words.at_end() {
                (alike, is_header) = (alike + 1, form(&self.words) != first);
            }
        }
        self.unread(seen);
        Ok((alike >= needed && !is_header).then_some(m))
    }

    /// Whether the current line is a row of a matrix, rather than a header that shares its line.
    fn starts_with_a_row(&mut self) -> Result<bool, Refusal> {
        let first: Vec<_> = self.words.left().take(3).collect();
        Ok(match first[..] {
            [word] => word.len() > 1 && word.starts_with('0') && is_binary(word),
            [] | [_, _] => false,
            // `1 1 1 1` is also a whole matrix of one cell, so it is a row only if a line follows.
            ["1", "1", _] if entries(&self.words).is_some() => {
                let (line, rest) = (self.line(), std::mem::take(&mut self.words));
                self.words.punctuated = true;
                if !self.at_end()? {
                    return Err(Refusal::new(line, MISSING));
                }
                self.words = rest;
                false
            }
            _ => entries(&self.words).is_some() || looks_sparse(&self.words, MAX_COLUMNS),
        })
    }

    pub(super) fn habits(&mut self) -> &mut Habits {
        let notes = self.notes.get_or_insert_with(|| Box::<Habits>::default());
        notes.downcast_mut().expect("one input has one format")
    }

    pub(super) fn by_line(&mut self) -> bool {
        self.habits().ignores_line_ends != Some(true)
    }

    /// Says what was taken for the header, where that may be the cause of `refusal`.
    pub(super) fn with_header_hint(&mut self, refusal: Refusal) -> Refusal {
        match self.habits().doubtful_header {
            Some((n, m)) => refusal.with_hint(&format!("the line N M was read as {n} {m}")),
            None => refusal,
        }
    }
}

/// The number of words, if each is 0 or 1.
fn entries(line: &Words) -> Option<usize> {
    let is_entry = |word| matches!(word, "0" | "1");
    line.left().all(is_entry).then(|| line.left().count())
}
