//! A view of a folder in which the folders above it are empty.

use crate::process::cleanup;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

pub struct Mirror {
    /// It stands for `/`. Removing it follows no link.
    pub root: TempDir,
    /// A link to the folder, at the same path below `root`.
    pub folder: PathBuf,
}

impl Mirror {
    /// `original` is an absolute path with no `..` in it.
    pub fn of(original: &Path) -> Result<Self> {
        let root = cleanup::scratch_folder()?;
        let folder = root.path().join(original.strip_prefix("/")?);
        std::fs::create_dir_all(folder.parent().context("it has no parent")?)?;
        std::os::unix::fs::symlink(original, &folder)?;
        Ok(Self { root, folder })
    }
}
