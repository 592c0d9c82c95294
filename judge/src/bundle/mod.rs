//! Making one source file of a solution and the libraries that it uses.
//!
//! [`bundle`] is the only door. Behind it, each step hands plain data to the next:
//!
//! 1. [`sources`] has [`flatten`] make one text of each crate's files, as they are needed.
//! 2. [`prune`] finds the library items that the solution reaches, less what [`unused`] rules out.
//! 3. [`faults`] refuses what cannot be inlined, and [`links`] finds the paths that must change.
//! 4. [`render`] edits the texts, and [`assembly`] puts them in one file.

mod assembly;
mod depth;
mod faults;
mod flatten;
mod lacks;
mod layout;
mod links;
mod minify;
mod notice;
mod package;
mod privacy;
mod prune;
mod render;
mod sources;
mod stand_ins;
mod text;
mod tokens;
mod unused;

pub use assembly::{Bundle, SIGNATURE};
pub use minify::Minify;
pub use package::{Package, Request, Treatment};
pub use text::Refusal;

use anyhow::Result;

pub fn bundle(request: &Request) -> Result<Bundle> {
    depth::with_room(|| {
        let mut sources = sources::Sources::new(request)?;
        let (index, reach) = unused::follow_without(&mut sources, request)?;
        faults::check(&index, &reach, request.site)?;
        Ok(Bundle::new(&index, &reach))
    })
}
