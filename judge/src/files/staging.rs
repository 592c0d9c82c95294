//! Adding files to the user's folders: all of them or none, and over nothing of theirs.
//!
//! The files are written to a hidden folder on the same disk, then renamed into place. Judges
//! take turns at the folder from the moment they start to stage, so what one has learnt of it
//! since then still holds when it commits.

use super::place::{self, Version};
use super::turn::{self, Turn};
use crate::process::cleanup;
use crate::sort;
use anyhow::{Context, Result, bail, ensure};
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use tempfile::TempDir;

pub struct Staging {
    /// The nearest folder that exists, of those that hold the destination.
    anchor: PathBuf,
    /// From the anchor to the destination.
    prefix: PathBuf,
    /// Mirrors the anchor.
    mirror: TempDir,
    /// The files that are to be replaced or removed, from the anchor.
    changes: HashMap<PathBuf, Step>,
    _turn: Turn,
}

#[derive(Clone, Copy)]
enum Step {
    Add,
    Replace(Version),
    Remove(Version),
}

impl Staging {
    /// Prepares to add to `destination`, a folder that need not exist. The paths that the
    /// other methods take start there.
    pub fn new(destination: &Path) -> Result<Self> {
        let destination = std::path::absolute(destination)?;
        let exists = |path: &&Path| path.symlink_metadata().is_ok();
        let nearest = || destination.ancestors().find(exists).unwrap_or(&destination);
        let (anchor, turn) = loop {
            let anchor = nearest();
            ensure!(anchor.is_dir(), "{anchor:?} is not a folder");
            let turn = turn::take(anchor);
            // The judge whose turn it was may have made the destination.
            if nearest() == anchor {
                break (anchor, turn);
            }
        };
        let prefix = destination.strip_prefix(anchor)?;
        ensure!(
            prefix.components().all(|part| part != Component::ParentDir),
            "{destination:?} leads through a folder that does not exist"
        );
        Ok(Self {
            anchor: anchor.to_owned(),
            prefix: prefix.to_owned(),
            mirror: cleanup::scratch_folder_in(anchor)?,
            changes: HashMap::new(),
            _turn: turn,
        })
    }

    fn staged(&self, path: &Path) -> io::Result<PathBuf> {
        let is_inside = |part: Component| matches!(part, Component::Normal(_) | Component::CurDir);
        match path.components().all(is_inside) {
            true => Ok(self.mirror.path().join(&self.prefix).join(path)),
            false => Err(io::Error::other("it leads out of its folder")),
        }
    }

    pub fn add_folder(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        cleanup::uninterrupted(|| fs::create_dir_all(self.staged(path)?))
            .with_context(|| format!("cannot make the folder {path:?}"))
    }

    pub fn add_file(&self, path: impl AsRef<Path>, mut content: impl Read) -> Result<()> {
        let path = path.as_ref();
        self.add_folder(path.parent().unwrap_or(path))?;
        cleanup::uninterrupted(|| File::create_new(self.staged(path)?))
            .and_then(|mut file| io::copy(&mut content, &mut file))
            .with_context(|| format!("cannot write {path:?}"))?;
        Ok(())
    }

    pub fn add_copy(&self, path: impl AsRef<Path>, original: &Path) -> Result<()> {
        let file = File::open(original).with_context(|| format!("cannot read {original:?}"))?;
        self.add_file(path, file)
    }

    /// Stages the new content of a file, which must still be the `version` that was read.
    pub fn edit_file(
        &mut self,
        path: impl AsRef<Path>,
        version: Version,
        content: &[u8],
    ) -> Result<()> {
        self.add_file(&path, content)?;
        let path = self.prefix.join(path);
        let permissions = self.anchor.join(&path).metadata()?.permissions();
        fs::set_permissions(self.mirror.path().join(&path), permissions)?;
        self.changes.insert(path, Step::Replace(version));
        Ok(())
    }

    /// Edits the file that has `version`, or adds one if there is none.
    pub fn write_file(
        &mut self,
        path: impl AsRef<Path>,
        version: Option<Version>,
        content: &[u8],
    ) -> Result<()> {
        match version {
            Some(version) => self.edit_file(path, version, content),
            None => self.add_file(path, content),
        }
    }

    /// Stages the removal of a file, which must still be the `version` that was read.
    pub fn remove_file(&mut self, path: &Path, version: Version) -> Result<()> {
        self.add_file(path, io::empty())?;
        self.changes
            .insert(self.prefix.join(path), Step::Remove(version));
        Ok(())
    }

    /// Moves everything into place, or nothing if something is in the way.
    pub fn commit(self) -> Result<()> {
        let mut paths = Vec::new();
        self.plan(Path::new(""), &mut paths)?;
        // Should the judge be killed between two renames, this order has put a case's answer
        // before its input, a problem's cases before the problem, new files before the edits that
        // name them, and hidden records of it all last.
        sort::by(&mut paths, |a, b| b.cmp(a));
        let is_hidden = |path: &Path| {
            path.file_name()
                .is_some_and(|name| name.as_encoded_bytes()[0] == b'.')
        };
        sort::by_key(&mut paths, |path| {
            (is_hidden(path), self.changes.contains_key(path))
        });
        let step = |path: &Path| self.changes.get(path).copied().unwrap_or(Step::Add);
        let ends = |path: &Path| (self.mirror.path().join(path), self.anchor.join(path));
        let undo = |path: &PathBuf| {
            let (staged, placed) = ends(path);
            let _ = match step(path) {
                Step::Add => fs::rename(placed, staged),
                Step::Replace(_) => place::swap(&staged, &placed),
                Step::Remove(_) => place::add(&staged, &placed),
            };
        };
        cleanup::uninterrupted(|| {
            for (done, path) in paths.iter().enumerate() {
                let (staged, placed) = ends(path);
                let result = match step(path) {
                    Step::Add => place::add(&staged, &placed),
                    Step::Replace(version) => place::exchange(&staged, &placed, version),
                    Step::Remove(version) => place::take_away(&placed, &staged, version),
                };
                if result.is_err() {
                    paths[..done].iter().rev().for_each(undo);
                }
                result
                    .with_context(|| format!("cannot write {placed:?}, so nothing was written"))?;
            }
            Ok(())
        })
    }

    /// Lists what to rename below `folder`. A folder that is new moves whole.
    fn plan(&self, folder: &Path, moves: &mut Vec<PathBuf>) -> Result<()> {
        for entry in self.mirror.path().join(folder).read_dir()? {
            let entry = entry?;
            let path = folder.join(entry.file_name());
            let destination = self.anchor.join(&path);
            if destination.symlink_metadata().is_err() || self.changes.contains_key(&path) {
                moves.push(path);
            } else if destination.is_dir() && entry.file_type()?.is_dir() {
                self.plan(&path, moves)?;
            } else {
                bail!("{destination:?} is in the way, so nothing was written");
            }
        }
        Ok(())
    }
}
