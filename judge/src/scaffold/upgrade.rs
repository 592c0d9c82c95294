//! Bringing a workspace's copy of the library up to date.
//!
//! `shared/.original.zip` holds the library as the judge last wrote it. Set against that, a file
//! shows whether the user has changed it, we have, or both, in which case the two are merged.

use crate::files::staging::Staging;
use crate::files::{Version, user_folders};
use crate::sort;
use crate::workspace::vendored::ASSETS;
use anyhow::{Context, Result, ensure};
use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

pub const RECORD: &str = "shared/.original.zip";
/// While files are being moved, this lists the merged ones, which a second merge would spoil.
/// Staging removes it after it has replaced the record.
const JOURNAL: &str = "shared/.merged";
/// The zip's comment, which states the version of this arrangement.
const FORMAT: &str = "format 1";
/// The library of the first release, whose workspaces have no record.
const FIRST_LIBRARY: &[u8] = include_bytes!("../../assets/first-library.zip");
const LARGEST_UNPACKED_RECORD: u64 = 64 << 20;

/// Each file's text, by its path below `shared/`.
type Library = HashMap<String, Vec<u8>>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    Add,
    Update,
    Remove,
    /// The user's edits and ours are in different lines.
    Merge,
    /// They are in the same lines, or the user has edited a file that is gone.
    Conflict,
}

pub struct Upgrade {
    root: PathBuf,
    staging: Staging,
    /// A key for each merged text, those of an upgrade that was killed included.
    merged: HashSet<String>,
    /// By path from the workspace's root.
    pub changes: Vec<(Change, PathBuf)>,
}

impl Upgrade {
    /// Nothing is written until [`Self::commit`]. That replaces a file in conflict, and keeps the
    /// user's beside it with `.yours` after its name.
    pub fn prepare(root: &Path) -> Result<Self> {
        ensure!(
            root.join("shared/Cargo.toml").is_file(),
            "this workspace has no shared/ to upgrade"
        );
        let staging = Staging::new(root)?;
        let journal = fs::read_to_string(root.join(JOURNAL)).unwrap_or_default();
        let mut upgrade = Self {
            root: root.to_owned(),
            staging,
            merged: journal.lines().map(str::to_owned).collect(),
            changes: Vec::new(),
        };
        let (record, new) = (root.join(RECORD), shipped());
        let recorded = Version::of(&record).ok();
        let zip = recorded.map_or(Ok(FIRST_LIBRARY.to_vec()), |_| fs::read(&record))?;
        let old = unpack(&zip).with_context(|| format!("cannot read {record:?}"))?;
        for name in sort::distinct(old.keys().chain(new.keys())) {
            if old.get(name) != new.get(name) {
                let path = Path::new("shared").join(name);
                upgrade
                    .stage(&path, old.get(name), new.get(name))
                    .with_context(|| format!("cannot upgrade {path:?}"))?;
            }
        }
        if old != new {
            upgrade
                .staging
                .write_file(RECORD, recorded, &record_of_shipped()?)?;
        }
        sort::ascending(&mut upgrade.changes);
        Ok(upgrade)
    }

    fn stage(&mut self, path: &Path, old: Option<&Vec<u8>>, new: Option<&Vec<u8>>) -> Result<()> {
        let root = &self.root;
        let Ok(version) = Version::of(&root.join(path)) else {
            // What the user has deleted stays so.
            if let (None, Some(new)) = (old, new) {
                self.staging.add_file(path, new.as_slice())?;
                self.changes.push((Change::Add, path.to_owned()));
            }
            return Ok(());
        };
        let saved = fs::read(root.join(path))?;
        // Git may have checked it out with Windows's line ends, which is no edit.
        let own = String::from_utf8(saved.clone())
            .map_or(saved.clone(), |text| text.replace("\r\n", "\n").into());
        let key = |text: &Vec<u8>| user_folders::key((path, new, text));
        let (change, text) = match (old, new) {
            _ if new == Some(&own) || self.merged.contains(&key(&own)) => return Ok(()),
            (Some(old), None) if *old == own => (Change::Remove, None),
            (Some(old), Some(new)) if *old == own => (Change::Update, Some(new.clone())),
            (Some(old), Some(new)) => match diffy::merge_bytes(old, &own, new) {
                Ok(merged) if merged == own => return Ok(()),
                Ok(merged) => (Change::Merge, Some(merged)),
                Err(_) => (Change::Conflict, Some(new.clone())),
            },
            _ => (Change::Conflict, new.cloned()),
        };
        if change == Change::Merge {
            self.merged.extend(text.as_ref().map(key));
        }
        // An upgrade that was killed may have set it aside already.
        let yours = format!("{}.yours", path.display());
        if change == Change::Conflict && fs::read(root.join(&yours)).ok().as_ref() != Some(&saved) {
            self.staging.add_file(yours, saved.as_slice())?;
        }
        match text {
            Some(text) => self.staging.edit_file(path, version, &text)?,
            None => self.staging.remove_file(path, version)?,
        }
        self.changes.push((change, path.to_owned()));
        Ok(())
    }

    pub fn has_conflicts(&self) -> bool {
        self.changes
            .iter()
            .any(|change| change.0 == Change::Conflict)
    }

    pub fn commit(mut self) -> Result<()> {
        if !self.merged.is_empty() {
            let (journal, mut first) = (self.root.join(JOURNAL), Staging::new(&self.root)?);
            let keys = Vec::from_iter(self.merged).join("\n");
            first.write_file(JOURNAL, Version::of(&journal).ok(), keys.as_bytes())?;
            first.commit()?;
            self.staging
                .remove_file(JOURNAL.as_ref(), Version::of(&journal)?)?;
        }
        self.staging.commit()
    }
}

fn shipped() -> Library {
    let in_library = |(path, text): &(&str, &[u8])| {
        Some((path.strip_prefix("shared/")?.to_owned(), text.to_vec()))
    };
    ASSETS.iter().filter_map(in_library).collect()
}

/// What [`RECORD`] holds once this judge has written the library.
pub fn record_of_shipped() -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.set_comment(FORMAT);
    for (name, text) in sort::distinct(shipped()) {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(&text)?;
    }
    Ok(zip.finish()?.into_inner())
}

fn unpack(zip: &[u8]) -> Result<Library> {
    let mut archive = ZipArchive::new(Cursor::new(zip))?;
    let is_known = zip == FIRST_LIBRARY || archive.comment() == FORMAT.as_bytes();
    ensure!(is_known, "a newer judge wrote it: install that one");
    let (mut library, mut room) = (Library::new(), LARGEST_UNPACKED_RECORD);
    for index in 0..archive.len() {
        let (entry, mut text) = (archive.by_index(index)?, Vec::new());
        let name = entry
            .enclosed_name()
            .context("a path in it leads outside")?;
        room -= entry.take(room).read_to_end(&mut text)? as u64;
        ensure!(room > 0, "it is too large to be a library");
        library.insert(name.to_string_lossy().into_owned(), text);
    }
    Ok(library)
}
