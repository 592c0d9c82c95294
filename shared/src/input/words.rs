//! Cutting text into words.

use super::quote;
use std::fmt::Display;
use std::str::FromStr;

/// A text, and how much of it has been taken.
#[derive(Debug, Default)]
pub struct Words {
    pub text: String,
    pub taken: usize,
    /// Whether commas, semicolons, quotes and brackets part words too, and a word that
    /// starts with `#` ends the text.
    pub punctuated: bool,
}

impl Words {
    pub fn new(text: String) -> Self {
        Self {
            text,
            ..Self::default()
        }
    }

    pub fn rest(&self) -> &str {
        &self.text[self.taken..]
    }

    /// The words that are left, which stay so.
    pub fn left(&self) -> impl Iterator<Item = &str> {
        let words = (self.rest()).split(|c: char| c.is_ascii() && self.is_gap(c as u8));
        #[cfg(not(submission))]
        let words = words.take_while(|word| !(self.punctuated && starts_comment(word)));
        words.filter(|word| !word.is_empty())
    }

    /// Moves up to the next word, and says whether there is none.
    #[inline]
    pub fn at_end(&mut self) -> bool {
        let rest = self.text.as_bytes()[self.taken..].iter();
        self.taken += rest.take_while(|&&byte| self.is_gap(byte)).count();
        #[cfg(not(submission))]
        if self.punctuated && self.text.as_bytes().get(self.taken) == Some(&b'#') {
            self.skip_comment();
        }
        self.taken == self.text.len()
    }

    #[cold]
    fn skip_comment(&mut self) {
        if self.left().next().is_none() {
            self.taken = self.text.len();
        }
    }

    /// The word that [`Self::at_end`] has moved up to.
    #[inline]
    pub fn take_word(&mut self) -> &str {
        let start = self.taken;
        let mut rest = self.text.as_bytes()[start..].iter();
        let len = rest.position(|&byte| self.is_gap(byte));
        self.taken = len.map_or(self.text.len(), |len| start + len);
        &self.text[start..self.taken]
    }

    #[inline]
    fn is_gap(&self, byte: u8) -> bool {
        byte.is_ascii_whitespace()
            || self.punctuated
                && matches!(
                    byte,
                    b',' | b';' | b'"' | b'\'' | b'[' | b']' | b'{' | b'}' | b'(' | b')'
                )
    }
}

/// Whether `word` is such as `#N/A` or `#NAME?`, which stand where a spreadsheet lost a value.
pub fn is_spreadsheet_error(word: &str) -> bool {
    let is_shouted = word.contains(char::is_uppercase) && !word.contains(char::is_lowercase);
    word == "#N/A" || word.starts_with('#') && word.ends_with(['!', '?']) && is_shouted
}

pub fn starts_comment(word: &str) -> bool {
    word.starts_with('#') && !is_spreadsheet_error(word)
}

/// The value of `word` if it `fits`, or else the cause of a refusal, in which it is `what`.
#[inline]
pub fn parse<T: FromStr>(
    word: &str,
    what: impl Display,
    fits: impl Fn(&T) -> bool,
) -> Result<T, String> {
    let value = word.parse().ok().filter(fits);
    value.ok_or_else(|| format!("expected {what}, found {}", quote(word)))
}
