//! What a submission reads with: a site sends its own format, and all of it at once.

use super::Refusal;
use std::io::Read;

/// All of standard input.
pub fn stdin() -> String {
    let mut text = String::new();
    if std::io::stdin().read_to_string(&mut text).is_err() {
        Refusal::new(0, "the input is not UTF-8 text").exit();
    }
    text
}

/// The words of `text`. Old test data may hold a byte-order mark or a Ctrl-Z.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || c == '\u{feff}' || c == '\x1a';
    text.split(is_gap).filter(|word| !word.is_empty())
}
