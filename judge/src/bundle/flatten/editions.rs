//! The spellings of edition 2015 that must change before a crate's paths can be followed.

use crate::bundle::text::Edits;
use crate::bundle::tokens::{self, Kind, Token, is_among, text_at};

/// What a path may begin with in any edition.
const ROOTS: &str = "$crate crate self super std core";
/// Keywords after which `::` begins a path.
const OPENERS: &str = "as dyn else for if impl in match mut return use where";

/// Makes a file of edition 2015 one of 2018.
pub fn modernise(tokens: &[Token], edits: &mut Edits) {
    tokens::walk(tokens, &mut |tokens, at| {
        let (token, before) = (&tokens[at], tokens.get(at.wrapping_sub(1)));
        let is_raw = token.range.len() > token.text.len();
        let is_rooted = || {
            is_among(text_at(tokens, at + 1), ROOTS)
                || !tokens
                    .get(at + 1)
                    .is_some_and(|next| next.is_word() || next.is("{"))
        };
        let continues_path = before.is_some_and(|before| match before.kind {
            Kind::Word => !is_among(&before.text, OPENERS),
            Kind::Variable => true,
            _ => before.is(">"),
        });
        match token.text.as_str() {
            "try" | "async" if !is_raw => edits.insert(token.range.start, "r#"),
            // In 2015 these paths begin at the crate's root.
            "use" if !is_rooted() => edits.insert(tokens[at + 1].range.start, "crate::"),
            "::" if !continues_path && !is_rooted() => edits.insert(token.range.start, "crate"),
            "." if before.is_some_and(|before| before.is("..")) => {
                edits.replace(token.range.clone(), "=")
            }
            _ => {}
        }
    });
}
