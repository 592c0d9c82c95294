//! A file that a command writes its result to.

use super::place::Version;
use super::staging::Staging;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

/// A path that holds nothing of the user's own.
pub struct Destination<'a> {
    path: PathBuf,
    what: &'a str,
    is_ours: Box<dyn Fn(&Path) -> bool + 'a>,
}

impl<'a> Destination<'a> {
    /// Accepts a new or empty file, or one that `is_ours` knows as `what` from an earlier run.
    /// It asks now, so that no work is wasted, and again when it writes.
    pub fn new(path: &Path, what: &'a str, is_ours: impl Fn(&Path) -> bool + 'a) -> Result<Self> {
        // Resolving a symbolic link keeps the link from being replaced.
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let destination = Self {
            path,
            what,
            is_ours: Box::new(is_ours),
        };
        destination.replaceable_version()?;
        let (folder, path) = (destination.folder(), &destination.path);
        ensure!(folder.is_dir(), "there is no folder {folder:?}");
        tempfile::tempfile_in(folder).with_context(|| format!("cannot write {path:?}"))?;
        Ok(destination)
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// None if there is no file.
    fn replaceable_version(&self) -> Result<Option<Version>> {
        let Self {
            path,
            what,
            is_ours,
        } = self;
        let version = Version::of(path).ok();
        let is_free =
            |file: std::fs::Metadata| file.is_file() && (file.len() == 0 || is_ours(path));
        ensure!(
            version.is_none() || path.symlink_metadata().is_ok_and(is_free),
            "{path:?} exists and is not {what}, so it is left alone: name another file"
        );
        Ok(version)
    }

    /// Replaces the file whole, or not at all.
    pub fn write(&self, text: &str) -> Result<()> {
        let mut staging = Staging::new(self.folder())?;
        let name = self.path.strip_prefix(self.folder())?;
        staging.write_file(name, self.replaceable_version()?, text.as_bytes())?;
        staging.commit()
    }
}

impl PartialEq for Destination<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path
    }
}
