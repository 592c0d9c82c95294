//! The judge's own folders in the user's home: its settings, and a cache of builds.

use anyhow::{Context, Result};
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const KEPT_UNUSED: Duration = Duration::from_secs(7 * 24 * 60 * 60);

/// As the XDG Base Directory Specification finds it, which ignores a relative path.
fn own_folder(variable: &str, in_home: &str) -> Option<PathBuf> {
    let given = std::env::var_os(variable).map(PathBuf::from);
    let base = given.filter(|path| path.is_absolute());
    Some(
        base.or_else(|| Some(std::env::home_dir()?.join(in_home)))?
            .join("judge"),
    )
}

pub fn settings_file(name: &str) -> Option<PathBuf> {
    Some(own_folder("XDG_CONFIG_HOME", ".config")?.join(name))
}

/// A folder in the cache, which exists from now on. The user may delete it at any time.
pub fn cache(name: &str) -> Result<PathBuf> {
    let advice = "set XDG_CACHE_HOME to a folder for builds";
    let folder = own_folder("XDG_CACHE_HOME", ".cache")
        .context(advice)?
        .join(name);
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {folder:?}: {advice}"))?;
    Ok(folder)
}

/// A name for the entry that `identity` decides.
pub fn key(identity: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    identity.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// Keeps `entry` from [`evict`] for another week.
pub fn mark_used(entry: &Path) {
    let _ = File::open(entry).and_then(|entry| entry.set_modified(SystemTime::now()));
}

/// Removes the entries of `folder` that have not been used for a week.
pub fn evict(folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let used = entry.metadata().and_then(|entry| entry.modified());
        if used.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > KEPT_UNUSED)) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
