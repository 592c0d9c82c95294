//! A temporary folder of links to a package's files, with nothing in the folders above it.

use super::user_folders;
use crate::process::cleanup;
use anyhow::Result;
use std::fs;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// Every mirror's path has this in it, and no other path does.
const MARK: &str = "mirrored-by-judge";

pub struct Mirror {
    /// Removing it follows no link.
    scratch: TempDir,
    pub original: PathBuf,
    /// It stands for `original`, at the same path below [`Self::root`].
    pub folder: PathBuf,
}

impl Mirror {
    /// Of the absolute path `original`, with links to all in its folder `package` but the manifest
    /// and the lock file.
    pub fn of_files(original: &Path, package: &Path) -> Result<Self> {
        let scratch = cleanup::scratch_folder()?;
        let folder = scratch.path().join(MARK).join(original.strip_prefix("/")?);
        fs::create_dir_all(folder.join(package))?;
        for entry in original.join(package).read_dir()? {
            let (name, target) = entry.map(|entry| (entry.file_name(), entry.path()))?;
            if name != "Cargo.toml" && name != "Cargo.lock" {
                std::os::unix::fs::symlink(target, folder.join(package).join(name))?;
            }
        }
        Ok(Self {
            scratch,
            original: original.to_owned(),
            folder,
        })
    }

    /// A path to [`Self::folder`] that is the same whenever `identity` is. It leads here until
    /// another mirror takes it.
    pub fn lasting_path(&self, identity: impl Hash) -> Result<PathBuf> {
        let name = format!("{MARK}-{}", user_folders::key(identity));
        let link = user_folders::cache("rust/views")?.join(name);
        let _ = fs::remove_file(&link);
        std::os::unix::fs::symlink(&self.folder, &link)?;
        Ok(link)
    }

    /// What stands for `/`.
    pub fn root(&self) -> PathBuf {
        self.scratch.path().join(MARK)
    }

    /// Whether `text` holds a path in this mirror or in any other.
    pub fn is_named_in(text: &[u8]) -> bool {
        memchr::memmem::find(text, MARK.as_bytes()).is_some()
    }
}
