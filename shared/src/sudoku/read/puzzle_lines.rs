//! 9×9 puzzles, one a line, in batches.

use super::block::refuse_long_rule;
use super::cells::Shape;
use super::count::Count;
use super::fault::fault;
use super::grids::grid9;
use super::line::{announces_solution, classify, Line, LONGEST_REMARK};
use crate::input::{Reader, Refusal};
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

    /// The line of each puzzle, for [`warn`](crate::input::warn).
    pub fn lines(&self) -> &[usize] {
        &self.lines
    }
}

/// Puzzles of 81 cells, one a line, up to a line `end` or the end of the input.
///
/// It takes comments, a header or a count above the puzzles, text below, and fields beside them.
/// The input may be of any length, and a line may hold 1 MiB.
///
/// ```
/// use shared::{input::{OrRefuse, Reader}, sudoku::read::{Batch, PuzzleLines}};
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
    /// The refusal of text below a puzzle, which stands if another puzzle follows.
    interruption: Option<Refusal>,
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
            interruption: None,
            end: None,
        }
    }

    /// Replaces `batch` with the next puzzles, `most` at most, and says whether there were any.
    ///
    /// It waits for the first puzzle only, and adds those that have already arrived: about
    /// 400 from a file or a pipe, and one from a terminal. A refusal comes after all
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
        if self.interruption.is_some() || self.count.first_solution.is_some() {
            return;
        }
        let mut room = most - batch.grids.len();
        if let Some((_, count)) = self.count.declared {
            room = room.min(count - self.count.found);
        }
        let first_line = self.reader.line() + 1;
        let text = self.reader.buffered();
        let (mut bytes, mut lines) = (0, 0);
        while lines < room {
            let rest = &text[bytes..];
            let Some(len) = clean_len(rest) else { break };
            let Some(grid) = clean_grid(rest) else { break };
            batch.grids.push(grid);
            bytes += len;
            lines += 1;
        }
        batch.lines.extend(first_line..first_line + lines);
        self.count.found += lines;
        self.reader.skip(bytes, lines);
    }

    fn read_any_line(&mut self, batch: &mut Batch) -> Result<(), Refusal> {
        let count = &mut self.count;
        let Some((line, text)) = self.reader.next_line()? else {
            self.end = Some(count.check(9, true));
            return Ok(());
        };
        if text.trim().eq_ignore_ascii_case("end") {
            self.end = Some(count.declared.map_or(Ok(()), |_| count.check(9, true)));
            return Ok(());
        }
        let kind = classify(text, Shape::NINE);
        count.watch_columns(line, text, &kind)?;
        match kind {
            Line::Blank | Line::Decoration => {}
            Line::Whole(cells) => {
                refuse_long_rule(line, &cells)?;
                if !count.admit(9, line, &cells, announces_solution(text))? {
                    return Ok(());
                }
                self.interruption.take().map_or(Ok(()), Err)?;
                batch.grids.push(grid9(&cells));
                batch.lines.push(line);
            }
            Line::Number(value) if count.found == 0 && count.declared.is_none() => {
                count.declared = Some((line, value));
            }
            Line::Title if count.found == 0 => count.title = line,
            Line::Title => {
                let refusal = || Refusal::new(line, fault(text, Shape::NINE, true));
                self.interruption.get_or_insert_with(refusal);
            }
            Line::Row(_) => {
                let refusal = Refusal::new(line, fault(text, Shape::NINE, true));
                return Err(refusal.with_hint("this program takes no grids of nine lines"));
            }
            _ => return Err(Refusal::new(line, fault(text, Shape::NINE, true))),
        }
        Ok(())
    }
}

/// The length of a line that may be a puzzle and then its solution or a short field, if
/// [`classify`] would take the same 81 bytes for the puzzle.
#[inline]
fn clean_len(text: &[u8]) -> Option<usize> {
    let line_end = |at: usize| match text.get(at..)? {
        [b'\n', ..] => Some(at + 1),
        [b'\r', b'\n', ..] => Some(at + 2),
        _ => None,
    };
    line_end(81).or_else(|| {
        text.get(81).filter(|byte| b", \t;:".contains(byte))?;
        let solved = line_end(163).filter(|_| is_solution(&text[82..163]));
        // With a `+` or a `#`, the field may be a puzzle that a spreadsheet has spoilt.
        let is_plain = |byte: &&u8| (b' '..=b'~').contains(byte) && !b"+#".contains(byte);
        let remark = text[82..].iter().take(LONGEST_REMARK).take_while(is_plain);
        solved.or_else(|| line_end(82 + remark.count()))
    })
}

/// Whether 81 bytes are all digits from 1.
#[inline]
fn is_solution(text: &[u8]) -> bool {
    let is_bad = |byte: u8| u8::from(byte.wrapping_sub(b'1') > 8);
    let first = text[..80].iter();
    first.fold(is_bad(text[80]), |any, &byte| any | is_bad(byte)) == 0
}

/// The puzzle, if 81 bytes are all digits or dots. With a fixed length and no early exit, the
/// loop becomes vector code.
#[inline]
fn clean_grid(text: &[u8]) -> Option<Grid9> {
    let digit = |byte| if byte == b'.' { 0 } else { byte ^ b'0' };
    let mut cells = [digit(text[80]); 81];
    for (cell, &byte) in cells[..80].iter_mut().zip(&text[..80]) {
        *cell = digit(byte);
    }
    Grid9::new(cells)
}
