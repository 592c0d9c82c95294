//! Words and numbers from a [`Reader`].

use super::{quote, Reader, Refusal};
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// Whether `byte` parts words.
pub(super) fn is_gap(byte: u8, punctuated: bool) -> bool {
    matches!(byte, b' ' | b'\t')
        || punctuated && matches!(byte, b',' | b';' | b'"' | b'\'' | b'[' | b']')
}

impl Reader<'_> {
    /// Whether no word is left. Waits for the next line that has one.
    pub fn at_end(&mut self) -> Result<bool, Refusal> {
        while self.at_line_end() {
            if !self.advance()? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The next word, on this line or a later one. `what` names it if there is none.
    pub fn word(&mut self, what: impl Display) -> Result<&str, Refusal> {
        if self.at_end()? {
            return Err(match self.line {
                0 => Refusal::empty(),
                line => Refusal::new(line, format!("expected {what}, but the input ends")),
            });
        }
        let start = self.cursor;
        let mut rest = self.text.as_bytes()[start..].iter();
        let len = rest.position(|&byte| is_gap(byte, self.punctuated));
        self.cursor = len.map_or(self.text.len(), |len| start + len);
        Ok(&self.text[start..self.cursor])
    }

    /// The next word as a `T`. `what` names it in a refusal.
    pub fn parse<T: FromStr>(&mut self, what: impl Display) -> Result<T, Refusal> {
        self.parse_if(what, |_| true)
    }

    /// The next word as a number in `range`. `what` names it in a refusal.
    ///
    /// ```
    /// let mut reader = shared::input::Reader::new(&b"8\n40\n"[..]);
    /// assert_eq!(reader.within("n", 1..=32), Ok(8));
    /// let refusal = reader.within("n", 1..=32).unwrap_err();
    /// assert_eq!(refusal.to_string(), r#"line 2: expected n from 1 to 32, found "40""#);
    /// ```
    pub fn within<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Result<T, Refusal>
    where
        T: FromStr + PartialOrd + Display,
    {
        let (low, high) = (range.start(), range.end());
        self.parse_if(format_args!("{what} from {low} to {high}"), |value| {
            range.contains(value)
        })
    }

    /// Refuses any word that is left.
    pub fn finish(&mut self) -> Result<(), Refusal> {
        if self.at_end()? {
            return Ok(());
        }
        let found = quote(self.text[self.cursor..].trim_end());
        let cause = format!("expected the end of the input, found {found}");
        Err(Refusal::new(self.line, cause))
    }

    /// Whether no word is left on the current line.
    pub(super) fn at_line_end(&mut self) -> bool {
        let rest = self.text.as_bytes()[self.cursor..].iter();
        let gaps = rest.take_while(|&&byte| is_gap(byte, self.punctuated));
        self.cursor += gaps.count();
        self.cursor == self.text.len()
    }

    fn parse_if<T: FromStr>(
        &mut self,
        what: impl Display,
        fits: impl Fn(&T) -> bool,
    ) -> Result<T, Refusal> {
        let word = self.word(&what)?;
        if let Some(value) = word.parse().ok().filter(fits) {
            return Ok(value);
        }
        let cause = format!("expected {what}, found {}", quote(word));
        Err(Refusal::new(self.line, cause))
    }
}
