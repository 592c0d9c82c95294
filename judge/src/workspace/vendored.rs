//! The files of a new workspace, the library among them.

use std::fs;
use std::path::Path;

/// The path and the content of each file of a new workspace. See `build.rs`.
pub const ASSETS: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/assets.rs"));
pub const LIBRARY: &str = "shared";

/// Whether the library in `folder` is the one that this judge writes.
pub fn is_as_shipped(folder: &Path) -> bool {
    let mut sources = ASSETS
        .iter()
        .filter_map(|(path, content)| Some((path.strip_prefix("shared/src/")?, *content)));
    sources.all(|(path, content)| {
        fs::read(folder.join("src").join(path)).is_ok_and(|own| own == content)
    })
}
