//! Unpacking a zip of test cases, within limits.

use crate::process::{MIB, cleanup};
use anyhow::{Context, Result, bail, ensure};
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use zip::ZipArchive;

const LARGEST_UNPACKED_MIB: u64 = 1024;
const MOST_ENTRIES: usize = 50_000;

/// Unpacks `zip` into the empty folder `target`. Every entry is vetted before any is written.
pub fn unpack(zip: &Path, target: &Path) -> Result<()> {
    let unpack = || -> Result<()> {
        let mut archive = ZipArchive::new(BufReader::new(File::open(zip)?))?;
        for (index, path) in vetted_files(&mut archive)? {
            let entry = archive
                .by_index(index)
                .with_context(|| format!("cannot read {path:?}"))?;
            let (declared, destination) = (entry.size(), target.join(&path));
            // Otherwise this could remake a folder that an interrupt is removing.
            let file = cleanup::uninterrupted(|| {
                fs::create_dir_all(destination.parent().unwrap_or(target))?;
                File::create_new(&destination)
            });
            let mut file = file.with_context(|| format!("cannot write {path:?}"))?;
            let written = io::copy(&mut entry.take(declared + 1), &mut file)?;
            ensure!(
                written == declared,
                "{path:?} does not have the size that the zip states"
            );
        }
        Ok(())
    };
    unpack().with_context(|| format!("cannot unpack {zip:?}"))
}

/// The index and the relative path of each file.
fn vetted_files(archive: &mut ZipArchive<BufReader<File>>) -> Result<Vec<(usize, PathBuf)>> {
    ensure!(
        archive.len() <= MOST_ENTRIES,
        "it has more than {MOST_ENTRIES} entries"
    );
    let (mut files, mut total) = (Vec::new(), 0u64);
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index)?;
        // Many tools write UTF-8 names without marking them, and some write backslashes.
        let name = str::from_utf8(entry.name_raw())
            .unwrap_or(entry.name())
            .replace('\\', "/");
        if name.starts_with('/') || name.split('/').any(|part| part == "..") {
            bail!("the entry {name:?} points outside its folder");
        }
        ensure!(!entry.is_symlink(), "the entry {name:?} is a symbolic link");
        total = total.saturating_add(entry.size());
        ensure!(
            total <= LARGEST_UNPACKED_MIB * MIB,
            "it would unpack to more than the limit of {LARGEST_UNPACKED_MIB} MiB"
        );
        if !name.ends_with('/') {
            files.push((index, PathBuf::from(name)));
        }
    }
    Ok(files)
}
