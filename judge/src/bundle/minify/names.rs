//! The names that are taken, and short ones that are not.

use crate::bundle::tokens::{self, Token};
use std::collections::BTreeSet;

/// `a` to `z`, then `aA` and so on. None is a keyword or a name of the standard library's.
pub fn short_names() -> impl Iterator<Item = String> {
    let spell = |mut number: usize| {
        let mut name = String::new();
        while number > 0 {
            let first = if name.is_empty() { b'a' } else { b'A' };
            name.push(char::from(first + ((number - 1) % 26) as u8));
            number = (number - 1) / 26;
        }
        name
    };
    (1..).map(spell)
}

/// The same, each in capitals too.
pub fn short_names_in_both_cases() -> impl Iterator<Item = String> {
    short_names().flat_map(|name| [name.to_uppercase(), name])
}

/// The identifiers in `tokens`, and those that a format string among them may capture.
pub fn words(tokens: &[Token]) -> BTreeSet<String> {
    let own = tokens::walk(tokens)
        .filter(|it| it.is_word())
        .map(|it| it.text.clone());
    own.chain(tokens::walk(tokens).flat_map(|it| tokens::captured_names(&it)))
        .collect()
}
