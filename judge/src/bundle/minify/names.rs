//! The names that are taken, and short ones that are not.

use crate::bundle::tokens::{self, Kind, Token, is_among, text_at};
use std::collections::BTreeSet;

const KEYWORDS: &str = "Self abstract as async await become box break const continue crate do dyn \
    else enum extern false final fn for gen if impl in let loop macro match mod move mut override \
    priv pub ref return self static struct super trait true try type typeof unsafe unsized use \
    virtual where while yield";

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
    !is_among(word, KEYWORDS)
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

/// The words that may name a constant or a variant, and so in a pattern may bind nothing.
pub fn constants(tokens: &[Token]) -> BTreeSet<String> {
    let (mut names, mut arguments, mut takes_names) = (BTreeSet::new(), BTreeSet::new(), false);
    tokens::walk(tokens, &mut |tokens, at| {
        let (next, rest) = (text_at(tokens, at + 1), &tokens[at..]);
        match &*tokens[at].text {
            "const" | "static" | "struct" => {
                takes_names |= next.starts_with('$');
                names.insert(next.to_owned());
            }
            "enum" => {
                let variants = rest
                    .iter()
                    .find(|token| token.is("{"))
                    .map_or(&[][..], |body| &body.inner);
                takes_names |= variants.iter().any(|token| token.text.starts_with('$'));
                names.extend(variants.iter().map(|token| token.text.clone()));
            }
            // A constant may be imported under any name.
            "as" => {
                names.insert(next.to_owned());
            }
            "!" => arguments.extend(words(rest.get(1..2).unwrap_or_default())),
            _ => {}
        }
    });
    if takes_names {
        names.append(&mut arguments);
    }
    names
}
