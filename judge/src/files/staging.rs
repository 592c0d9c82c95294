//! Adding files to the user's folders: all of them or none, and over nothing of theirs.
//!
//! The files are written to a hidden folder on the same disk, then renamed into place.

use crate::process::cleanup;
use anyhow::{Context, Result, bail, ensure};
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
    /// Files that may replace their namesakes, from the anchor.
    edited: Vec<PathBuf>,
}

impl Staging {
    /// Prepares to add to `destination`, a folder that need not exist. The paths that the
    /// other methods take start there.
    pub fn new(destination: &Path) -> Result<Self> {
        let destination = std::path::absolute(destination)?;
        let exists = |path: &&Path| path.symlink_metadata().is_ok();
        let anchor = destination.ancestors().find(exists).unwrap_or(&destination);
        ensure!(anchor.is_dir(), "{anchor:?} is not a folder");
        let prefix = destination.strip_prefix(anchor)?;
        ensure!(
            prefix.components().all(|part| part != Component::ParentDir),
            "{destination:?} leads through a folder that does not exist"
        );
        Ok(Self {
            anchor: anchor.to_owned(),
            prefix: prefix.to_owned(),
            mirror: cleanup::scratch_folder_in(anchor)?,
            edited: Vec::new(),
        })
    }

    fn staged(&self, path: &Path) -> PathBuf {
        self.mirror.path().join(&self.prefix).join(path)
    }

    pub fn add_folder(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        cleanup::uninterrupted(|| fs::create_dir_all(self.staged(path)))
            .with_context(|| format!("cannot make the folder {path:?}"))
    }

    pub fn add_file(&self, path: impl AsRef<Path>, mut content: impl Read) -> Result<()> {
        let path = path.as_ref();
        self.add_folder(path.parent().unwrap_or(path))?;
        cleanup::uninterrupted(|| File::create_new(self.staged(path)))
            .and_then(|mut file| io::copy(&mut content, &mut file))
            .with_context(|| format!("cannot write {path:?}"))?;
        Ok(())
    }

    pub fn add_copy(&self, path: impl AsRef<Path>, original: &Path) -> Result<()> {
        let file = File::open(original).with_context(|| format!("cannot read {original:?}"))?;
        self.add_file(path, file)
    }

    /// Stages the new content of a file that exists.
    pub fn edit_file(&mut self, path: impl AsRef<Path>, content: &[u8]) -> Result<()> {
        self.edited.push(self.prefix.join(&path));
        self.add_file(path, content)
    }

    /// Moves everything into place, or nothing if something is in the way.
    pub fn commit(self) -> Result<()> {
        let mut moves = Vec::new();
        self.plan(Path::new(""), &mut moves)?;
        // Should the power fail between two renames, this order has put a case's answer before
        // its input, and a problem's cases before the problem. Edits cannot be undone.
        moves.sort_by(|a, b| b.cmp(a));
        moves.sort_by_key(|path| self.edited.contains(path));
        let ends = |path: &Path| (self.mirror.path().join(path), self.anchor.join(path));
        cleanup::uninterrupted(|| {
            for (done, path) in moves.iter().enumerate() {
                let (from, to) = ends(path);
                if let Err(error) = fs::rename(from, &to) {
                    for (from, to) in moves[..done].iter().map(|path| ends(path)) {
                        let _ = fs::rename(to, from);
                    }
                    return Err(error).with_context(|| format!("cannot write {to:?}"));
                }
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
            if destination.symlink_metadata().is_err() || self.edited.contains(&path) {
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
