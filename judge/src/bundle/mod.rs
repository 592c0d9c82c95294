//! Making one source file of a solution and the libraries that it uses.
//!
//! [`bundle`] is the only door. Behind it, each step hands plain data to the next:
//!
//! 1. [`flatten`] makes one text of each crate's files.
//! 2. [`prune`] finds the library items that the solution reaches.
//! 3. [`links`] finds the paths that must change, and refuses what the site lacks.
//! 4. [`render`] edits the texts, and [`assembly`] puts them in one file.

mod assembly;
mod flatten;
mod layout;
mod links;
mod minify;
mod package;
mod prune;
mod render;
mod stand_ins;
mod text;
mod tokens;

pub use assembly::{Bundle, SIGNATURE};
pub use package::{Package, Request, Treatment};
pub use text::Refusal;

use anyhow::Result;

use prune::index::SOLUTION;

use text::Text;

pub fn bundle(request: &Request) -> Result<Bundle> {
    let mut index = prune::index(request.packages, flatten_named(request)?)?;
    let reach = prune::reach::walk(&mut index);
    let links = links::find(&index, &reach, request.site)?;
    let layout = layout::Layout::new(&index, &reach);
    Ok(Bundle::new(&render::Renderer {
        index: &index,
        reach: &reach,
        links: &links,
        layout: &layout,
    }))
}

/// The text of each package. A library that no code names is not read, and stays empty.
fn flatten_named(request: &Request) -> Result<Vec<Text>> {
    let packages = request.packages;
    let mut texts: Vec<Option<Text>> = vec![None; packages.len()];
    let mut next = Some(SOLUTION);
    while let Some(id) = next {
        texts[id] = Some(flatten::flatten(request, id)?);
        let is_named = |name: &str| {
            texts
                .iter()
                .flatten()
                .any(|text| text.as_str().contains(name))
        };
        let mut dependencies = packages.iter().flat_map(|package| &package.dependencies);
        let wanted = dependencies.find(|&(name, &id)| {
            texts[id].is_none() && packages[id].treatment.is_inlined() && is_named(name)
        });
        next = wanted.map(|(_, &id)| id);
    }
    Ok(texts.into_iter().map(Option::unwrap_or_default).collect())
}
