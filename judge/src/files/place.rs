//! The only renames into the user's folders. Each is one step of the system's that cannot
//! replace what it did not mean to, so no check can be out of date by the time it counts.

use rustix::fs::{CWD, RenameFlags, renameat_with};
use rustix::io::Errno;
use std::fs;
use std::io::{self, ErrorKind};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use tempfile::TempPath;

/// One state of one file, which survives a rename but no edit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Version {
    inode: u64,
    length: u64,
    modified: (i64, i64),
}

impl Version {
    /// Take it before reading the file, so that an edit in between shows.
    pub fn of(path: &Path) -> io::Result<Self> {
        let file = path.symlink_metadata()?;
        Ok(Self {
            inode: file.ino(),
            length: file.len(),
            modified: (file.mtime(), file.mtime_nsec()),
        })
    }

    fn expect_at(self, path: &Path) -> io::Result<()> {
        match Self::of(path)? == self {
            true => Ok(()),
            false => Err(io::Error::new(
                ErrorKind::AlreadyExists,
                "it has just been changed",
            )),
        }
    }
}

/// Moves `from` to `to`, where nothing may be.
pub fn add(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_dir() {
        // A folder can replace nothing but an empty one.
        return fs::rename(from, to);
    }
    let mut file = TempPath::try_from_path(from)?;
    file.disable_cleanup(true);
    file.persist_noclobber(to).map_err(|failure| failure.error)
}

/// Makes `from` and `to` change places, if `to` is still the `version` that was seen.
pub fn exchange(from: &Path, to: &Path, version: Version) -> io::Result<()> {
    version.expect_at(to)?;
    swap(from, to)?;
    // An editor may have saved between those two steps.
    version
        .expect_at(from)
        .or_else(|error| swap(from, to).and(Err(error)))
}

/// Moves `from` to `to`, if it is still the `version` that was seen.
pub fn take_away(from: &Path, to: &Path, version: Version) -> io::Result<()> {
    version.expect_at(from)?;
    fs::rename(from, to)?;
    version
        .expect_at(to)
        .or_else(|error| add(to, from).and(Err(error)))
}

pub fn swap(one: &Path, other: &Path) -> io::Result<()> {
    match renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE) {
        // Network and Windows drives cannot do it in one step.
        Err(Errno::INVAL | Errno::NOSYS | Errno::NOTSUP) => {
            let mut aside = one.as_os_str().to_owned();
            aside.push(".aside");
            fs::rename(other, &aside)?;
            add(one, other).or_else(|error| add(aside.as_ref(), other).and(Err(error)))?;
            fs::rename(aside, one)
        }
        result => Ok(result?),
    }
}
