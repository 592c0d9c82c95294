//! A file that a command writes its result to.

use anyhow::{Context, Result, ensure};
use std::fs::Permissions;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

/// A path that holds nothing of the user's own.
#[derive(PartialEq, Eq)]
pub struct Destination(PathBuf);

impl Destination {
    /// Accepts a new or empty file, or one that `is_ours` knows as `what` from an earlier run.
    pub fn new(path: &Path, what: &str, is_ours: impl FnOnce(&Path) -> bool) -> Result<Self> {
        if let Ok(existing) = path.metadata() {
            ensure!(
                existing.is_file() && (existing.len() == 0 || is_ours(path)),
                "{path:?} exists and is not {what}, so it is left alone: name another file"
            );
        }
        // Resolving a symbolic link keeps the link from being replaced.
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let destination = Self(path);
        ensure!(
            destination.folder().is_dir(),
            "there is no folder {:?}",
            destination.folder()
        );
        tempfile::tempfile_in(destination.folder())
            .with_context(|| format!("cannot write {:?}", destination.0))?;
        Ok(destination)
    }

    fn folder(&self) -> &Path {
        self.0.parent().unwrap_or(&self.0)
    }

    /// Replaces the file whole, or not at all.
    pub fn write(&self, text: &str) -> Result<()> {
        let write = || -> Result<()> {
            let mut builder = tempfile::Builder::new();
            let mut file = builder
                .permissions(Permissions::from_mode(0o666))
                .tempfile_in(self.folder())?;
            file.write_all(text.as_bytes())?;
            file.persist(&self.0)?;
            Ok(())
        };
        write().with_context(|| format!("cannot write {:?}", self.0))
    }
}
