//! The flags that say how a solution is judged.

use crate::settings::{FileName, Limit, Mode, Objective, Protocol, Settings, Tolerance};
use anyhow::{Context, Result};
use std::path::PathBuf;

/// The flags that override a problem's settings.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Limits and checking")]
pub struct RuleArgs {
    /// CPU time per case [default: the problem's, or 2]
    #[arg(long, value_name = "SECONDS")]
    pub time_limit: Option<Limit>,
    /// Resident memory [default: the problem's, or 256]
    #[arg(long, value_name = "MIB")]
    pub memory_limit: Option<Limit>,
    /// Standard output [default: the problem's, or 256]
    #[arg(long, value_name = "MIB")]
    pub output_limit: Option<Limit>,
    /// The solution reads this file, in a folder of its own, instead of standard input
    #[arg(long, value_name = "NAME", conflicts_with = "interactor")]
    pub input_file: Option<FileName>,
    /// The solution writes this file instead of standard output
    #[arg(long, value_name = "NAME", conflicts_with = "interactor")]
    pub output_file: Option<FileName>,
    /// How to compare the output with the answer file, instead of the problem's checker
    #[arg(long, value_name = "MODE", conflicts_with = "checker")]
    pub compare: Option<Mode>,
    /// Compare as floats, with this absolute or relative tolerance [default: 1e-6]
    #[arg(long, value_name = "ERROR", conflicts_with = "checker")]
    pub tolerance: Option<Tolerance>,
    /// Compare without regard to ASCII letter case
    #[arg(long, conflicts_with = "checker")]
    pub ignore_case: bool,
    /// A program that checks the output. {input}, {output} and {answer} place its arguments
    #[arg(long, value_name = "COMMAND")]
    pub checker: Option<String>,
    /// Believe a checker even if it accepts whatever is printed
    #[arg(long)]
    pub any_output: bool,
    /// A program that the solution talks to
    #[arg(long, value_name = "COMMAND")]
    pub interactor: Option<String>,
    /// The protocol of the checker and the interactor [default: testlib]
    #[arg(long)]
    pub protocol: Option<Protocol>,
    /// Arguments that follow the files, for the checker, the interactor or `--compare kattis`
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true)]
    pub checker_args: Option<String>,
    /// The checker gives a raw score, which is better this way
    #[arg(long)]
    pub objective: Option<Objective>,
}

impl RuleArgs {
    /// The flags as the top layer of settings. There a program's path is a whole command.
    pub(super) fn settings(&self) -> Result<Settings> {
        let words =
            |text: &String| shlex::split(text).context("--checker-args has an unclosed quote");
        Ok(Settings {
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            output_limit: self.output_limit,
            input_file: self.input_file.clone(),
            output_file: self.output_file.clone(),
            compare: self.compare,
            tolerance: self.tolerance,
            ignore_case: self.ignore_case.then_some(true),
            checker: self.checker.as_ref().map(PathBuf::from),
            any_output: self.any_output.then_some(true),
            interactor: self.interactor.as_ref().map(PathBuf::from),
            protocol: self.protocol,
            checker_args: self.checker_args.as_ref().map(words).transpose()?,
            objective: self.objective,
            ..Settings::default()
        })
    }
}
