//! `judge run --debug`.

use crate::cases::Case;
use crate::process::{Program, Runner};
use crate::trial::Rules;
use crate::verdict::{Finding, Verdict};
use crate::workspace::build::{self, Profile};
use crate::workspace::{Solution, Workspace};
use anyhow::{Result, anyhow};

/// A solution built with overflow checks and debug assertions.
pub struct CheckedBuild {
    program: Program,
    runner: Runner,
}

impl CheckedBuild {
    pub fn new(workspace: &Workspace, solution: &Solution) -> Result<Self> {
        let built = build::build(workspace, [&solution.binary], Profile::Checked)?;
        Ok(Self {
            program: built
                .get(&solution.binary)
                .map_err(|errors| anyhow!("{errors}"))?
                .clone(),
            runner: Runner::start()?,
        })
    }

    /// What the checks found, as a line for the case's detail.
    pub fn rerun(&mut self, rules: &Rules, case: &Case) -> String {
        // The checks cost time, and their findings matter more than the limit.
        let mut rules = rules.clone();
        rules.limits.cpu *= 5;
        let Finding {
            verdict, message, ..
        } = rules.judge(&mut self.runner, &self.program, case).finding;
        let found = match verdict {
            Verdict::WrongAnswer => "none failed, and the answer is still wrong".to_owned(),
            Verdict::RuntimeError => message,
            _ => format!("{verdict} {message}"),
        };
        format!("With overflow checks and debug assertions: {found}")
    }
}
