//! The judge's own folders in the user's home: its settings, and a cache of builds.

use super::turn;
use crate::sort;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use walkdir::{DirEntry, WalkDir};

const KEPT_UNUSED: Duration = Duration::from_secs(7 * 24 * 60 * 60);
/// Crates take minutes to build again, and contests come once a week.
const CRATES_KEPT_UNUSED: Duration = Duration::from_secs(30 * 24 * 60 * 60);
/// What has been used this recently may still be running.
const IN_USE: Duration = Duration::from_secs(10 * 60);
/// The bytes that the entries of one folder may take, and that Cargo's builds may.
const LARGEST_FOLDER: u64 = 512 << 20;
const LARGEST_CRATES: u64 = 2 << 30;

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
    let root = own_folder("XDG_CACHE_HOME", ".cache").context(advice)?;
    let folder = root.join(name);
    let make = || {
        fs::create_dir_all(&root)?;
        // It holds copies of sources and outputs, which may be private.
        if root.metadata()?.permissions().mode() & 0o077 != 0 {
            fs::set_permissions(&root, PermissionsExt::from_mode(0o700))?;
        }
        fs::create_dir_all(&folder)
    };
    make().with_context(|| format!("cannot make {folder:?}: {advice}"))?;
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

/// Removes the entries of `folder` that have not been used for a week, and then the least recently
/// used until the rest are within the bound.
pub fn evict(folder: &Path) {
    evict_down_to(folder, LARGEST_FOLDER);
}

fn evict_down_to(folder: &Path, bound: u64) {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut entries = Vec::from_iter(entries.map(|entry| (age(&entry.path()), entry.path())));
    sort::ascending(&mut entries);
    let mut total = 0;
    for (age, entry) in entries {
        total += size(&entry);
        if age > KEPT_UNUSED || (total > bound && age > IN_USE) {
            let _ = fs::remove_dir_all(&entry).or_else(|_| fs::remove_file(&entry));
        }
    }
}

/// Evicts beside `entry` if that is about to be made.
pub fn make_room(entry: &Path) {
    if let (false, Some(folder)) = (entry.exists(), entry.parent()) {
        evict(folder);
    }
}

/// Empties Cargo's folder of builds if it has long been unused or has outgrown its bound. Only
/// Cargo knows which of its files belong together.
pub fn empty_if_spent(target: &Path) {
    // Measuring takes longer than a run with nothing to build, so it is done now and then.
    let measured = target.join("judge-measured");
    if !target.exists() || (measured.exists() && age(&measured) < IN_USE) {
        return;
    }
    let _turn = turn::take(target);
    if age(&measured) > CRATES_KEPT_UNUSED || size(target) > LARGEST_CRATES {
        // Another judge runs its programs from a hidden folder.
        let is_spared = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            name == "CACHEDIR.TAG"
                || (name.starts_with(".judge-") && age(entry.path()) < KEPT_UNUSED)
        };
        let walk = WalkDir::new(target).min_depth(1).into_iter();
        let spent = Vec::from_iter(walk.filter_entry(|entry| !is_spared(entry)).flatten());
        for entry in spent.iter().rev() {
            let _ = fs::remove_file(entry.path()).or_else(|_| fs::remove_dir(entry.path()));
        }
    }
    let _ = fs::write(measured, "\n");
}

/// The time since `entry` was written or marked as used.
fn age(entry: &Path) -> Duration {
    let used = entry.symlink_metadata().and_then(|entry| entry.modified());
    used.map_or(Duration::ZERO, |time| time.elapsed().unwrap_or_default())
}

fn size(entry: &Path) -> u64 {
    let parts = WalkDir::new(entry).into_iter().flatten();
    parts.flat_map(|it| it.metadata()).map(|it| it.len()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_recently_used_go_until_the_rest_fit() {
        let folder = tempfile::tempdir().unwrap();
        let entry = |hours: u64| folder.path().join(hours.to_string());
        let left = || [0, 1, 2, 200].map(|hours| entry(hours).exists());
        for hours in [0, 1, 2, 200] {
            fs::write(entry(hours), [0; 100]).unwrap();
            let used = SystemTime::now() - Duration::from_secs(hours * 3600);
            File::open(entry(hours))
                .unwrap()
                .set_modified(used)
                .unwrap();
        }
        evict_down_to(folder.path(), 1000);
        assert_eq!(left(), [true, true, true, false]);
        evict_down_to(folder.path(), 250);
        assert_eq!(left(), [true, true, false, false]);
        evict_down_to(folder.path(), 0);
        assert_eq!(left(), [true, false, false, false]);
    }
}
