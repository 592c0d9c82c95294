//! Compiling a bundle as the site would, and judging that in place of the solution.

use super::compiler::{Compiler, EXECUTABLE};
use crate::bundle::Bundle;
use crate::cases::Case;
use crate::judging::{self, Status};
use crate::plan::Draft;
use crate::process::{Program, Runner, cleanup};
use crate::report;
use crate::terminal::{printable, progress};
use crate::workspace::build::Profile;
use anyhow::{Result, ensure};
use std::path::Path;

/// The patterns `local` name cases to skip. As with slow ones, they are about the problem's own
/// cases, and yield to a choice by name.
pub fn prove(
    draft: &Draft,
    bundle: &Bundle,
    compiler: &Compiler,
    local: &[String],
) -> Result<Status> {
    let folder = cleanup::scratch_folder()?;
    let program = Program::new(folder.path().join(EXECUTABLE));
    let mut draft = draft.clone();
    draft.solutions[0] = draft.solutions[0].compiled_as(program.clone());
    let plan = draft.build(Profile::Release)?;
    if !compiles(bundle, compiler, folder.path())? {
        return Ok(Status::SolutionFailed);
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
    let (progress, mut results) = (progress::bar("Judging", cases.len()), Vec::new());
    let record = |_: &Case, result| {
        progress.inc(1);
        results.push(result);
    };
    judging::judge_all(
        &mut [Runner::start()?],
        &plan.rules.clone()?,
        &program,
        &cases,
        record,
    );
    drop(progress);
    let status = Status::of_results(&results);
    report::bundle::proof(&plan, &results, too_slow, status);
    Ok(status)
}

pub fn compile_only(bundle: &Bundle, compiler: &Compiler) -> Result<Status> {
    if !compiles(bundle, compiler, cleanup::scratch_folder()?.path())? {
        return Ok(Status::SolutionFailed);
    }
    report::bundle::unjudged();
    Ok(Status::Success)
}

fn compiles(bundle: &Bundle, compiler: &Compiler, folder: &Path) -> Result<bool> {
    let errors = compiler.compile(&bundle.text, &bundle.outside_crates, folder)?;
    report::bundle::compiled(&compiler.to_string(), errors.as_ref());
    Ok(errors.is_none())
}
