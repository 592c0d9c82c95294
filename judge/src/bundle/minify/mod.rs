//! Making library code short without changing what it means.

mod names;
mod pack;
mod spaces;
mod survey;
mod symbols;

use super::lexer::lex;
use super::text::Text;
use anyhow::Result;
use std::collections::HashSet;

/// How far to go. Each step includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Minify {
    /// Comments and spaces go, but not the ends of statements' lines.
    Spaces,
    /// Names are shortened.
    Names,
    /// What is repeated is abbreviated by a macro.
    Packed,
}

/// Each of `libraries` is a module. `own` are the names of the members that may be renamed.
pub fn minify(
    libraries: &[Text],
    solution: &Text,
    how: Minify,
    own: &HashSet<&str>,
) -> Result<Vec<Text>> {
    let files = libraries
        .iter()
        .chain([solution])
        .map(lex)
        .collect::<Result<Vec<_>>>()?;
    let style = spaces::Style {
        keeps_lines: how == Minify::Spaces,
        keeps_macros: files.iter().any(|tokens| spaces::shows_arguments(tokens)),
    };
    let mut libraries = match how {
        Minify::Spaces => libraries.to_vec(),
        _ => symbols::shorten(libraries, &files, own),
    };
    for code in &mut libraries {
        *code = spaces::squeeze(code, style)?;
        if how == Minify::Packed && !style.keeps_macros {
            let packed = spaces::squeeze(&pack::pack(code)?, style)?;
            if packed.as_str().len() < code.as_str().len() {
                *code = packed;
            }
        }
    }
    Ok(libraries)
}
