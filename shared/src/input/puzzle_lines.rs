//! 9×9 puzzles, one a line, in batches.

use super::grid_line::{classify, fault, Line};
use super::grid_rows::{ambiguous, Count};
use super::grids::grid9;
use super::{Reader, Refusal};
use crate::sudoku::Grid9;

/// Puzzles in the input's order, with their lines. See [`PuzzleLines`] for an example.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    grids: Vec<Grid9>,
    lines: Vec<usize>,
}

impl Batch {
    /// The puzzles. Their givens may clash.
    pub fn grids(&self) -> &[Grid9] {
        &self.grids
    }

    /// The line of each puzzle, for [`warn`](super::warn).
    pub fn lines(&self) -> &[usize] {
        &self.lines
    }
}

/// Puzzles of 81 cells, one a line, up to a line `end` or the end of the input.
///
/// It takes comments, a header or a count above the puzzles, and other fields beside them.
/// The input may be of any length, and a line may hold 1 MiB.
///
/// ```
/// use shared::input::{Batch, OrRefuse, PuzzleLines, Reader};
///
/// let text = format!("id,puzzle\n7,..3{}\nend\n", ".".repeat(78));
/// let mut puzzles = PuzzleLines::new(Reader::new(text.as_bytes())); // PuzzleLines::stdin()
/// let mut batch = Batch::default();
/// while puzzles.read_batch(&mut batch, 4096).or_refuse() {
///     assert_eq!((batch.lines(), batch.grids()[0].cells()[2]), (&[2][..], 3));
/// }
/// ```
pub struct PuzzleLines<'a> {
    reader: Reader<'a>,
    count: Count,
    /// The line of the latest header, or 0.
    header: usize,
    /// How the input ended. A refusal waits here until the puzzles before it are handed out.
    end: Option<Result<(), Refusal>>,
}

impl<'a> PuzzleLines<'a> {
    /// Reads standard input.
    pub fn stdin() -> Self {
        Self::new(Reader::stdin())
    }

    /// Reads from any reader.
    pub fn new(reader: Reader<'a>) -> Self {
        Self {
            reader: reader.with_limits(1, u64::MAX),
            count: Count::default(),
            header: 0,
            end: None,
        }
    }

    /// Replaces `batch` with the next puzzles, `most` at most, and says whether there were any.
    ///
    /// It waits for the first puzzle only, and adds those that have already arrived: about
    /// 3,000 from a file, 800 from a pipe and one from a terminal. A refusal comes after all
    /// the puzzles before it.
    ///
    /// # Panics
    ///
    /// If `most` is 0.
    pub fn read_batch(&mut self, batch: &mut Batch, most: usize) -> Result<bool, Refusal> {
        assert!(most > 0, "a batch needs room for a puzzle");
        batch.grids.clear();
        batch.lines.clear();
        while self.end.is_none() {
            self.read_clean_lines(batch, most);
            let has_line = self.reader.buffered().iter().any(|b| b"\r\n".contains(b));
            if batch.grids.len() == most || !has_line && !batch.grids.is_empty() {
                break;
            }
            if let Err(refusal) = self.read_any_line(batch) {
                self.end = Some(Err(refusal));
            }
        }
        match &self.end {
            Some(end) if batch.grids.is_empty() => end.clone().map(|()| false),
            _ => Ok(true),
        }
    }

    /// The fast path: takes clean lines straight from the reader's buffer.
    fn read_clean_lines(&mut self, batch: &mut Batch, most: usize) {
        let mut room = most - batch.grids.len();
        if let Some((_, count)) = self.count.declared {
            room = room.min(count - self.count.found);
        }
        let first_line = self.reader.line + 1;
        let text = self.reader.buffered();
        let (mut bytes, mut lines) = (0, 0);
        while lines < room {
            let Some((grid, len)) = clean_line(&text[bytes..]) else {
                break;
            };
            batch.grids.push(grid);
            bytes += len;
            lines += 1;
        }
        batch.lines.extend(first_line..first_line + lines);
        self.count.found += lines;
        self.reader.skip(bytes, lines);
    }

    fn read_any_line(&mut self, batch: &mut Batch) -> Result<(), Refusal> {
        let at_top = self.count.found == 0;
        let Some((line, text)) = self.reader.next_line()? else {
            self.end = Some(match (at_top, self.count.declared, self.header) {
                (true, None, 0) => Err(Refusal::empty()),
                (true, None, line) => Err(Refusal::new(line, "found text, but no puzzle")),
                _ => self.count.check(9, true),
            });
            return Ok(());
        };
        if text.trim().eq_ignore_ascii_case("end") {
            self.end = Some(self.count.check(9, true));
            return Ok(());
        }
        match classify(text, 9) {
            Line::Blank | Line::Decoration => {}
            Line::Whole(cells) if cells.iter().all(|&c| c == b'-') => return Err(ambiguous(line)),
            Line::Whole(cells) => {
                self.count.found += 1;
                self.count.check(9, false)?;
                batch.grids.push(grid9(&cells));
                batch.lines.push(line);
            }
            Line::Number(count) if at_top && self.header == 0 => {
                self.count.declared = Some((line, count));
                self.header = line;
            }
            Line::Title(_) if at_top => self.header = line,
            Line::Row(..) => {
                let refusal = Refusal::new(line, fault(text, 9, 81));
                return Err(refusal.with_hint("sudoku reads grids of nine lines"));
            }
            _ => return Err(Refusal::new(line, fault(text, 9, 81))),
        }
        Ok(())
    }
}

/// The puzzle and the length of a line that is 81 digits or dots, with or without a solution
/// after it. The loops have a fixed length and no early exit, so they become vector code.
#[inline]
fn clean_line(text: &[u8]) -> Option<(Grid9, usize)> {
    let line_end = |at: usize| match text.get(at..)? {
        [b'\n', ..] => Some(at + 1),
        [b'\r', b'\n', ..] => Some(at + 2),
        _ => None,
    };
    let len = line_end(81).or_else(|| {
        let solution = text.get(82..163)?.iter();
        let largest = solution.fold(0, |largest, byte| byte.wrapping_sub(b'1').max(largest));
        line_end(163).filter(|_| largest < 9 && matches!(text[81], b',' | b' ' | b'\t'))
    })?;
    let mut cells = [0; 81];
    for (cell, &byte) in cells.iter_mut().zip(&text[..81]) {
        *cell = if byte == b'.' { 0 } else { byte ^ b'0' };
    }
    Some((Grid9::new(cells)?, len))
}
