//! Unpacking a zip of test cases, within limits.

use super::links::{self, Entries, Entry, LONGEST_PATH, MOST_ENTRIES};
use crate::process::{MIB, cleanup};
use anyhow::{Context, Result, bail, ensure};
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::Path;
use zip::ZipArchive;

const LARGEST_UNPACKED_MIB: u64 = 1024;

type Archive = ZipArchive<BufReader<File>>;

/// Unpacks `zip` into the empty folder `target`. Every entry is vetted before any is written,
/// and a link becomes a copy of what it leads to.
pub fn unpack(zip: &Path, target: &Path) -> Result<()> {
    let unpack = || -> Result<()> {
        let mut archive = ZipArchive::new(BufReader::new(File::open(zip)?))?;
        let files = links::follow(&vetted_entries(&mut archive)?)?;
        let mut total = 0u64;
        for (_, index) in &files {
            total = total.saturating_add(archive.by_index_raw(*index)?.size());
        }
        ensure!(
            total <= LARGEST_UNPACKED_MIB * MIB,
            "it would unpack to more than the limit of {LARGEST_UNPACKED_MIB} MiB"
        );
        for (path, index) in files {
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

/// Whether the path of any entry of `zip` passes `test`. One that cannot be read has none.
pub fn has_entry(zip: &Path, test: impl Fn(&Path) -> bool) -> bool {
    let archive = File::open(zip)
        .ok()
        .and_then(|file| ZipArchive::new(BufReader::new(file)).ok());
    archive.is_some_and(|archive| {
        archive
            .file_names()
            .any(|name| test(decode(name.as_bytes()).as_ref()))
    })
}

fn vetted_entries(archive: &mut Archive) -> Result<Entries> {
    ensure!(
        archive.len() <= MOST_ENTRIES,
        "it has more than {MOST_ENTRIES} entries"
    );
    let mut entries = Entries::new();
    for index in 0..archive.len() {
        let raw = archive.by_index_raw(index)?;
        let (name, is_link) = (decode(raw.name_raw()), raw.is_symlink());
        drop(raw);
        if name.starts_with('/') || name.split('/').any(|part| part == "..") {
            bail!("the entry {name:?} points outside its folder");
        }
        let mut entry = Entry::File(index);
        if is_link {
            let mut target = Vec::new();
            archive
                .by_index(index)?
                .take(LONGEST_PATH as u64)
                .read_to_end(&mut target)?;
            entry = Entry::Link(decode(&target));
        }
        let parts: Vec<&str> = name
            .split('/')
            .filter(|part| !["", "."].contains(part))
            .collect();
        if !name.ends_with('/') && entries.insert(parts.join("/"), entry).is_some() {
            bail!("it has two entries named {name:?}");
        }
    }
    Ok(entries)
}

/// Many tools write UTF-8 names without marking them, Chinese Windows writes GBK, and some
/// write backslashes. Those are replaced last, since that byte may be half of a GBK character.
fn decode(name: &[u8]) -> String {
    let name = str::from_utf8(name).map_or_else(
        |_| encoding_rs::GBK.decode_without_bom_handling(name).0,
        Into::into,
    );
    name.replace('\\', "/")
}
