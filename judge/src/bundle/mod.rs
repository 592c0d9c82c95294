//! Making one source file of a solution and the libraries that it uses.
//!
//! [`inline_headers`] does it for C and C++, and [`bundle`] for Rust. Behind that, each step hands plain data to the next:
//!
//! 1. [`sources`] has [`flatten`] make one text of each crate's files, as they are needed.
//! 2. [`prune`] finds the library items that the solution may reach, going by names.
//! 3. [`probe`] shows those to the compiler, and [`prune`] keeps what it says is called.
//! 4. [`faults`] refuses what cannot be inlined. [`editions`], [`callers`] and [`links`] find what
//!    must change for it to mean the same, and [`rehearsal`] checks what the lints cannot.
//! 5. [`render`] edits the texts, [`assembly`] puts them in one file, and [`fit`] makes it fit.
//!
//! Every step reads the [`tokens`] that [`lexer`] makes, and [`syntax`] says where things end.

mod assembly;
mod attributes;
mod callers;
mod directives;
mod editions;
mod faults;
mod fit;
mod flatten;
mod headers;
mod layout;
mod lexer;
mod links;
mod minify;
mod notice;
mod package;
mod probe;
mod prune;
mod rehearsal;
mod render;
mod sources;
mod stand_ins;
mod syntax;
mod text;
mod tokens;
mod traces;

pub use assembly::SIGNATURE;
pub use fit::{Bundle, Excess};
pub use headers::inline_headers;
pub use minify::Minify;
pub use package::{Checked, Minifying, Package, Request, Treatment, Unit};
pub use text::Refusal;

use anyhow::{Context, Result};

/// Room to walk deeply nested code by recursion. Only the part that is used takes memory.
const STACK_BYTES: usize = 256 << 20;

pub fn bundle(request: &Request) -> Result<Bundle> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        let thread = thread.spawn_scoped(scope, || {
            let (index, findings) = sources::study(request)?;
            fit::bundle(request, &index, findings)
        });
        let outcome = thread.context("cannot start the bundler")?.join();
        outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
