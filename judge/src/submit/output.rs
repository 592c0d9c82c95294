//! Writing a bundle to a file: all of it or nothing, and never over the user's own work.

use crate::bundle::SIGNATURE;
use crate::files::destination::Destination;
use crate::files::saved_text;
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use std::path::Path;

/// No site takes a larger file, so such a file need not be read to be refused.
const LARGEST_BUNDLE: u64 = 64 << 20;

pub fn write(path: &Path, text: &str, workspace: &Workspace) -> Result<()> {
    // A device or a pipe, such as /dev/null, holds nothing to lose.
    if path
        .metadata()
        .is_ok_and(|existing| !existing.is_file() && !existing.is_dir())
    {
        return std::fs::write(path, text).with_context(|| format!("cannot write {path:?}"));
    }
    let is_ours = |path: &Path| is_replaceable(path, workspace).unwrap_or(false);
    Destination::new(path, "an earlier bundle", is_ours)?.write(text)
}

/// An earlier bundle is, and so is a blank file, unless it is part of a crate.
fn is_replaceable(file: &Path, workspace: &Workspace) -> Result<bool> {
    let file = &file.canonicalize()?;
    let lies_in = |folder: &Path| {
        folder
            .canonicalize()
            .is_ok_and(|folder| file.starts_with(folder))
    };
    let targets = workspace
        .metadata
        .packages
        .iter()
        .flat_map(|package| package.targets.iter().map(move |target| (package, target)));

    for (package, target) in targets {
        let package_folder = package.manifest_path.as_std_path().parent();
        let source_folder = target
            .src_path
            .as_std_path()
            .parent()
            .filter(|&folder| Some(folder) != package_folder);
        if lies_in(target.src_path.as_std_path()) || source_folder.is_some_and(lies_in) {
            return Ok(false);
        }
    }
    let content = saved_text::read(file, LARGEST_BUNDLE)?;
    let last_line = content.trim_end().lines().next_back();
    Ok(
        last_line.map_or(!lies_in(&workspace.root.join("testcases")), |line| {
            line.starts_with(SIGNATURE)
        }),
    )
}
