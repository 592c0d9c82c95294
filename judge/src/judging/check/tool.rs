//! Checkers and interactors: how they are called, and whose fault their failure is.

use super::credit::Scale;
use super::interpreter;
use super::protocols::{self, Report, Ruling, kattis, scored, testlib};
use crate::cases::Terms;
use crate::judging::failure;
use crate::judging::verdict::Finding;
use crate::process::{End, Limits, Outcome, Program, Runner};
use crate::settings::Protocol;
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// A checker or an interactor.
#[derive(Clone, Debug)]
pub struct Tool {
    program: Program,
    protocol: Protocol,
    /// They follow the files, unless a case has its own.
    arguments: Vec<String>,
    scale: Scale,
    /// Known once a checker has ended without testlib's words.
    speaks_lemon: Arc<OnceLock<bool>>,
}

/// What a tool is asked about. A checker reads `output`, and an interactor writes it.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub input: &'a Path,
    pub output: &'a Path,
    pub answer: &'a Path,
    pub terms: &'a Terms,
    /// Whether an earlier pass has left its feedback.
    pub is_later_pass: bool,
}

impl Tool {
    pub fn new(program: Program, protocol: Protocol, arguments: Vec<String>, scale: Scale) -> Self {
        Self {
            program,
            protocol,
            arguments,
            scale,
            speaks_lemon: Arc::default(),
        }
    }

    /// For a command that the user typed, which may end in a Kattis validator's flags.
    pub fn with_flags_last(mut self) -> Self {
        if self.protocol == Protocol::Kattis {
            let flags = kattis::split_off_flags(&mut self.program);
            self.arguments.splice(..0, flags);
        }
        self
    }

    pub fn gives_raw_scores(&self) -> bool {
        self.scale == Scale::Raw
    }

    /// The exit status with which it accepts.
    pub fn accepting_status(&self) -> i32 {
        match self.protocol {
            Protocol::Kattis => kattis::ACCEPTED,
            _ => 0,
        }
    }

    /// The input of another pass, if its last run has asked for one.
    pub fn next_pass(&self, runner: &Runner) -> Option<PathBuf> {
        let file = kattis::next_pass(&feedback_folder(runner));
        (self.protocol == Protocol::Kattis && file.exists()).then_some(file)
    }

    /// The command line for one question.
    pub fn call(&self, runner: &Runner, question: Question) -> Result<Program> {
        let Question {
            input,
            output,
            answer,
            terms,
            ..
        } = question;
        let feedback = feedback_folder(runner);
        if matches!(self.protocol, Protocol::Kattis | Protocol::Lemon) && !question.is_later_pass {
            let _ = fs::remove_dir_all(&feedback);
            fs::create_dir(&feedback)?;
        }
        let program = match self.protocol {
            Protocol::Testlib => self.program.with_arguments([input, output, answer]),
            Protocol::Kattis => self.program.with_arguments([input, answer, &feedback]),
            Protocol::Cms => self.program.with_arguments([input, answer, output]),
            Protocol::Lemon => {
                let rest =
                    scored::lemon_arguments(scored::lemon_full_score(terms.worth), &feedback);
                self.program
                    .with_arguments([input, output, answer])
                    .with_arguments(rest)
            }
        };
        Ok(program.with_arguments(terms.checker_args.as_ref().unwrap_or(&self.arguments)))
    }

    /// Runs it as a checker, with limits of its own.
    pub fn check(
        &self,
        runner: &mut Runner,
        limits: &Limits,
        question: Question,
    ) -> Result<Finding> {
        let program = self.call(runner, question)?;
        let (limits, stdout) = (limits.for_tools(), runner.scratch("checker-output"));
        let outcome = runner.run(&program, &limits, question.output, &stdout);
        let outcome = outcome.context("the checker")?;
        let stdout = match outcome.output_bytes {
            0 => String::new(),
            _ => protocols::start_of(&stdout),
        };
        let report = self.report(runner, &outcome, &stdout, &limits, question.terms);
        // Without its last three arguments, a Lemon checker may also fail or crash.
        let is_doubtful =
            !matches!(outcome.end, End::Stopped(_)) && !testlib::has_opening(&outcome.stderr);
        if self.protocol == Protocol::Testlib
            && is_doubtful
            && *self
                .speaks_lemon
                .get_or_init(|| self.answers_as_lemon(runner, &limits, question))
        {
            return Ok(Finding::judge_error(
                "the checker writes a score file, as a Lemon checker does: try --protocol lemon",
            ));
        }
        Ok(report.finding("checker", self.scale, question.terms.worth))
    }

    /// A Lemon checker exits with 0 whatever it finds, so only a call of its own kind shows it.
    fn answers_as_lemon(&self, runner: &mut Runner, limits: &Limits, question: Question) -> bool {
        let lemon = Self::new(
            self.program.clone(),
            Protocol::Lemon,
            Vec::new(),
            self.scale,
        );
        let (folder, stdout) = (feedback_folder(runner), runner.scratch("checker-output"));
        // Any other checker may take the full score for the name of a report to write.
        let call = lemon
            .call(runner, question)
            .map(|call| call.in_folder(&folder, &[]));
        let ran = call.and_then(|call| runner.run(&call, limits, question.output, &stdout));
        ran.is_ok() && scored::lemon_score(&folder).is_some()
    }

    /// What a finished run of this tool as an interactor says.
    pub fn finding(
        &self,
        runner: &Runner,
        outcome: &Outcome,
        limits: &Limits,
        terms: &Terms,
    ) -> Finding {
        let report = self.report(runner, outcome, "", &limits.for_tools(), terms);
        report.finding("interactor", self.scale, terms.worth)
    }

    fn report(
        &self,
        runner: &Runner,
        outcome: &Outcome,
        stdout: &str,
        limits: &Limits,
        terms: &Terms,
    ) -> Report {
        let (feedback, stderr) = (feedback_folder(runner), outcome.stderr.as_str());
        let said = if stderr.is_empty() { stdout } else { stderr };
        let fault = |cause: String| Report {
            ruling: Ruling::Fault(cause),
            text: match self.protocol {
                Protocol::Kattis => kattis::message(&feedback, said),
                _ => said.to_owned(),
            },
        };
        let quotable = || protocols::start_of(&runner.scratch("output"));
        let report = match (self.protocol, outcome.end) {
            (Protocol::Testlib, End::Exited(1 | 2))
                if interpreter::crashed(&self.program, said, &quotable()) =>
            {
                Some(fault("crashed".to_owned()))
            }
            (Protocol::Testlib, End::Exited(status)) => testlib::read(status, stderr, stdout),
            (Protocol::Kattis, End::Exited(status)) => kattis::read(status, said, &feedback),
            (Protocol::Cms, End::Exited(0)) => Some(scored::read_cms(stderr, stdout)),
            (Protocol::Lemon, End::Exited(0)) => Some(scored::read_lemon(
                scored::lemon_full_score(terms.worth),
                &feedback,
            )),
            _ => None,
        };
        report.unwrap_or_else(|| {
            let cause = failure::find(outcome, limits).map(|failure| failure.message);
            fault(format!("failed: {}", cause.unwrap_or_default()))
        })
    }
}

/// Kattis's protocol requires the final slash.
fn feedback_folder(runner: &Runner) -> PathBuf {
    runner.scratch("feedback/")
}
