//! The names that are taken, and short ones that are not.

use crate::bundle::tokens::{self, Kind, Token};
use std::collections::BTreeSet;

/// `a` to `z`, then `aa` and so on, without the keywords.
pub fn short_names() -> impl Iterator<Item = String> {
    let spell = |mut number: usize| {
        let mut name = String::new();
        while number > 0 {
            name.push(char::from(b'a' + ((number - 1) % 26) as u8));
            number = (number - 1) / 26;
        }
        name
    };
    (1..).map(spell).filter(|name| is_identifier(name))
}

pub fn is_identifier(word: &str) -> bool {
    syn::parse_str::<syn::Ident>(word).is_ok() && word != "gen"
}

/// The identifiers in `tokens`, and those that a format string among them may capture.
pub fn words(tokens: &[Token]) -> BTreeSet<String> {
    let mut words = BTreeSet::new();
    tokens::walk(tokens, &mut |tokens, at| match tokens[at].kind {
        Kind::Word => words.extend([tokens[at].text.clone()]),
        Kind::Literal => words.extend(tokens::captured_names(&tokens[at].text).map(str::to_owned)),
        _ => {}
    });
    words
}
