//! Making library code short without changing what it means.

mod items;
mod locals;
mod spaces;

use super::tokens::{self, Kind, Token};
use std::collections::BTreeSet;

/// `source` is one library's module, and `rest` is all the other code of the bundle.
pub fn minify(source: &str, rest: &str) -> syn::Result<String> {
    let outside = words(&tokens::lex(rest)?);
    spaces::squeeze(&items::shorten(&locals::shorten(source)?, &outside)?)
}

/// `a` to `z`, then `aa` and so on, without the keywords.
fn short_names() -> impl Iterator<Item = String> {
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

fn is_identifier(word: &str) -> bool {
    syn::parse_str::<syn::Ident>(word).is_ok() && word != "gen"
}

/// The identifiers in `tokens`, and those that a format string among them may capture.
fn words(tokens: &[Token]) -> BTreeSet<String> {
    let mut words = BTreeSet::new();
    tokens::walk(tokens, &mut |tokens, at| match tokens[at].kind {
        Kind::Word => words.extend([tokens[at].text.clone()]),
        Kind::Literal => words.extend(tokens::captured_names(&tokens[at].text).map(str::to_owned)),
        _ => {}
    });
    words
}
