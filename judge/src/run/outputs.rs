//! Keeping the wrong outputs that a table explains, so that the user can read them whole.

use crate::cases::store;
use crate::files::user_folders;
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};

/// One solution's outputs. They lie in the cache until it next has a wrong one, or for a week.
pub struct Outputs {
    key: String,
    folder: Option<PathBuf>,
}

impl Outputs {
    pub fn new(problem: &str, solution: &str) -> Self {
        let key = user_folders::key((std::env::current_dir().ok(), problem, solution));
        Self { key, folder: None }
    }

    /// Returns where `output` now is. A cache that cannot be written is no reason to stop.
    pub fn keep(&mut self, case: &str, output: &Path) -> Option<PathBuf> {
        if self.folder.is_none() {
            self.folder = self.fresh_folder().ok();
        }
        let kept = self
            .folder
            .as_ref()?
            .join(format!("{}.out", store::file_name(case)));
        fs::create_dir_all(kept.parent()?).ok()?;
        fs::copy(output, &kept).ok().map(|_| kept)
    }

    fn fresh_folder(&self) -> Result<PathBuf> {
        let outputs = user_folders::cache("outputs")?;
        user_folders::evict(&outputs);
        let folder = outputs.join(&self.key);
        let _ = fs::remove_dir_all(&folder);
        Ok(folder)
    }
}
