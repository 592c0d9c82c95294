//! Running a solution on standard input, and keeping that as a case.

use crate::cases::Case;
use crate::cases::store::{CaseStore, Stored};
use crate::judging::check::validator::{self, Validity};
use crate::judging::{self, Status, failure};
use crate::plan::{Draft, Plan};
use crate::process::{self, MIB, Runner};
use crate::report::pasted as report;
use crate::workspace::Role;
use crate::workspace::build::Profile;
use anyhow::{Context, Result, bail, ensure};
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

const LARGEST_INPUT_MIB: u64 = 256;

/// `save` is the new case's name, and whether the output is its answer. Without it, a user
/// at a terminal is asked.
pub fn run(plan: &Plan, mut save: Option<(String, bool)>) -> Result<Status> {
    let has_home = plan.draft.problem.is_some();
    ensure!(
        has_home || save.is_none(),
        "--save needs a problem to save the case in"
    );
    let Ok(program) = plan.solutions[0].program.as_ref().map_err(report::finding) else {
        return Ok(Status::SolutionFailed);
    };
    let (rules, mut runner) = (plan.rules.clone()?, Runner::start()?);
    let case = Case::new("pasted", runner.scratch("pasted"), None);
    read_input(&case.input)?;
    let (status, output) = if rules.interactor.is_some() {
        // The input of an interactive problem is the interactor's.
        let result = rules.judge(&mut runner, program, &case);
        report::exchange(&result);
        (Status::of([result.verdict()]), None)
    } else {
        let output = judging::output_file(&runner);
        let files = [&*case.input, &output];
        let (outcome, failure) = rules
            .files
            .run(&mut runner, program, &rules.limits, files)?;
        report::run(&output, &outcome, failure.as_ref())?;
        failure.map_or((Status::Success, Some(output)), |_| {
            (Status::SolutionFailed, None)
        })
    };

    if has_home && save.is_none() && io::stdin().is_terminal() {
        save = report::ask_whether_to_save(output.is_some())?;
    }
    if let (Some((name, accept)), Some(problem)) = (save, &plan.draft.problem) {
        validate(plan, &mut runner, &case.input)?;
        let case = Case::new(name, case.input, output.filter(|_| accept));
        let mut store = CaseStore::open(&problem.cases_folder)?;
        let (name, stored) = store.add(&case)?;
        // Only the case that the user has named is theirs to refresh.
        let is_refresh = stored == Stored::AnswerDiffers && name.eq_ignore_ascii_case(&case.name);
        let old = is_refresh
            .then(|| store.replace_answer(&case))
            .transpose()?;
        store.commit()?;
        match old {
            Some((file, old)) => report::refreshed(&file, &old),
            None => report::saved(&problem.cases_folder, &name, stored, case.answer.is_some()),
        }
    }
    Ok(status)
}

/// Refuses an input that the problem's validator rejects. That is built only now, so that trying
/// an input never waits for it.
fn validate(plan: &Plan, runner: &mut Runner, input: &Path) -> Result<()> {
    let draft = Draft {
        validates: true,
        ..plan.draft.clone()
    };
    let plan = draft.build(Profile::Release)?;
    let Some(program) = plan.helper(Role::Validator)? else {
        return Ok(());
    };
    match validator::validate(&program, runner, &plan.limits, input)? {
        Validity::Valid => Ok(()),
        Validity::Invalid(said) => {
            bail!("the validator rejects this input, so it was not saved\n{said}")
        }
        Validity::Unknown(finding) => {
            bail!("the validator failed, so the input was not saved: {finding}")
        }
    }
}

/// Lets the solution talk to the user, a line at a time.
pub fn by_hand(plan: &Plan) -> Result<Status> {
    let Ok(program) = plan.solutions[0].program.as_ref().map_err(report::finding) else {
        return Ok(Status::SolutionFailed);
    };
    report::invite_to_play();
    let end = process::converse(program, &plan.limits, report::spoken)?;
    let failure = failure::of_end(end);
    failure.iter().for_each(report::finding);
    Ok(failure.map_or(Status::Success, |_| Status::SolutionFailed))
}

fn read_input(file: &Path) -> Result<()> {
    if io::stdin().is_terminal() {
        report::invite();
    }
    let limit = LARGEST_INPUT_MIB * MIB;
    let length = io::copy(&mut io::stdin().take(limit + 1), &mut File::create(file)?);
    ensure!(
        length.context("cannot take in the input")? <= limit,
        "the input is larger than the limit of {LARGEST_INPUT_MIB} MiB"
    );
    Ok(())
}
