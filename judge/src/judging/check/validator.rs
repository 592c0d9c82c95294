//! Asking a validator whether an input is valid.

use super::interpreter::{self, NOT_RUN};
use super::protocols::kattis;
use crate::judging::failure;
use crate::judging::verdict::Finding;
use crate::process::signals::SIGABRT;
use crate::process::{End, Limits, Program, Runner};
use crate::terminal::printable;
use anyhow::Result;
use std::path::Path;

pub enum Validity {
    Valid,
    /// With the validator's last words.
    Invalid(String),
    /// The validator itself failed.
    Unknown(Finding),
}

/// `limits` are the solution's.
pub fn validate(
    validator: &Program,
    runner: &mut Runner,
    limits: &Limits,
    input: &Path,
) -> Result<Validity> {
    let (limits, output) = (limits.for_tools(), runner.scratch("validation"));
    let outcome = runner.run(validator, &limits, input, &output)?;
    let Some(finding) = failure::find(&outcome, &limits) else {
        return Ok(Validity::Valid);
    };
    Ok(match outcome.end {
        // A rejection has no status of its own in any protocol, so this one can only accept.
        End::Exited(kattis::ACCEPTED) => Validity::Valid,
        End::Exited(status)
            if !NOT_RUN.contains(&status)
                && !interpreter::validator_crashed(validator, &outcome.stderr) =>
        {
            Validity::Invalid(printable::last_lines(&outcome.stderr, 6))
        }
        // So ends a failed `assert` of C's.
        End::Signalled(SIGABRT) if outcome.stderr.contains("Assertion") => {
            Validity::Invalid(printable::last_lines(&outcome.stderr, 6))
        }
        _ => Validity::Unknown(finding),
    })
}
