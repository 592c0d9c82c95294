//! Leaving an ordinary package's `Cargo.lock` as it is.
//!
//! Where the lock is missing or out of date, Cargo must write one. That one is kept in the cache,
//! and takes the user's place only while Cargo runs.

use crate::files::{turn, user_folders};
use crate::process::cleanup;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

pub struct Lock {
    file: PathBuf,
    /// The folder by which the cache knows the package.
    home: PathBuf,
}

impl Lock {
    pub fn new(root: &Path, home: &Path) -> Self {
        Self {
            file: root.join("Cargo.lock"),
            home: home.to_owned(),
        }
    }

    /// Where the cache keeps what Cargo has made of the user's `own` lock.
    fn kept(&self, own: &Option<Vec<u8>>) -> Result<PathBuf> {
        Ok(user_folders::cache("rust/locks")?.join(user_folders::key((&self.home, own))))
    }

    /// The lock that Cargo builds with, if there is one yet.
    pub fn settled(&self) -> Option<PathBuf> {
        let kept = self.kept(&fs::read(&self.file).ok()).ok()?;
        user_folders::mark_used(&kept);
        [kept, self.file.clone()].into_iter().find(|it| it.exists())
    }

    pub fn may_do_as_it_is(&self) -> bool {
        self.settled().is_some_and(|lock| lock == self.file)
    }

    /// Lets `work` write the lock, and then puts the user's back.
    pub fn lend<T>(&self, work: impl FnOnce() -> T) -> Result<T> {
        let _turn = self.file.parent().map(turn::take);
        let own = fs::read(&self.file).ok();
        let date = self.file.metadata().and_then(|file| file.modified()).ok();
        let kept = self.kept(&own)?;
        let (file, original) = (self.file.clone(), own.clone());
        let put_back = move || match &original {
            Some(original) => {
                fs::write(&file, original)?;
                date.map_or(Ok(()), |date| File::open(&file)?.set_modified(date))
            }
            None => fs::remove_file(&file),
        };
        let undo = put_back.clone();
        cleanup::undone_if_interrupted(
            move || drop(undo()),
            || {
                if let Ok(settled) = fs::read(&kept) {
                    cleanup::uninterrupted(|| fs::write(&self.file, settled))
                        .with_context(|| format!("Cargo must write {:?}", self.file))?;
                }
                let result = work();
                let settled = fs::read(&self.file).ok();
                if let Some(settled) = settled.filter(|settled| Some(settled) != own.as_ref()) {
                    put_back().with_context(|| format!("cannot put {:?} back", self.file))?;
                    user_folders::make_room(&kept);
                    fs::write(&kept, settled)?;
                }
                Ok(result)
            },
        )
    }
}
