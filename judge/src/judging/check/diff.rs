//! Showing the first difference in three short lines, however large the files are.

use super::matching::Mismatch;
use crate::files::inspect;
use crate::judging::verdict::{Finding, Verdict};
use crate::terminal::printable;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use unicode_width::UnicodeWidthStr;

/// How many bytes are shown on either side of the difference.
const CONTEXT: u64 = 32;

pub fn describe(output: &Path, answer: &Path, mismatch: Mismatch) -> io::Result<Finding> {
    let found = Place::find(output, mismatch.output)?;
    let expected = Place::find(answer, mismatch.answer)?;
    let (line, column, answer_line) = (found.line, found.column, expected.line);
    let mut message = match [&expected, &found].map(|place| place.after.is_empty()) {
        _ if found.file_is_empty => "the output is empty".to_owned(),
        [_, true] => format!("the output ends early, at line {answer_line} of the answer"),
        [true, _] => format!("the output goes on after the answer ends, at line {line}"),
        _ => format!("first difference at line {line}, column {column}"),
    };
    // Letters of two scripts can look the same.
    if let [Some(a), Some(b)] = [&expected, &found].map(|place| place.after.chars().next())
        && !(a.is_ascii() && b.is_ascii())
    {
        message += &format!(": U+{:04X} for U+{:04X}", u32::from(b), u32::from(a));
    }
    let indent = found.before.width().max(expected.before.width());
    let detail = format!(
        "expected  {}\nfound     {}\n          {}^",
        expected.show(indent),
        found.show(indent),
        " ".repeat(indent)
    );
    Ok(Finding::new(Verdict::WrongAnswer, message).with_detail(detail))
}

/// A position in a file, with the printable text of its line on either side.
struct Place {
    line: u64,
    column: u64,
    before: String,
    after: String,
    file_is_empty: bool,
}

impl Place {
    fn find(path: &Path, offset: u64) -> io::Result<Self> {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        let (line, line_start, column) = locate(&file, offset)?;

        let start = line_start.max(offset.saturating_sub(CONTEXT));
        let end = length.min(offset + CONTEXT);
        let window = inspect::read_range(&file, start, end)?;

        // Two characters may share their first bytes, so step back to a whole one.
        let mut split = (offset - start) as usize;
        let is_inside = |at: usize| window.get(at).is_some_and(|&byte| is_continuation(byte));
        let lead = (split.saturating_sub(3)..split).rfind(|&at| !is_inside(at));
        let lead = lead.filter(|&at| is_inside(split) && window[at] >= 0xc2);
        split = lead.unwrap_or(split);

        let (mut before, mut after) = window.split_at(split);
        let (mut opening, mut closing) = ("", "");
        if start > line_start {
            let broken = before
                .iter()
                .take(3)
                .take_while(|&&byte| is_continuation(byte));
            (opening, before) = ("…", &before[broken.count()..]);
        }
        if let Some(line_end) = memchr::memchr(b'\n', after) {
            after = &after[..=line_end];
        } else if end < length {
            let broken = after
                .utf8_chunks()
                .last()
                .map_or(0, |chunk| chunk.invalid().len());
            (closing, after) = ("…", &after[..after.len() - broken]);
        }
        Ok(Self {
            line,
            column: column - u64::from(lead.is_some()),
            before: opening.to_owned() + &printable::revealed(before),
            after: printable::revealed(after) + closing,
            file_is_empty: length == 0,
        })
    }

    fn show(&self, indent: usize) -> String {
        let padding = " ".repeat(indent - self.before.width());
        let after = if self.after.is_empty() {
            "<end of file>"
        } else {
            &self.after
        };
        format!("{padding}{}{after}", self.before)
    }
}

fn is_continuation(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}

/// The line of `offset`, where that line starts, and the column in characters.
fn locate(file: &File, offset: u64) -> io::Result<(u64, u64, u64)> {
    let mut reader = BufReader::with_capacity(128 << 10, file.take(offset));
    let (mut line, mut line_start, mut column, mut passed) = (1, 0, 1, 0);
    loop {
        let block = reader.fill_buf()?;
        if block.is_empty() {
            return Ok((line, line_start, column));
        }
        let last_line = memchr::memrchr(b'\n', block).map_or(0, |newline| newline + 1);
        if last_line > 0 {
            line += memchr::memchr_iter(b'\n', block).count() as u64;
            (line_start, column) = (passed + last_line as u64, 1);
        }
        column += block[last_line..]
            .iter()
            .filter(|&&byte| !is_continuation(byte))
            .count() as u64;
        let length = block.len();
        passed += length as u64;
        reader.consume(length);
    }
}
