//! `judge run --debug`.

use crate::cases::Case;
use crate::judging::{Finding, Rules, Verdict};
use crate::plan::{Entry, Plan};
use crate::process::{Program, Runner};
use anyhow::Result;

/// The checks cost time, and their findings matter more than the limit.
const TIME_ALLOWANCE: u32 = 5;

/// A solution built with overflow checks and debug assertions.
pub struct CheckedBuild(Result<(Program, Runner)>);

impl CheckedBuild {
    pub fn new(plan: &Plan, solution: &Entry) -> Self {
        let program = plan.checked_build(solution);
        Self(program.and_then(|program| Ok((program, Runner::start()?))))
    }

    /// What the checks found, as a line for the case's detail.
    pub fn rerun(&mut self, rules: &Rules, case: &Case) -> String {
        let (program, runner) = match &mut self.0 {
            Ok(build) => build,
            Err(error) => return format!("The build with checks failed: {error:#}"),
        };
        let mut rules = rules.clone();
        rules.limits.cpu *= TIME_ALLOWANCE;
        let mut case = case.clone();
        case.terms.time_limit = case.terms.time_limit.map(|limit| limit * TIME_ALLOWANCE);
        let Finding {
            verdict,
            message,
            detail,
            ..
        } = rules.judge(runner, program, &case).finding;
        let found = match verdict {
            Verdict::WrongAnswer => "none failed, and the answer is still wrong".to_owned(),
            Verdict::RuntimeError if message.starts_with("panicked") => message,
            // A sanitiser says what it found on standard error.
            Verdict::RuntimeError => format!("{message}\n{detail}"),
            _ => format!("{verdict} {message}"),
        };
        format!("With overflow checks and debug assertions: {found}")
    }
}
