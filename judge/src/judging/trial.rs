//! Judging one program on one case.

use super::check::tool::{Question, Tool};
use super::check::{audit, unanswered};
use super::failure;
use super::rules::Rules;
use super::verdict::{CaseResult, Finding, Verdict};
use crate::cases::Case;
use crate::files::saved_text;
use crate::process::{End, Outcome, Program, Runner, Stop};
use crate::terminal::printable;
use anyhow::{Context, Result, bail};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

impl Rules {
    /// Runs `program` on `case` and checks it. Whatever goes wrong on the judge's side
    /// becomes a `JE`. The output stays in [`output_file`] until the runner's next case.
    pub fn judge(&self, runner: &mut Runner, program: &Program, case: &Case) -> CaseResult {
        let mut result = self
            .judge_passes(runner, program, case)
            .unwrap_or_else(|error| {
                CaseResult::not_run(&case.name, Finding::judge_error(&format!("{error:#}")))
            });
        self.doubts.weigh(&case.terms, &mut result);
        result
    }

    /// Runs the solution again, with fresh limits, for as long as a validator asks for that.
    /// The result has the most that any pass used.
    fn judge_passes(
        &self,
        runner: &mut Runner,
        program: &Program,
        case: &Case,
    ) -> Result<CaseResult> {
        let mut result = self.judge_pass(runner, program, case, false)?;
        let mut pass = 1;
        while result.verdict() == Verdict::Accepted
            && let Some(next_input) = self.next_pass(runner)
        {
            if pass >= self.most_passes {
                bail!("the validator asks for more passes than the limit of {pass}");
            }
            pass += 1;
            let mut next = case.clone();
            next.input = runner.scratch("pass-input");
            fs::rename(next_input, &next.input)?;
            let earlier =
                std::mem::replace(&mut result, self.judge_pass(runner, program, &next, true)?);
            result.cpu = result.cpu.max(earlier.cpu);
            result.wall = result.wall.max(earlier.wall);
            result.memory_kib = result.memory_kib.max(earlier.memory_kib);
        }
        if pass > 1 && result.verdict() != Verdict::Accepted {
            result
                .finding
                .message
                .insert_str(0, &format!("in pass {pass}: "));
        }
        Ok(result)
    }

    fn next_pass(&self, runner: &Runner) -> Option<PathBuf> {
        let tool = self.checker.as_ref().or(self.interactor.as_ref());
        tool?.next_pass(runner)
    }

    fn judge_pass(
        &self,
        runner: &mut Runner,
        program: &Program,
        case: &Case,
        is_later: bool,
    ) -> Result<CaseResult> {
        if let Some(interactor) = &self.interactor {
            return self.interact_and_audit(runner, program, interactor, case, is_later);
        }
        let (limits, output) = (self.limits_for(case), output_file(runner));
        let (outcome, failure) =
            self.files
                .run(runner, program, &limits, [&case.input, &output])?;
        let finding = match failure {
            Some(failure) => failure,
            None => self.check_pass(runner, case, &output, is_later)?,
        };
        Ok(measured(case, finding, &outcome))
    }

    /// Checks an `output` that a solution has written for `case`.
    pub fn check(&self, runner: &mut Runner, case: &Case, output: &Path) -> Result<Finding> {
        self.check_pass(runner, case, output, false)
    }

    fn check_pass(
        &self,
        runner: &mut Runner,
        case: &Case,
        output: &Path,
        is_later_pass: bool,
    ) -> Result<Finding> {
        if let Some(reason) = &self.unchecked {
            return Ok(Finding::new(Verdict::Unchecked, reason));
        }
        let Some(checker) = &self.checker else {
            return match &case.answer {
                Some(answer) => {
                    let files = [output, answer, &runner.scratch("answer")];
                    self.comparison
                        .check(files, case.terms.checker_args.as_deref())
                }
                None => Ok(Finding::new(Verdict::Unchecked, "there is no answer file")),
            };
        };
        let [input, answer] = &files_for_tools(runner, case)?;
        let question = Question {
            input,
            output,
            answer,
            terms: &case.terms,
            is_later_pass,
        };
        let reply = checker.ask(runner, &self.limits.for_tools(), question)?;
        if case.answer.is_none()
            && !unanswered::stands(checker, runner, &self.limits, question, &reply.finding)?
        {
            return Ok(Finding::new(
                Verdict::Unchecked,
                "there is no answer file, and the checker needs one",
            ));
        }
        // An early pass may take any output, and so may a case whose answer is to print nothing.
        // Behind an interactor, which has judged already, a checker often has nothing left to do.
        let may_accept_all = || {
            self.interactor.is_some()
                || is_later_pass
                || checker.next_pass(runner).is_some()
                || (case.answer.is_some() && audit::is_blank(answer) && audit::is_blank(output))
        };
        if let Some(beliefs) = &self.beliefs
            && reply.finding.verdict == Verdict::Accepted
            && !beliefs.in_checker(&reply).load(Ordering::Relaxed)
            && (audit::is_usage(&reply) || !may_accept_all())
        {
            match audit::audit(checker, runner, &self.limits, question, &reply)? {
                Some(fault) => return Ok(fault),
                None => beliefs.in_checker(&reply).store(true, Ordering::Relaxed),
            }
        }
        Ok(reply.finding)
    }

