//! Judging a compiled bundle in place of the solution, as its site would run it.

use crate::cases::Case;
use crate::judging::{self, Status};
use crate::plan::Draft;
use crate::process::{Program, Runner};
use crate::report;
use crate::settings::sites::{ONLINE_JUDGE, Site};
use crate::terminal::{printable, progress};
use crate::workspace::build::Profile;
use anyhow::{Result, ensure};

/// `compile` makes the program, or reports why it cannot. The patterns `local` name cases to skip.
/// As with slow ones, they are about the problem's own cases, and yield to a choice by name.
pub fn prove(
    draft: &Draft,
    site: &Site,
    local: &[String],
    compile: impl FnOnce() -> Result<Option<Program>>,
) -> Result<Status> {
    let mut draft = draft.clone();
    // The plan comes first, to find a mistake in the flags at once. It must not build the solution.
    draft.solutions[0] = draft.solutions[0].compiled_as(Program::new("bundle"));
    let plan = draft.build(Profile::Release)?;
    let Some(program) = compile()? else {
        return Ok(Status::SolutionFailed);
    };
    let mut program = program.without_environment();
    if let Some(value) = &site.online_judge {
        program = program.with_variable(ONLINE_JUDGE, value);
    }
    let mut cases = plan.cases_for(&plan.solutions[0]);
    let too_slow = plan.cases.len() - cases.len();
    if draft
        .cases
        .is_none_or(|flags| flags.cases.is_none() && flags.picked.is_empty())
    {
        cases.retain(|case| !local.iter().any(|pattern| case.matches(pattern)));
    }
    ensure!(
        !cases.is_empty(),
        "there is no case to prove the bundle on: put NAME.in and NAME.out in {}, or add --compile-only or --no-proof",
        (draft.problem).map_or("a folder for --cases".into(), |problem| printable::path(
            &problem.cases_folder
        ))
    );
    let mut rules = plan.rules.clone()?;
    rules.limits.stack_bytes = site.stack_limit;
    rules.limits.counts_reserved = site.limits_reserved_memory;
    let (progress, mut results) = (progress::bar("Judging", cases.len()), Vec::new());
    let mut record = |_: &Case, result| {
        progress.inc(1);
        results.push(result);
    };
    let runners = &mut [Runner::start()?];
    judging::judge_until(runners, &rules, &program, &cases, &|_| false, &mut record);
    drop(progress);
    let status = Status::of_results(&results);
    report::bundle::proof(site, &plan, &results, too_slow, status);
    Ok(status)
}
