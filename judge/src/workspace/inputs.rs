//! The files that a compiler has read, and whether they are still the same.

use crate::files::{inspect, user_folders};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use walkdir::{DirEntry, WalkDir};

/// A larger file is known by its time of change, which no program can set back.
const LARGEST_READ: u64 = 16 << 20;

/// The files in the first rule of `list`, a file for `make` as `gcc -MD`, rustc and Cargo write
/// it. Relative paths start at `folder`.
pub fn listed(list: &Path, folder: &Path) -> Option<Vec<PathBuf>> {
    let text = fs::read_to_string(list).ok()?.replace("\\\n", " ");
    let (_, needs) = text.lines().next()?.split_once(": ")?;
    let words = needs.replace("\\ ", "\0");
    let paths = words.split(' ').filter(|word| !word.is_empty());
    let path = |word: &str| {
        let word = word.replace('\0', " ");
        // Only gcc escapes these two.
        let unescaped = folder.join(word.replace("$$", "$").replace("\\#", "#"));
        Some(folder.join(word))
            .filter(|path| path.exists())
            .unwrap_or(unescaped)
    };
    Some(paths.map(path).collect())
}

/// What `files` hold, whatever their dates.
pub fn contents_key(files: &[PathBuf]) -> String {
    let content = |file: &PathBuf| match file.metadata() {
        Ok(large) if large.len() > LARGEST_READ => user_folders::key(inspect::stamp(&large)),
        _ => user_folders::key(fs::read(file).ok()),
    };
    user_folders::key(Vec::from_iter(files.iter().map(content)))
}

/// A time in the future, as from a file server's clock, is no change.
pub fn changed_since(file: &Path, start: SystemTime) -> bool {
    inspect::last_change(file).is_some_and(|time| start < time && time <= SystemTime::now())
}

/// Those at or below `folder`, apart from what Cargo has built there.
pub fn rust_files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(folder).follow_links(true).into_iter();
    let is_built = |entry: &DirEntry| entry.path().join("CACHEDIR.TAG").exists();
    let entries =
        entries.filter_entry(move |entry| !entry.file_type().is_dir() || !is_built(entry));
    let paths = entries.flatten().map(DirEntry::into_path);
    paths.filter(|path| path.extension() == Some("rs".as_ref()))
}
