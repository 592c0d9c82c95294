//! The files of a new workspace, the library among them, and their copies in the cache.

use crate::files::user_folders;
use crate::process::cleanup;
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};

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

/// The cache's folder of `files`. Other files give another folder, so no judge rewrites what
/// another is building.
pub fn shelve(files: &[(&str, &[u8])]) -> Result<PathBuf> {
    let shelf = user_folders::cache("rust/packages")?;
    let folder = shelf.join(user_folders::key(files));
    if !folder.exists() {
        user_folders::evict(&shelf);
        let scratch = cleanup::scratch_folder_in(&shelf)?;
        for (path, content) in files {
            let file = scratch.path().join(path);
            fs::create_dir_all(file.with_file_name(""))?;
            fs::write(file, content)?;
        }
        // This fails only if another judge has just written the same.
        let _ = fs::rename(scratch.path(), &folder);
    }
    user_folders::mark_used(&folder);
    Ok(folder)
}
