//! Verdicts, and the plain data that judging hands to the reports.

use crate::settings::Expected;
use crate::terminal::printable;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Verdict {
    #[serde(rename = "AC")]
    Accepted,
    #[serde(rename = "WA")]
    WrongAnswer,
    #[serde(rename = "TLE")]
    TimeLimit,
    #[serde(rename = "MLE")]
    MemoryLimit,
    #[serde(rename = "OLE")]
    OutputLimit,
    #[serde(rename = "RE")]
    RuntimeError,
    #[serde(rename = "CE")]
    CompileError,
    /// A checker, an interactor or the judge is at fault.
    #[serde(rename = "JE")]
    JudgeError,
    /// There was nothing to check the output against.
    #[serde(rename = "UNCHECKED")]
    Unchecked,
}

impl Verdict {
    pub fn blames_solution(self) -> bool {
        !matches!(self, Self::Accepted | Self::JudgeError | Self::Unchecked)
    }

    /// Whether the solution ran, and nothing was found wrong.
    pub fn passes(self) -> bool {
        matches!(self, Self::Accepted | Self::Unchecked)
    }

    /// Whether it says anything of the solution.
    pub fn counts(self) -> bool {
        self == Self::Accepted || self.blames_solution()
    }

    /// Whether a mistake in the code, such as an overflow, is a likelier cause than a limit.
    pub fn may_be_a_bug(self) -> bool {
        matches!(self, Self::WrongAnswer | Self::RuntimeError)
    }
}

impl From<Expected> for Verdict {
    fn from(expected: Expected) -> Self {
        match expected {
            Expected::Wa => Self::WrongAnswer,
            Expected::Tle => Self::TimeLimit,
            Expected::Mle => Self::MemoryLimit,
            Expected::Ole => Self::OutputLimit,
            Expected::Re => Self::RuntimeError,
        }
    }
}

/// The name that the JSON has, so the two cannot disagree.
impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// What a case adds to a total.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub verdict: Verdict,
    /// A share of the case's worth, from 0 to 1.
    pub points: f64,
    /// A checker's score that is no share of anything, as in an optimisation contest.
    pub raw_score: Option<f64>,
}

/// A verdict with its reasons. Both texts are safe to print.
#[derive(Clone, Debug)]
pub struct Finding {
    pub verdict: Verdict,
    /// One line, or nothing.
    pub message: String,
    /// A few lines: a diff, the end of standard error or a compiler's message.
    pub detail: String,
    /// The share of the case's worth that a checker gave, where it gave one.
    pub share: Option<f64>,
    /// The number that a checker gave, as it gave it.
    pub score: Option<f64>,
    /// Why the contest might find otherwise, so that no score can rest on this.
    pub doubt: Option<String>,
}

impl Finding {
    pub fn new(verdict: Verdict, message: impl AsRef<str>) -> Self {
        Self {
            verdict,
            message: printable::line(message.as_ref()),
            detail: String::new(),
            share: None,
            score: None,
            doubt: None,
        }
    }

    pub fn judge_error(message: &str) -> Self {
        Self::new(Verdict::JudgeError, message)
    }

    pub fn mark(&self) -> Mark {
        let whole = f64::from(self.verdict == Verdict::Accepted);
        Mark {
            verdict: self.verdict,
            points: self.share.unwrap_or(whole),
            raw_score: self.score.filter(|_| self.share.is_none()),
        }
    }

    /// Appends lines to the detail.
    pub fn with_detail(mut self, lines: impl AsRef<str>) -> Self {
        if !self.detail.is_empty() && !lines.as_ref().is_empty() {
            self.detail.push('\n');
        }
        self.detail += &printable::lines(lines.as_ref());
        self
    }
}

/// A finding can stop a command, as when its checker does not compile.
impl std::error::Error for Finding {}

impl fmt::Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(format!("{}\n{}", self.message, self.detail).trim_end())
    }
}

/// How one solution did on one case.
#[derive(Clone, Debug)]
pub struct CaseResult {
    pub case: String,
    pub finding: Finding,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kib: u64,
    /// An interactive case's exchange, safe to print.
    pub transcript: Option<String>,
    /// The start and the end of the solution's standard error, safe to print.
    pub stderr: String,
    /// The file of a wrong output, for as long as a batch is reporting this result.
    pub output: Option<PathBuf>,
}

impl CaseResult {
    /// The result of a case on which the solution never ran.
    pub fn not_run(case: &str, finding: Finding) -> Self {
        Self {
            case: case.to_owned(),
            finding,
            cpu: Duration::ZERO,
            wall: Duration::ZERO,
            memory_kib: 0,
            transcript: None,
            stderr: String::new(),
            output: None,
        }
    }

    pub fn verdict(&self) -> Verdict {
        self.finding.verdict
    }

    pub fn verdict_for_status(&self) -> Verdict {
        match self.verdict() {
            Verdict::Unchecked if self.finding.doubt.is_some() => Verdict::JudgeError,
            verdict => verdict,
        }
    }

    pub fn mark(&self) -> Mark {
        self.finding.mark()
    }
}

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
    /// As [`Self::of`], but a failure that may be none is no success either.
    pub fn of_results(results: &[CaseResult]) -> Self {
        Self::of(results.iter().map(CaseResult::verdict_for_status))
    }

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
