//! Writing a bundle to a file: all of it or nothing, and never over the user's own work.

use crate::bundle::SIGNATURE;
use crate::files::destination::Destination;
use crate::files::saved_text;
use crate::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

/// No site takes a larger file, so such a file need not be read to be refused.
const LARGEST_BUNDLE: u64 = 64 << 20;

/// `sources` are the files and folders that hold the user's code.
pub fn write(path: &Path, text: &str, sources: &[PathBuf]) -> Result<()> {
    // A device or a pipe, such as /dev/null, holds nothing to lose.
    if path
        .metadata()
        .is_ok_and(|existing| !existing.is_file() && !existing.is_dir())
    {
        return std::fs::write(path, text).with_context(|| format!("cannot write {path:?}"));
    }
    let folder = std::path::absolute(path)?
        .with_file_name("")
        .canonicalize()
        .unwrap_or_default();
    let file = (path.canonicalize()).unwrap_or(folder.join(path.file_name().unwrap_or_default()));
    let mut sources = sources
        .iter()
        .filter_map(|source| source.canonicalize().ok());
    ensure!(
        !sources.any(|source| file.starts_with(source)),
        "{path:?} is among the sources or the cases, so it is left alone: name another file"
    );
    let is_ours = |path: &Path| is_replaceable(path).unwrap_or(false);
    Destination::new(path, "an earlier bundle", is_ours)?.write(text)
}

/// The crates' source folders, their root files that have none, and the cases.
pub fn sources_of(workspace: &Workspace) -> Vec<PathBuf> {
    let mut sources = vec![workspace.root.join("testcases")];
    for package in &workspace.metadata.packages {
        for target in &package.targets {
            let package = package.manifest_path.with_file_name("");
            let is_inside =
                |folder: &_| *folder != package && Path::new(folder).starts_with(&package);
            let folder = Some(target.src_path.with_file_name("")).filter(is_inside);
            sources.push(folder.unwrap_or(target.src_path.clone()));
        }
    }
    sources
}

/// An earlier bundle is, and so is a blank file.
fn is_replaceable(file: &Path) -> Result<bool> {
    let content = saved_text::read(file, LARGEST_BUNDLE)?;
    let last_line = content.trim_end().lines().next_back();
    Ok(last_line.is_none_or(|line| line.starts_with(SIGNATURE)))
}