    /// The first time that an interactor accepts, it is tried with noise too, as a checker is.
    fn interact_and_audit(
        &self,
        runner: &mut Runner,
        program: &Program,
        interactor: &Tool,
        case: &Case,
        is_later_pass: bool,
    ) -> Result<CaseResult> {
        let output = output_file(runner);
        let (mut result, said) =
            self.interact(runner, program, interactor, case, &output, is_later_pass)?;
        if let Some(beliefs) = &self.beliefs
            && result.verdict() == Verdict::Accepted
            && !beliefs.interactor.load(Ordering::Relaxed)
            && !is_later_pass
            && self.next_pass(runner).is_none()
        {
            let (noise, output) = (audit::noisy_solution(), runner.scratch("decoy-output"));
            let (other, _) = self.interact(runner, &noise, interactor, case, &output, false)?;
            // To ask for another pass is to put the verdict off.
            let is_final = (self.next_pass(runner)).is_none_or(|it| fs::remove_file(it).is_err());
            if is_final && other.mark() == result.mark() {
                result.finding = audit::of_interactor(&said);
            } else {
                beliefs.interactor.store(true, Ordering::Relaxed);
            }
        }
        Ok(result)
    }

    /// Also returns the interactor's standard error.
    fn interact(
        &self,
        runner: &mut Runner,
        program: &Program,
        interactor: &Tool,
        case: &Case,
        output: &Path,
        is_later_pass: bool,
    ) -> Result<(CaseResult, String)> {
        let [input, answer] = &files_for_tools(runner, case)?;
        let limits = self.limits_for(case);
        File::create(output)?;
        let question = Question {
            input,
            output,
            answer,
            terms: &case.terms,
            is_later_pass,
        };
        let call = interactor.call(runner, question)?;
        let run = runner.interact(program, &limits, &call, interactor.accepting_status())?;

        let says = interactor.finding(runner, &run.interactor, &limits, &case.terms);
        let was_waiting = run.solution.end == End::Stopped(Stop::Idle);
        let interactor_hung = was_waiting && matches!(run.interactor.end, End::Stopped(_));
        let interactor_decides = run.interactor_ended_first || interactor_hung;
        let has_checker = self.checker.is_some() || self.unchecked.is_some();
        let mut finding = match failure::find(&run.solution, &limits) {
            Some(failure) if run.interactor.end == End::Stopped(Stop::Moot) => failure
                .with_detail("The solution did not read the interactor's replies."),
            // Points go only to a solution that has kept its limits.
            _ if interactor_decides && says.mark().points == 0.0 => says,
            Some(failure) if was_waiting && !run.interactor_ended_first => failure.with_detail(
                "Both sides were waiting. Flush the output after every line, and end it with a newline.",
            ),
            Some(failure) => failure,
            None if says.verdict == Verdict::Accepted && has_checker => {
                self.check_pass(runner, case, output, is_later_pass)?
            }
            // The checker has the last word on a share too, and can only lower it.
            None if says.mark().points > 0.0 && has_checker => {
                let checked = self.check_pass(runner, case, output, is_later_pass)?;
                if checked.mark().points < says.mark().points { checked } else { says }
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
        let result = CaseResult {
            transcript: Some(printable::lines(&run.transcript)),
            ..measured(case, finding, &run.solution)
        };
        Ok((result, run.interactor.stderr))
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
        stderr: printable::lines(&outcome.stderr),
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
