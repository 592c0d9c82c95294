//! Threads with room for deeply nested code, whose syntax is parsed and walked by recursion.

use anyhow::{Context, Result};
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Only the part that is used takes memory.
const STACK_BYTES: usize = 512 << 20;
const MOST_THREADS: usize = 4;
/// The most tokens that may be open at once: those of an expression and of all around it.
const MOST_OPEN_TOKENS: usize = 100_000;
/// A bracket takes as much stack as this many other tokens.
const BRACKET_WEIGHT: usize = 10;

pub const TOO_DEEP: &str =
    "this is too long or too deeply nested to bundle. Split it into statements";

/// Does `work` on each of `items`, in a few threads that have the room.
pub fn in_parallel<I: Sync, T: Send>(
    items: &[I],
    work: impl Fn(&I) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let (next, results) = (AtomicUsize::new(0), Mutex::new(BTreeMap::new()));
    let take_turns = || {
        while let at = next.fetch_add(1, Relaxed)
            && at < items.len()
        {
            let result = work(&items[at]);
            results
                .lock()
                .expect("no thread fails while it holds them")
                .insert(at, result);
        }
    };
    std::thread::scope(|scope| {
        (0..threads().min(items.len())).try_for_each(|_| {
            let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
            thread.spawn_scoped(scope, take_turns).map(drop)
        })
    })
    .context("cannot start the bundler")?;
    results
        .into_inner()
        .expect("they have all ended")
        .into_values()
        .collect()
}

/// How many parts of one job are worth doing at once.
pub fn threads() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST_THREADS))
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
