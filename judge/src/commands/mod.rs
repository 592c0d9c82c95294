//! One file per command.

pub mod bundle;
pub mod compare;
pub mod completions;
pub mod import;
pub mod init;
pub mod list;
pub mod listen;
pub mod new;
pub mod run;
pub mod stress;
pub mod try_input;

use crate::printable;
use crate::verdict::Verdict;
use std::path::Path;

/// How a command ends. An `Err` from a command also exits with 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// No case failed and at least one was accepted.
    Success = 0,
    /// A solution failed.
    SolutionFailed = 1,
    /// The judge could not do its job, or could check nothing.
    JudgeFailed = 2,
}

impl Status {
    pub fn of(verdicts: impl IntoIterator<Item = Verdict>) -> Self {
        let verdicts: Vec<Verdict> = verdicts.into_iter().collect();
        if verdicts.contains(&Verdict::JudgeError) {
            Self::JudgeFailed
        } else if verdicts.iter().any(|verdict| verdict.blames_solution()) {
            Self::SolutionFailed
        } else if verdicts.contains(&Verdict::Accepted) {
            Self::Success
        } else {
            Self::JudgeFailed
        }
    }
}

/// `path` as the user would type it: from the current folder, if it is near that.
fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let nearby = here.ancestors().filter(|folder| folder.parent().is_some());
    let relative = nearby.take(4).enumerate().find_map(|(ups, folder)| {
        Some(Path::new(&"../".repeat(ups)).join(path.strip_prefix(folder).ok()?))
    });
    match relative.as_deref().unwrap_or(path).to_string_lossy() {
        text if text.is_empty() => ".".to_owned(),
        text => printable::shell_word(&text),
    }
}
