//! The files of a new workspace, the library among them.

use std::fs;
use std::path::Path;

/// The path and the content of each file of a new workspace. See `build.rs`.
pub const ASSETS: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/assets.rs"));

/// Whether the library in the workspace at `root` is the one that this judge writes.
pub fn is_as_shipped(root: &Path) -> bool {
    let mut sources = ASSETS
        .iter()
        .filter(|asset| asset.0.starts_with("shared/src/"));
    sources.all(|(path, content)| fs::read(root.join(path)).is_ok_and(|own| own == *content))
}
