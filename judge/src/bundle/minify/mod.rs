//! Making library code short without changing what it means.

mod items;
mod locals;
mod names;
mod spaces;

use super::tokens;
use std::collections::BTreeSet;

/// How far to go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Minify {
    /// Comments and spaces go, but not the ends of statements' lines.
    Spaces,
    /// Names are shortened too.
    Names,
}

/// `source` is one library's module, and `rest` is all the other code of the bundle.
pub fn minify(
    source: &str,
    rest: &str,
    how: Minify,
    members: &BTreeSet<&str>,
) -> syn::Result<String> {
    let (own, rest) = (tokens::lex(source)?, tokens::lex(rest)?);
    let style = spaces::Style {
        keeps_lines: how == Minify::Spaces,
        keeps_macros: spaces::shows_arguments(&own) || spaces::shows_arguments(&rest),
    };
    if how == Minify::Spaces {
        return spaces::squeeze(source, style);
    }
    let constants = &names::constants(&own) | &names::constants(&rest);
    let source = locals::shorten(source, constants)?;
    spaces::squeeze(
        &items::shorten(&source, &names::words(&rest), members)?,
        style,
    )
}
