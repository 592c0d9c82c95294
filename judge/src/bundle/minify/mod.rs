//! Making library code short without changing what it means.

mod items;
mod locals;
mod names;
mod spaces;

use super::tokens;

/// `source` is one library's module, and `rest` is all the other code of the bundle.
pub fn minify(source: &str, rest: &str) -> syn::Result<String> {
    let outside = names::words(&tokens::lex(rest)?);
    spaces::squeeze(&items::shorten(&locals::shorten(source)?, &outside)?)
}
