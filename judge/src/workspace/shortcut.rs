//! Building a workspace's binary without the library code that it does not use.
//!
//! Cargo builds every library that a package lists, whole. So the binary is built in a
//! [slim](super::slim) package instead, which lists no library that the binary does not name, and
//! turns off the default features for which it has none of the words in the library's manifest.

use super::mentions::Mentions;
use super::problem::Binary;
use super::root::Workspace;
use super::slim::Slim;
use anyhow::Result;
use cargo_metadata::{Dependency, Package};
use std::path::PathBuf;

pub struct Shortcut {
    /// Of the slim package.
    pub folder: PathBuf,
    left_out: Vec<String>,
}

impl Shortcut {
    /// None if the binary needs all that its package has.
    pub fn find(workspace: &Workspace, binary: &Binary) -> Result<Option<Self>> {
        let Some((package, target)) = workspace.target_of(binary) else {
            return Ok(None);
        };
        let is_library = |dependency: &Dependency| dependency.path.is_some();
        let has_more = package
            .targets
            .iter()
            .any(|target| target.is_lib() || target.is_custom_build());
        if has_more || !package.dependencies.iter().any(is_library) {
            return Ok(None);
        }
        let (mut package, mentions, mut left_out) =
            (package.clone(), Mentions::of(&binary.source), Vec::new());
        for library in package
            .dependencies
            .iter_mut()
            .filter(|dependency| is_library(dependency))
        {
            let name = library.rename.as_ref().unwrap_or(&library.name);
            let packages = &workspace.metadata.packages;
            let own = packages.iter().find(|package| package.name == library.name);
            match own {
                _ if !mentions.names_crate(name) => left_out.push(name.replace('-', "_")),
                Some(own) if needs_no_default_feature(own, &mentions) => {
                    library.uses_default_features = false
                }
                _ => return Ok(None),
            }
        }
        if !workspace.root.join("Cargo.lock").exists() {
            // This settles the versions, and later builds need no network.
            let _ = workspace.cargo().arg("fetch").output();
        }
        let slim = Slim::of(&workspace.metadata, &package, target, |dependency| {
            !is_library(dependency)
        })?;
        let folder = slim.write(
            workspace
                .metadata
                .target_directory
                .join("packages")
                .as_ref(),
        )?;
        Ok(Some(Self { folder, left_out }))
    }

    /// Whether the compiler's `errors` may be the shortcut's, so that only the whole build can tell.
    pub fn may_have_caused(&self, errors: &str) -> bool {
        let names_one = self
            .left_out
            .iter()
            .any(|name| errors.contains(&format!("`{name}`")));
        names_one || errors.contains("configured out") || errors.contains("CARGO_")
    }
}

fn needs_no_default_feature(library: &Package, mentions: &Mentions) -> bool {
    let is_unused = |feature: &String| {
        let words = library.metadata["judge"]["features"][feature].as_array();
        words.is_some_and(|words| {
            !words
                .iter()
                .flat_map(|word| word.as_str())
                .any(|word| mentions.has_word(word))
        })
    };
    (library.features.get("default")).is_some_and(|features| features.iter().all(is_unused))
}
