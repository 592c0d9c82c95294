//! Checkers and interactors: how they are called, and whose fault their failure is.

use super::credit::Scale;
use super::interpreter::{self, NOT_RUN};
use super::protocols::{self, Report, Ruling, hydro, kattis, scored, testlib};
use crate::cases::Terms;
use crate::judging::failure;
use crate::judging::verdict::Finding;
use crate::process::{End, Limits, Outcome, Program, Runner};
use crate::settings::Protocol;
use anyhow::{Context, Result};
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The words of a command that stand for its files.
pub const PLACEHOLDERS: [&str; 3] = ["{input}", "{output}", "{answer}"];
const IF_IT_FAILS: &str = "If it takes other arguments, place them with {input}, {output} and {answer}, \
    or try --protocol kattis, --protocol cms or --protocol lemon.";

/// A checker or an interactor.
#[derive(Clone, Debug)]
pub struct Tool {
    pub program: Program,
    pub protocol: Protocol,
    /// They follow the files, unless a case has its own.
    pub arguments: Vec<String>,
    pub scale: Scale,
}

/// What a checker has made of one output.
pub struct Reply {
    pub finding: Finding,
    /// All that it printed.
    pub said: String,
    /// Whether nothing but exit status 0 speaks for an acceptance.
    pub is_bare: bool,
    pub cpu: Duration,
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
    /// For a command that the user typed, which may end in a Kattis validator's flags.
    pub fn with_flags_last(mut self) -> Self {
        if self.protocol == Protocol::Kattis && !self.places_files(&Terms::default()) {
            let flags = kattis::split_off_flags(&mut self.program);
            self.arguments.splice(..0, flags);
        }
        self
    }

    fn arguments<'a>(&'a self, terms: &'a Terms) -> &'a [String] {
        terms.checker_args.as_ref().unwrap_or(&self.arguments)
    }

    fn mentions(&self, terms: &Terms, placeholder: &str) -> bool {
        let words = self.program.words().skip(1).filter_map(OsStr::to_str);
        let mut words = words.chain(self.arguments(terms).iter().map(String::as_str));
        words.any(|word| word.contains(placeholder))
    }

    fn places_files(&self, terms: &Terms) -> bool {
        PLACEHOLDERS.iter().any(|name| self.mentions(terms, name))
    }

    pub fn gets_answer(&self, terms: &Terms) -> bool {
        !self.places_files(terms) || self.mentions(terms, "{answer}")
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
        // It may run in another folder.
        let [input, output, answer] = [input, output, answer].map(std::path::absolute);
        let (input, output, answer) = (&input?, &output?, &answer?);
        let files: &[&PathBuf] = match self.protocol {
            Protocol::Kattis => &[input, answer],
            Protocol::Cms => &[input, answer, output],
            _ => &[input, output, answer],
        };
        let rest = match self.protocol {
            Protocol::Kattis => vec![feedback.into()],
            Protocol::Lemon => {
                scored::lemon_arguments(scored::lemon_full_score(terms.worth), &feedback).into()
            }
            _ => Vec::new(),
        };
        let arguments = self.arguments(terms);
        Ok(match self.places_files(terms) {
            true => {
                let values = Vec::from_iter(
                    PLACEHOLDERS
                        .into_iter()
                        .zip([input, output, answer].map(|file| file.as_os_str())),
                );
                self.program
                    .with_arguments(arguments)
                    .filled(&values)
                    .with_arguments(rest)
            }
            false => self
                .program
                .with_arguments(files)
                .with_arguments(rest)
                .with_arguments(arguments),
        })
    }

    /// Runs it as a checker, under `limits`.
    pub fn ask(&self, runner: &mut Runner, limits: &Limits, question: Question) -> Result<Reply> {
        let (program, stdout) = (
            self.call(runner, question)?,
            runner.scratch("checker-output"),
        );
        let outcome = runner.run(&program, limits, question.output, &stdout);
        let outcome = outcome.context("the checker")?;
        let stdout = match outcome.output_bytes {
            0 => String::new(),
            _ => protocols::start_of(&stdout),
        };
        let report = self.report(runner, &outcome, &stdout, limits, question.terms);
        let mut finding = report.finding("checker", self.scale, question.terms.worth);
        let may_be_foreign =
            self.protocol == Protocol::Testlib && !testlib::has_opening(&report.text);
        if may_be_foreign
            && matches!(report.ruling, Ruling::Fault(_))
            && !matches!(outcome.end, End::Stopped(_))
        {
            finding = finding.with_detail(IF_IT_FAILS);
        }
        Ok(Reply {
            finding,
            said: format!("{stdout}\n{}", outcome.stderr).trim().to_owned(),
            is_bare: may_be_foreign && report.ruling == Ruling::Accepted,
            cpu: outcome.cpu,
        })
    }

    /// What a finished run of this tool as an interactor says.
    pub fn finding(
        &self,
        runner: &Runner,
        outcome: &Outcome,
        limits: &Limits,
        terms: &Terms,
    ) -> Finding {
        let mut report = self.report(runner, outcome, "", &limits.for_tools(), terms);
        if report.ruling == Ruling::Accepted && interpreter::is_usage(&outcome.stderr) {
            report.ruling = Ruling::Fault("only printed its usage".to_owned());
        }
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
            (Protocol::Testlib | Protocol::Hydro, End::Exited(1 | 2))
                if interpreter::crashed(&self.program, said, &quotable()) =>
            {
                Some(fault("crashed".to_owned()))
            }
            (Protocol::Testlib, End::Exited(status)) => testlib::read(status, stderr, stdout),
            (Protocol::Hydro, End::Exited(_)) => Some(hydro::read(stderr)),
            (Protocol::Status, End::Exited(status)) if !NOT_RUN.contains(&status) => Some(Report {
                ruling: if status == 0 {
                    Ruling::Accepted
                } else {
                    Ruling::Rejected
                },
                text: said.to_owned(),
            }),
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
