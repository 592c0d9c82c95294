//! Making one source file of a solution and the libraries that it uses.
//!
//! The steps, each handing plain data to the next:
//!
//! 1. [`packages`] asks Cargo for the crates and their features.
//! 2. [`flatten`] makes one text of each crate's files.
//! 3. [`prune`] finds the library items that the solution reaches.
//! 4. [`links`] finds the paths that must change, and refuses what the site lacks.
//! 5. [`render`] edits the texts, and [`assembly`] puts them in one file.

mod assembly;
mod flatten;
mod layout;
mod links;
mod minify;
pub mod packages;
mod prune;
mod render;
mod stand_ins;
mod text;
mod tokens;

pub use assembly::{Bundle, SIGNATURE};

use anyhow::Result;
use packages::Package;
use prune::index::{Index, SOLUTION};
use std::path::Path;
use text::Text;

/// Why a solution cannot be bundled, where the fault lies in its code and not in the judge.
#[derive(Debug)]
pub struct Refusal(pub String);

impl std::fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Refusal {}

/// Bundles the first of `packages` for the site named `site`. Messages name files relative to
/// `workspace`.
pub fn bundle(packages: &[Package], site: &str, workspace: &Path) -> Result<Bundle> {
    let mut index = Index::new(packages, flatten_named(packages, workspace)?)?;
    let reach = prune::reach::walk(&mut index);
    let links = links::find(&index, &reach, site)?;
    let layout = layout::Layout::new(&index, &reach);
    Ok(Bundle::new(&render::Renderer {
        index: &index,
        reach: &reach,
        links: &links,
        layout: &layout,
    }))
}

/// The text of each package. A library that no code names is not read, and stays empty.
fn flatten_named(packages: &[Package], workspace: &Path) -> Result<Vec<Text>> {
    let mut texts: Vec<Option<Text>> = vec![None; packages.len()];
    let mut next = Some(SOLUTION);
    while let Some(id) = next {
        texts[id] = Some(flatten::flatten(&packages[id], id == SOLUTION, workspace)?);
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
