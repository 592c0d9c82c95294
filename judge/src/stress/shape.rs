//! What can be told of an input without knowing its format. Cutting and mutating go by this.

use std::ops::Range;

/// Taking an input apart needs many times its size in memory, and too long to be of use.
const LARGEST_TEXT: usize = 4 << 20;

/// A text as lines of words.
pub type Lines = Vec<Vec<String>>;
/// A word's line, and its place in that line.
pub type Place = (usize, usize);

/// None if `input` is no text, or is too large to take apart.
pub fn as_text(input: &[u8]) -> Option<&str> {
    (input.len() <= LARGEST_TEXT).then(|| str::from_utf8(input).ok())?
}

pub fn split(text: &str) -> Lines {
    let words = |line: &str| line.split_ascii_whitespace().map(str::to_owned).collect();
    text.lines().map(words).collect()
}

pub fn join(lines: &Lines) -> String {
    lines.iter().map(|words| words.join(" ") + "\n").collect()
}

/// With a leading zero a word is a string of digits, and no number.
pub fn integer(word: &str) -> Option<i128> {
    let value: i128 = word.parse().ok()?;
    (value.to_string() == word).then_some(value)
}

/// The lines around `line` that have as many words: a matrix, a list of records, or arrays that
/// belong together.
pub fn block(lines: &Lines, line: usize) -> Range<usize> {
    let is_alike = |words: &&Vec<String>| words.len() == lines[line].len();
    let above = lines[..line].iter().rev().take_while(is_alike).count();
    line - above..line + lines[line..].iter().take_while(is_alike).count()
}
