//! The few changes of spelling that let someone else's older crate compile in a newer edition.

use super::file::File;
use crate::bundle::tokens::{self, Kind, is_among, text_at};

/// What a path may begin with in any edition.
const ROOTS: &str = "$crate crate self super std core";
/// Keywords after which `::` begins a path.
const OPENERS: &str = "as dyn else for if impl in match mut return use where";

impl File<'_> {
    pub(super) fn modernise(&mut self) {
        let edition = self.context.package.edition;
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
                "gen" if edition < 2024 && !is_raw => self.edits.insert(token.range.start, "r#"),
                _ if edition > 2015 => {}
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
