//! proconio's attributes, which become invocations of its stand-in's macros.

use super::package::Package;
use super::prune::index::Crate;
use super::prune::path::Path;
use super::syntax;
use super::text::Edits;
use super::tokens::{self, Attribute, Cursor, Token, is_among};

/// The versions whose `#[fastout]` redirects only the calls that it finds in the function's syntax.
/// Later ones shadow the macros.
const REWRITING: &str = "0.1.6 0.1.8 0.1.9";

/// If `path` is an attribute in `krate`, has the macro `name` of `package` do its work.
pub fn expand(krate: &Crate, path: &Path, name: &str, package: &Package, edits: &mut Edits) {
    let brackets = tokens::around(&krate.tokens, path.head.start).filter(|it| it.back(1) == "#");
    let Some(start) = brackets
        .last()
        .map(|it| Cursor::new(it.siblings, it.at - 1))
    else {
        return;
    };
    let Some(attribute) = Attribute::opening(start.rest()) else {
        return;
    };
    let item = syntax::statement(start.rest());
    let body = &item[item.len() - 1];
    // It is spelled as in the attribute, so that its import stays in use.
    let path = edits
        .apply_to(path.head.start..path.end)
        .as_str()
        .to_owned();
    if name != "fastout" {
        let first = start.attributes().last().unwrap_or(&item[0]);
        edits.insert(first.range.start, format!("{path}! {{\n"));
        edits.replace(attribute.range, "");
        return edits.insert(body.range.end, "\n}");
    }

    let predicate = tokens::list(attribute.arguments())
        .next()
        .map(|it| &krate.text.as_str()[tokens::extent(it)]);
    let when = predicate.map_or(String::new(), |it| format!("#[cfg({it})] "));
    let rewrites = is_among(&package.environment["CARGO_PKG_VERSION"], REWRITING);
    let prefix = if rewrites { "fast_" } else { "" };
    let mut opening = format!("\n    {when}#[allow(unused_mut)] let mut __out = {path}!();");
    // The macros cannot come out of `fastout!` itself: an expansion may not shadow the prelude.
    for name in ["print", "println"] {
        opening += &format!(
            "\n    {when}#[allow(unused_macros)] macro_rules! {prefix}{name} {{ ($($t:tt)*) => {{ {path}!({name} __out $($t)*) }} }}"
        );
        // Where the condition fails, the new names print as the old ones do.
        if let Some(predicate) = predicate.filter(|_| rewrites) {
            opening += &format!(
                "\n    #[cfg(not({predicate}))] #[allow(unused_imports)] use ::std::{name} as fast_{name};"
            );
        }
    }
    let inner = (Attribute::leading(&body.inner).0.into_iter()).rfind(|it| it.is_inner);
    edits.insert(
        inner.map_or(body.range.start + 1, |it| it.range.end),
        opening,
    );
    edits.remove(attribute.range);
    if rewrites {
        rewrite_prints(&body.inner, edits);
    }
}

/// Those versions look into no arm, macro or inner item.
fn rewrite_prints(body: &[Token], edits: &mut Edits) {
    let mut skips_block = false;
    for token in tokens::each(body) {
        if token.is_among("print println") && token.ahead(1) == "!" && token.ahead(2) != "{" {
            let path = ["::", "std", "::"].iter().zip(1..);
            let length = path
                .take_while(|&(word, steps)| token.back(steps) == *word)
                .count();
            let call = tokens::extent(&body[token.at - length..=token.at]);
            edits.replace(call, format!("fast_{}", token.text));
        } else if token.is_among("impl macro_rules match mod trait")
            || (token.is("fn") && token.ahead(1) != "(")
        {
            skips_block = true;
        } else if token.is("{") && skips_block {
            skips_block = false;
        } else if !token.is_arguments() {
            rewrite_prints(&token.inner, edits);
        }
    }
}
