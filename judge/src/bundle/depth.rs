//! Room for deeply nested code, whose syntax is parsed and walked by recursion.

use anyhow::{Context, Result};
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};

/// Only the part that is used takes memory.
const STACK_BYTES: usize = 512 << 20;
/// The most tokens that may be open at once: those of an expression and of all around it.
const MOST_OPEN_TOKENS: usize = 100_000;
/// A bracket takes as much stack as this many other tokens.
const BRACKET_WEIGHT: usize = 10;

pub const TOO_DEEP: &str =
    "this is too long or too deeply nested to bundle. Split it into statements";

pub fn with_room<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        let thread = thread
            .spawn_scoped(scope, work)
            .context("cannot start the bundler")?;
        thread
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// The first token that lies too deep for that room.
pub fn too_deep(stream: TokenStream) -> Option<Span> {
    // For each open bracket: what is left in it, the depth outside, the depth reached, and whether
    // a block has just ended.
    let mut open = vec![(stream.into_iter(), 0, 0, false)];
    while let Some((rest, outside, depth, is_after_block)) = open.last_mut() {
        let Some(tree) = rest.next() else {
            open.pop();
            continue;
        };
        let begins_anew = match &tree {
            TokenTree::Punct(mark) => matches!(mark.as_char(), ';' | ',' | '#'),
            TokenTree::Ident(word) => *is_after_block && word != "else",
            _ => false,
        };
        *depth = if begins_anew { *outside } else { *depth + 1 };
        if *depth > MOST_OPEN_TOKENS {
            return Some(tree.span());
        }
        *is_after_block = false;
        if let TokenTree::Group(group) = tree {
            let inside = *depth + BRACKET_WEIGHT;
            *is_after_block = group.delimiter() == Delimiter::Brace;
            open.push((group.stream().into_iter(), inside, inside, false));
        }
    }
    None
}
