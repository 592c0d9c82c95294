//! One file per command.

pub mod bundle;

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
