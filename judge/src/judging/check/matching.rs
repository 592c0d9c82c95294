//! The comparisons, as streams.
//!
//! Each races through the bytes on which the two sides agree, and applies its rules only
//! where they differ.

use super::cursor::Cursor;
use super::number::{Closeness, Number};
use std::io::{self, Read};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Matching {
    pub unit: Unit,
    /// Whether ASCII letters match in either case.
    pub ignore_case: bool,
    /// For tokens that are numbers.
    pub closeness: Option<Closeness>,
}

/// What is compared, and so which white space matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Bytes,
    Lines,
    Tokens,
    /// Tokens, with the same white space around them.
    SpacedTokens,
}

/// The byte offsets at which the two sides first differ in a way that matters.
#[derive(Clone, Copy, Debug)]
pub struct Mismatch {
    pub output: u64,
    pub answer: u64,
}

pub fn first_mismatch<R: Read>(
    matching: &Matching,
    output: R,
    answer: R,
) -> io::Result<Option<Mismatch>> {
    let cursor = |stream: R| Cursor::new(Folded(stream, matching.ignore_case));
    let mut sides = Sides {
        output: cursor(output),
        answer: cursor(answer),
    };
    match matching.unit {
        Unit::Bytes => sides.by_bytes(),
        Unit::Lines => sides.by_lines(),
        Unit::Tokens | Unit::SpacedTokens => sides.by_tokens(matching),
    }
}

/// A stream that is read in lower case, if the flag is set.
struct Folded<R>(R, bool);

impl<R: Read> Read for Folded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        if self.1 {
            buffer[..count].make_ascii_lowercase();
        }
        Ok(count)
    }
}

struct Sides<R: Read> {
    output: Cursor<R>,
    answer: Cursor<R>,
}

impl<R: Read> Sides<R> {
    fn here(&self) -> Mismatch {
        Mismatch {
            output: self.output.offset(),
            answer: self.answer.offset(),
        }
    }

    fn skip_both(&mut self, test: impl Fn(u8) -> bool) -> io::Result<(Option<u8>, Option<u8>)> {
        Ok((
            self.output.skip_while(&test)?,
            self.answer.skip_while(&test)?,
        ))
    }

    fn by_bytes(&mut self) -> io::Result<Option<Mismatch>> {
        let next = self.output.skip_common(&mut self.answer, |_| {})?;
        Ok((next != (None, None)).then(|| self.here()))
    }

    fn by_lines(&mut self) -> io::Result<Option<Mismatch>> {
        let is_trailing = |byte: u8| matches!(byte, b' ' | b'\t' | b'\r');
        loop {
            match self.output.skip_common(&mut self.answer, |_| {})? {
                (Some(b'\r'), _) => self.output.advance(1),
                (_, Some(b'\r')) => self.answer.advance(1),
                _ => {
                    let difference = self.here();
                    match self.skip_both(is_trailing)? {
                        (Some(b'\n'), Some(b'\n')) => {}
                        (None, _) | (_, None) => {
                            let rest = self.skip_both(|byte| is_trailing(byte) || byte == b'\n')?;
                            return Ok((rest != (None, None)).then(|| self.here()));
                        }
                        _ => return Ok(Some(difference)),
                    }
                }
            }
        }
    }

    fn by_tokens(&mut self, matching: &Matching) -> io::Result<Option<Mismatch>> {
        loop {
            // The start of the current token, as far as the sides agree on it.
            let mut expected = Number::default();
            let next = self.output.skip_common(&mut self.answer, |bytes| {
                let start = bytes.iter().rposition(|&byte| is_space(byte));
                if start.is_some() {
                    expected = Number::default();
                }
                let token = &bytes[start.map_or(0, |space| space + 1)..];
                // With no tolerance, all that matters is whether a token has begun.
                let needed = matching.closeness.map_or(1, |_| token.len());
                expected.extend(&token[..needed.min(token.len())]);
            })?;

            let (output_ended, answer_ended) =
                (next.0.is_none_or(is_space), next.1.is_none_or(is_space));
            if (output_ended && answer_ended)
                || (expected.is_empty() && (output_ended || answer_ended))
            {
                if matching.unit == Unit::SpacedTokens {
                    return Ok((next != (None, None)).then(|| self.here()));
                }
                match self.skip_both(is_space)? {
                    (None, None) => return Ok(None),
                    (Some(_), Some(_)) => continue,
                    _ => return Ok(Some(self.here())),
                }
            }

            let difference = self.here();
            let Some(closeness) = matching.closeness else {
                return Ok(Some(difference));
            };
            let mut found = expected;
            let in_token = |byte: u8| !is_space(byte);
            self.output
                .read_while(in_token, |bytes| found.extend(bytes))?;
            self.answer
                .read_while(in_token, |bytes| expected.extend(bytes))?;
            if !closeness.accepts(&found, &expected) {
                return Ok(Some(difference));
            }
        }
    }
}

/// What C's `isspace` accepts.
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

#[cfg(test)]
mod tests;
