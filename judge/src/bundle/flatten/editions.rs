//! The old spellings that must change before a crate can be read and its paths followed.

use super::file::File;
use crate::bundle::text::{Edits, Text};
use crate::bundle::tokens::{self, Kind, is_among, text_at};

/// What a path may begin with in any edition.
const ROOTS: &str = "$crate crate self super std core";
/// Keywords after which `::` begins a path.
const OPENERS: &str = "as dyn else for if impl in match mut return use where";

/// The parser does not take `Box<Fn()>`.
pub fn with_dyn(text: &Text) -> Text {
    let mut edits = Edits::new(text);
    let all = tokens::lex(text.as_str()).unwrap_or_default();
    tokens::walk(&all, &mut |tokens, at| {
        let before = text_at(tokens, at.wrapping_sub(1));
        if is_among(&tokens[at].text, "Fn FnMut FnOnce")
            && text_at(tokens, at + 1) == "("
            && (is_among(before, "< & mut") || before.starts_with('\''))
        {
            edits.insert(tokens[at].range.start, "dyn ");
        }
    });
    edits.apply()
}

impl File<'_> {
    /// Makes a file of edition 2015 one of 2018.
    pub(super) fn modernise(&mut self) {
        tokens::walk(self.tokens, &mut |tokens, at| {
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
                _ => before.is(">") && !matches!(text_at(tokens, at.wrapping_sub(2)), "-" | "="),
            });
            match token.text.as_str() {
                "try" | "async" if !is_raw => self.edits.insert(token.range.start, "r#"),
                // In 2015 these paths begin at the crate's root.
                "use" if !is_rooted() => self.edits.insert(tokens[at + 1].range.start, "crate::"),
                "::" if !continues_path && !is_rooted() => {
                    self.edits.insert(token.range.start, "crate")
                }
                "." if before.is_some_and(|before| before.is("..")) => {
                    self.edits.replace(token.range.clone(), "=")
                }
                _ => {}
            }
        });
    }
}
