//! The four comparisons, as streams.
//!
//! Each races through the bytes on which the two sides agree, and applies its rules only
//! where they differ.

use super::cursor::Cursor;
use crate::settings::Mode;
use std::io::{self, Read};

/// A longer token is never a number, which keeps memory constant.
const LONGEST_NUMBER: usize = 2000;

#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    pub mode: Mode,
    /// Absolute, or relative where the answer is larger than 1.
    pub tolerance: f64,
}

/// The byte offsets at which the two sides first differ in a way that matters.
#[derive(Clone, Copy, Debug)]
pub struct Mismatch {
    pub output: u64,
    pub answer: u64,
}

pub fn first_mismatch<R: Read>(
    comparison: &Comparison,
    output: R,
    answer: R,
) -> io::Result<Option<Mismatch>> {
    let mut sides = Sides {
        output: Cursor::new(output),
        answer: Cursor::new(answer),
    };
    match comparison.mode {
        Mode::Exact => sides.by_bytes(),
        Mode::Default => sides.by_lines(),
        Mode::Tokens => sides.by_tokens(None),
        Mode::Floats => sides.by_tokens(Some(comparison.tolerance)),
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

    fn by_tokens(&mut self, tolerance: Option<f64>) -> io::Result<Option<Mismatch>> {
        // Both hold the start of the current token, as far as the sides agree on it.
        let (mut found, mut expected) = (Vec::new(), Vec::new());
        loop {
            expected.clear();
            let next = self.output.skip_common(&mut self.answer, |bytes| {
                let start = bytes.iter().rposition(|&byte| is_space(byte));
                if start.is_some() {
                    expected.clear();
                }
                extend(&mut expected, &bytes[start.map_or(0, |space| space + 1)..]);
            })?;

            let (output_ended, answer_ended) =
                (next.0.is_none_or(is_space), next.1.is_none_or(is_space));
            if (output_ended && answer_ended)
                || (expected.is_empty() && (output_ended || answer_ended))
            {
                match self.skip_both(is_space)? {
                    (None, None) => return Ok(None),
                    (Some(_), Some(_)) => continue,
                    _ => return Ok(Some(self.here())),
                }
            }

            let difference = self.here();
            let Some(tolerance) = tolerance else {
                return Ok(Some(difference));
            };
            found.clone_from(&expected);
            let in_token = |byte: u8| !is_space(byte);
            self.output
                .read_while(in_token, |bytes| extend(&mut found, bytes))?;
            self.answer
                .read_while(in_token, |bytes| extend(&mut expected, bytes))?;
            if !is_close(&found, &expected, tolerance) {
                return Ok(Some(difference));
            }
        }
    }
}

/// What C's `isspace` accepts.
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// Stops one byte past [`LONGEST_NUMBER`].
fn extend(token: &mut Vec<u8>, bytes: &[u8]) {
    let room = LONGEST_NUMBER + 1 - token.len();
    token.extend(&bytes[..bytes.len().min(room)]);
}

/// Whether two tokens that differ are the same number, within the tolerance.
fn is_close(found: &[u8], expected: &[u8], tolerance: f64) -> bool {
    let number = |token: &[u8]| {
        let value: f64 = str::from_utf8(token).ok()?.parse().ok()?;
        (token.len() <= LONGEST_NUMBER && value.is_finite()).then_some(value)
    };
    let (Some(found_value), Some(expected_value)) = (number(found), number(expected)) else {
        return false;
    };
    if !expected.iter().any(|byte| b".eE".contains(byte)) {
        // An integer gets no tolerance, and no rounding either, but `7.00` is still 7.
        let zeros = found
            .strip_prefix(expected)
            .and_then(|rest| rest.strip_prefix(b"."));
        return zeros.is_some_and(|zeros| zeros.iter().all(|&byte| byte == b'0'));
    }
    // Without the slack for rounding, 0.3 and 0.4 would be more than 0.1 apart.
    let allowed = (tolerance + 2.0 * f64::EPSILON) * expected_value.abs().max(1.0);
    (found_value - expected_value).abs() <= allowed
}

#[cfg(test)]
mod tests;
