//! Making library code short without changing what it means.

mod locals;
mod names;
mod pack;
mod spaces;
mod survey;
mod symbols;

use super::tokens;
use std::collections::BTreeSet;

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
    libraries: &[String],
    solution: &str,
    how: Minify,
    own: &BTreeSet<&str>,
) -> syn::Result<Vec<String>> {
    let all = tokens::lex(&format!("{solution}\n{}", libraries.concat()))?;
    let style = spaces::Style {
        keeps_lines: how == Minify::Spaces,
        keeps_macros: spaces::shows_arguments(&all),
        keeps_variables: how == Minify::Spaces,
    };
    let mut libraries = libraries.to_vec();
    if how >= Minify::Names {
        let constants = names::constants(&all);
        for code in &mut libraries {
            *code = locals::shorten(code, constants.clone())?;
        }
        libraries = symbols::shorten(&libraries, solution, own)?;
    }
    for code in &mut libraries {
        *code = spaces::squeeze(code, style)?;
        if how == Minify::Packed && !style.keeps_macros {
            let style = spaces::Style {
                keeps_variables: true,
                ..style
            };
            let packed = spaces::squeeze(&pack::pack(code)?, style)?;
            if packed.len() < code.len() {
                *code = packed;
            }
        }
    }
    Ok(libraries)
}
