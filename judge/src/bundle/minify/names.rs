//! The names that are taken, and short ones that are not.

use crate::bundle::tokens::{self, Kind, Token};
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
    let mut words = BTreeSet::new();
    tokens::walk(tokens, &mut |tokens, at| match tokens[at].kind {
        Kind::Word => words.extend([tokens[at].text.clone()]),
        Kind::Literal => words.extend(tokens::captured_names(&tokens[at].text)),
        _ => {}
    });
    words
}
