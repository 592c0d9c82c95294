//! Checkers and interactors: how they are called, and what their exit statuses mean.

use super::interpreter;
use crate::files::inspect;
use crate::judging::failure;
use crate::judging::verdict::{Finding, Verdict};
use crate::process::{End, Limits, Outcome, Program, Runner};
use crate::settings::Protocol;
use crate::terminal::printable;
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};

/// A checker or an interactor.
#[derive(Clone, Debug)]
pub struct Tool {
    pub program: Program,
    pub protocol: Protocol,
}

impl Tool {
    /// The exit status with which it accepts.
    pub fn accepting_status(&self) -> i32 {
        match self.protocol {
            Protocol::Testlib => 0,
            Protocol::Kattis => 42,
        }
    }

    /// The command line for one case. A checker reads `output`, and an interactor writes it.
    pub fn call(
        &self,
        runner: &Runner,
        input: &Path,
        output: &Path,
        answer: &Path,
    ) -> Result<Program> {
        Ok(match self.protocol {
            Protocol::Testlib => self.program.with_arguments([input, output, answer]),
            Protocol::Kattis => {
                let feedback = feedback_folder(runner);
                let _ = fs::remove_dir_all(&feedback);
                fs::create_dir(&feedback)?;
                self.program.with_arguments([input, answer, &feedback])
            }
        })
    }

    /// Runs it as a checker, with limits of its own.
    pub fn check(
        &self,
        runner: &mut Runner,
        limits: &Limits,
        [input, output, answer]: [&Path; 3],
    ) -> Result<Finding> {
        let program = self.call(runner, input, output, answer)?;
        let (limits, stdout) = (limits.for_tools(), runner.scratch("checker-output"));
        let outcome = runner.run(&program, &limits, output, &stdout);
        let mut outcome = outcome.context("the checker")?;
        if outcome.stderr.is_empty() && outcome.output_bytes > 0 {
            outcome.stderr = start_of(&stdout);
        }
        Ok(self.finding("checker", runner, &outcome, &limits))
    }

    /// What a finished run of this tool says. `role` names it in a failure.
    pub fn finding(
        &self,
        role: &str,
        runner: &Runner,
        outcome: &Outcome,
        limits: &Limits,
    ) -> Finding {
        let mut said = String::new();
        if self.protocol == Protocol::Kattis {
            said = start_of(&feedback_folder(runner).join("judgemessage.txt"));
        }
        if said.is_empty() {
            said.clone_from(&outcome.stderr);
        }
        let first_line = printable::short_line(said.trim().lines().next().unwrap_or(""), 200);
        let quotable = || start_of(&runner.scratch("output"));
        let rejected = |kind: &str| {
            let message = match first_line.as_str() {
                "" => format!("{kind}the {role} rejects the output"),
                line => format!("{kind}{line}"),
            };
            let rest = said.trim().split_once('\n').map_or("", |(_, rest)| rest);
            Finding::new(Verdict::WrongAnswer, message).with_detail(printable::last_lines(rest, 5))
        };
        match (self.protocol, outcome.end) {
            (_, End::Exited(status)) if status == self.accepting_status() => {
                Finding::new(Verdict::Accepted, "")
            }
            (Protocol::Testlib, End::Exited(1 | 2))
                if interpreter::crashed(&self.program, &said, &quotable()) =>
            {
                Finding::judge_error(&format!("the {role} crashed"))
                    .with_detail(printable::last_lines(&said, 5))
            }
            (Protocol::Testlib, End::Exited(1)) | (Protocol::Kattis, End::Exited(43)) => {
                rejected("")
            }
            (Protocol::Testlib, End::Exited(2)) => rejected("presentation error: "),
            (Protocol::Testlib, End::Exited(7)) => rejected("partial points: "),
            (Protocol::Testlib, End::Exited(42 | 43)) => Finding::judge_error(&format!(
                "the {role} exits as a Kattis validator does: try --protocol kattis"
            )),
            (Protocol::Kattis, End::Exited(0)) => Finding::judge_error(&format!(
                "the {role} failed: exit status 0, where Kattis's protocol wants 42 or 43"
            )),
            _ => {
                let cause = failure::find(outcome, limits).map(|failure| failure.message);
                Finding::judge_error(&format!("the {role} failed: {}", cause.unwrap_or_default()))
                    .with_detail(printable::last_lines(&said, 5))
            }
        }
    }
}

/// Kattis's protocol requires the final slash.
fn feedback_folder(runner: &Runner) -> PathBuf {
    runner.scratch("feedback/")
}

fn start_of(path: &Path) -> String {
    String::from_utf8_lossy(&inspect::start_of(path, 8 << 10)).into_owned()
}
