//! Looking at a file without reading it into memory.

use crate::sort;
use anyhow::{Context, Result};
use std::fs::{File, Metadata};
use std::io::{self, BufRead, BufReader, Read};
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// A file's length and the time of its last change, which no editor can set back.
pub type Stamp = (u64, i64, i64);

pub fn stamp(file: &Metadata) -> Stamp {
    (file.len(), file.ctime(), file.ctime_nsec())
}

/// Whether someone other than this user and root owns `path`, or the link that it is.
pub fn is_another_users(path: &Path) -> bool {
    let files = [path.symlink_metadata(), path.metadata()]
        .into_iter()
        .flatten();
    files
        .map(|file| file.uid())
        .any(|owner| owner != 0 && owner != crate::process::user_id())
}

/// When `file` was last written or moved.
pub fn last_change(file: &Path) -> Option<SystemTime> {
    let (_, seconds, nanoseconds) = stamp(&file.metadata().ok()?);
    let since = Duration::new(seconds.try_into().ok()?, nanoseconds.try_into().ok()?);
    SystemTime::UNIX_EPOCH.checked_add(since)
}

/// At most the first `length` bytes. A file that cannot be read is empty.
pub fn start_of(path: &Path, length: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(length).read_to_end(&mut bytes));
    bytes
}

/// [`start_of`] as text, in whatever encoding the file is.
pub fn text(path: &Path, length: u64) -> String {
    String::from_utf8_lossy(&start_of(path, length)).into_owned()
}

/// The paths in `folder`, in order. A folder that cannot be read is empty.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    sort::ascending(&mut paths);
    paths
}

pub fn read_range(file: &File, start: u64, end: u64) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; (end - start) as usize];
    file.read_exact_at(&mut bytes, start).map(|()| bytes)
}

pub fn have_same_bytes(first: &Path, second: &Path) -> Result<bool> {
    let compare = || -> io::Result<bool> {
        let (mut first, mut second) = (
            BufReader::new(File::open(first)?),
            BufReader::new(File::open(second)?),
        );
        loop {
            let (left, right) = (first.fill_buf()?, second.fill_buf()?);
            let common = left.len().min(right.len());
            if common == 0 || left[..common] != right[..common] {
                return Ok(left.is_empty() && right.is_empty());
            }
            first.consume(common);
            second.consume(common);
        }
    };
    compare().with_context(|| format!("cannot compare {first:?} with {second:?}"))
}
