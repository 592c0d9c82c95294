//! Judging one program on one case.

use super::check::tool::Tool;
use super::check::{Comparison, unanswered};
use super::failure;
use super::verdict::{CaseResult, Finding, Verdict};
use crate::cases::Case;
use crate::files::saved_text;
use crate::process::{End, Limits, Outcome, Program, Runner, Stop};
use crate::terminal::printable;
use anyhow::{Context, Result};
use std::fs::File;
use std::path::{Path, PathBuf};

/// How a problem's cases are run and checked.
#[derive(Clone, Debug)]
pub struct Rules {
    pub limits: Limits,
    /// Used where there is no checker and no interactor.
    pub comparison: Comparison,
    pub checker: Option<Tool>,
    pub interactor: Option<Tool>,
}

impl Rules {
    /// Runs `program` on `case` and checks it. Whatever goes wrong on the judge's side
    /// becomes a `JE`. The output stays in [`output_file`] until the runner's next case.
    pub fn judge(&self, runner: &mut Runner, program: &Program, case: &Case) -> CaseResult {
        let result = match &self.interactor {
            Some(interactor) => self.judge_interactive(runner, program, interactor, case),
            None => self.judge_batch(runner, program, case),
        };
        result.unwrap_or_else(|error| {
            CaseResult::not_run(&case.name, Finding::judge_error(&format!("{error:#}")))
        })
    }

    fn judge_batch(
        &self,
        runner: &mut Runner,
        program: &Program,
        case: &Case,
    ) -> Result<CaseResult> {
        let output = output_file(runner);
        let outcome = runner.run(program, &self.limits, &case.input, &output)?;
        let finding = match failure::find(&outcome, &self.limits) {
            Some(failure) => failure,
            None => self.check(runner, case, &output)?,
        };
        Ok(measured(case, finding, &outcome))
    }

    /// Checks an `output` that a solution has written for `case`.
    pub fn check(&self, runner: &mut Runner, case: &Case, output: &Path) -> Result<Finding> {
        let Some(checker) = &self.checker else {
            return match &case.answer {
                Some(answer) => self
                    .comparison
                    .check(output, answer, &runner.scratch("answer")),
                None => Ok(Finding::new(Verdict::Unchecked, "there is no answer file")),
            };
        };
        let [input, answer] = files_for_tools(runner, case)?;
        let files = [&*input, output, &answer];
        match case.answer {
            Some(_) => checker.check(runner, &self.limits, files),
            None => unanswered::check(checker, runner, &self.limits, files),
        }
    }

    fn judge_interactive(
        &self,
        runner: &mut Runner,
        program: &Program,
        interactor: &Tool,
        case: &Case,
    ) -> Result<CaseResult> {
        let [input, answer] = files_for_tools(runner, case)?;
        let output = output_file(runner);
        File::create(&output)?;
        let call = interactor.call(runner, &input, &output, &answer)?;
        let run = runner.interact(program, &self.limits, &call, interactor.accepting_status())?;

        let says = interactor.finding(
            "interactor",
            runner,
            &run.interactor,
            &self.limits.for_tools(),
        );
        let was_waiting = run.solution.end == End::Stopped(Stop::Idle);
        let interactor_hung = was_waiting && matches!(run.interactor.end, End::Stopped(_));
        let interactor_decides = run.interactor_ended_first || interactor_hung;
        let mut finding = match failure::find(&run.solution, &self.limits) {
            _ if interactor_decides && says.verdict != Verdict::Accepted => says,
            Some(failure) if was_waiting && !run.interactor_ended_first => failure.with_detail(
                "Both sides were waiting. Flush the output after every line, and end it with a newline.",
            ),
            Some(failure) => failure,
            None if says.verdict == Verdict::Accepted && self.checker.is_some() => {
                self.check(runner, case, &output)?
            }
            None => says,
        };
        if finding.verdict == Verdict::WrongAnswer && case.answer.is_none() {
            finding = finding
                .with_detail("The case has no answer file, so the interactor got an empty one.");
        }
        if finding.verdict != Verdict::Accepted && !run.transcript.is_empty() {
            finding = finding
                .with_detail("The exchange (> from the solution, < from the interactor):")
                .with_detail(printable::last_lines(&run.transcript, 8));
        }
        Ok(CaseResult {
            transcript: Some(printable::lines(&run.transcript)),
            ..measured(case, finding, &run.solution)
        })
    }
}

/// Where [`Rules::judge`] puts the solution's output.
pub fn output_file(runner: &Runner) -> PathBuf {
    runner.scratch("output")
}

fn measured(case: &Case, finding: Finding, outcome: &Outcome) -> CaseResult {
    CaseResult {
        cpu: outcome.cpu,
        wall: outcome.wall,
        memory_kib: outcome.memory_bytes / 1024,
        ..CaseResult::not_run(&case.name, finding)
    }
}

/// The input and the answer, in a form that any tool can read. A missing answer is empty.
fn files_for_tools(runner: &Runner, case: &Case) -> Result<[PathBuf; 2]> {
    let readable = |file: &Path, name: &str| {
        let copy = runner.scratch(name);
        let tidy = || match saved_text::has_marks(file)? {
            true => saved_text::tidy_copy(file, &copy).map(|()| copy.clone()),
            false => Ok(file.to_owned()),
        };
        tidy().with_context(|| format!("cannot read {file:?}"))
    };
    let answer = match &case.answer {
        Some(answer) => readable(answer, "answer")?,
        None => File::create(runner.scratch("answer")).map(|_| runner.scratch("answer"))?,
    };
    Ok([readable(&case.input, "input")?, answer])
}
