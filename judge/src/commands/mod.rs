//! One file per command.

pub mod bundle;
pub mod compare;
pub mod list;
pub mod run;

use crate::verdict::Verdict;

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
