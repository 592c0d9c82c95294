//! The spellings of edition 2015 that must change before a crate's paths can be followed.

use crate::bundle::text::Edits;
use crate::bundle::tokens::{self, Kind, Token};

/// What a path may begin with in any edition.
const ROOTS: &str = "$crate crate self super std core";
/// Keywords after which `::` begins a path.
const OPENERS: &str = "as dyn else for if impl in match mut return use where";

/// Makes a file of edition 2015 one of 2018.
pub fn modernise(tokens: &[Token], edits: &mut Edits) {
    for token in tokens::walk(tokens) {
        let is_raw = token.range.len() > token.text.len();
        let relative = (token.rest().get(1))
            .filter(|next| (next.is_word() || next.is("{")) && !next.is_among(ROOTS));
        let continues_path =
            token.siblings[..token.at]
                .last()
                .is_some_and(|before| match before.kind {
                    Kind::Word => !before.is_among(OPENERS),
                    kind => kind == Kind::Variable || before.is(">"),
                });
        match (&*token.text, relative) {
            ("try" | "async", _) if !is_raw => edits.insert(token.range.start, "r#"),
            // In 2015 these paths begin at the crate's root.
            ("use", Some(path)) => edits.insert(path.range.start, "crate::"),
            ("::", Some(_)) if !continues_path => edits.insert(token.range.start, "crate"),
            (".", _) if token.back(1) == ".." => edits.replace(token.range.clone(), "="),
            _ => {}
        }
    }
}
