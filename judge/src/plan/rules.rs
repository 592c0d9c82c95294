//! How a solution is judged: a problem's settings, and the flags that override them.

use super::source::Source;
use crate::judging::NamedFiles;
use crate::judging::check::Comparison;
use crate::process::{Limits, MIB};
use crate::settings::{self, FileName, Limit, Mode, Objective, Protocol, Settings, Tolerance};
use crate::workspace::{Problem, Role};
use anyhow::{Context, Result, ensure};
use std::path::Path;
use std::time::Duration;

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
    /// A program that checks the output
    #[arg(long, value_name = "COMMAND")]
    pub checker: Option<String>,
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
    /// The checker or the interactor, if there is one.
    pub(super) fn tool(&self, role: Role, problem: Option<&Problem>) -> Result<Option<Source>> {
        let settings = problem.map(Problem::settings).transpose()?;
        self.tool_under(role, problem, &settings.unwrap_or_default())
    }

    /// As [`Self::tool`], with `settings` in place of the problem's own.
    pub(super) fn tool_under(
        &self,
        role: Role,
        problem: Option<&Problem>,
        settings: &Settings,
    ) -> Result<Option<Source>> {
        if self.replaces(role) {
            return Source::tool(role, self.command(role), None);
        }
        let own = Source::tool(role, None, problem)?;
        let stated = match role {
            Role::Checker => &settings.checker,
            Role::Interactor => &settings.interactor,
            _ => &settings.validator,
        };
        ensure!(
            own.is_none() || stated.is_none(),
            "the problem has both tools/{0}.rs and a `{0}` in {1}: remove one",
            role.name(),
            settings::FILE_NAME
        );
        let folder = problem.map_or(Path::new(""), |problem| &problem.folder);
        Ok(own.or(stated
            .as_ref()
            .map(|path| Source::from_file(&folder.join(path)))))
    }

    /// The command that a flag gives for `role`.
    pub(super) fn command(&self, role: Role) -> Option<&str> {
        match role {
            Role::Checker => self.checker.as_deref(),
            Role::Interactor => self.interactor.as_deref(),
            _ => None,
        }
    }

    /// Whether a flag takes the place of the problem's own tool in `role`.
    pub(super) fn replaces(&self, role: Role) -> bool {
        let compares = self.compare.is_some() || self.tolerance.is_some() || self.ignore_case;
        self.command(role).is_some() || (role == Role::Checker && compares)
    }

    /// The settings speak only of the problem's own tools.
    pub(super) fn protocol_of(&self, role: Role, settings: &Settings) -> Protocol {
        let stated = settings.protocol.filter(|_| self.command(role).is_none());
        self.protocol.or(stated).unwrap_or_default()
    }

    /// Lays the flags over what `settings` say of single cases, and of their scores.
    pub(super) fn overrule(&self, settings: &mut Settings) -> Result<()> {
        settings.objective = self.objective.or(settings.objective);
        settings.time_limit = self.time_limit.or(settings.time_limit);
        settings.drop_narrower_limits(self.time_limit.is_some(), self.memory_limit.is_some());
        if self.ignore_case {
            let own = settings
                .cases
                .values_mut()
                .flat_map(|case| &mut case.checker_args);
            own.for_each(|flags| flags.retain(|flag| flag != "case_sensitive"));
        }
        // A Kattis package's flags suit any validator, but no other kind of program.
        let is_foreign = [Role::Checker, Role::Interactor]
            .into_iter()
            .any(|role| self.command(role).is_some() && self.protocol != Some(Protocol::Kattis));
        if is_foreign || self.checker_args.is_some() {
            let words = self.checker_args.as_deref().map(shlex::split);
            settings.checker_args = words
                .map(|words| words.context("--checker-args has an unclosed quote"))
                .transpose()?;
            settings
                .cases
                .values_mut()
                .for_each(|case| case.checker_args = None);
        }
        Ok(())
    }

    pub(super) fn files(&self, stated: &Settings) -> NamedFiles {
        NamedFiles {
            input: self.input_file.clone().or(stated.input_file.clone()),
            output: self.output_file.clone().or(stated.output_file.clone()),
        }
    }

    pub(super) fn limits(&self, stated: &Settings) -> Limits {
        let time = self.time_limit.or(stated.time_limit);
        let memory = self.memory_limit.or(stated.memory_limit);
        let output = self.output_limit.or(stated.output_limit);
        let bytes = |mib: Limit| (mib.0 * MIB as f64) as u64;
        Limits::for_solution(
            Duration::from_secs_f64(time.unwrap_or(settings::DEFAULT_TIME_LIMIT).0),
            bytes(memory.unwrap_or(settings::DEFAULT_MEMORY_LIMIT)),
            bytes(output.unwrap_or(settings::DEFAULT_OUTPUT_LIMIT)),
        )
    }

    pub(super) fn mode(&self, settings: &Settings) -> Result<Mode> {
        // A tolerance alone means floats.
        let chosen = |mode: Option<Mode>, tolerance: Option<Tolerance>| -> Result<Option<Mode>> {
            let is_other = mode.is_some_and(|mode| mode != Mode::Floats);
            ensure!(
                !is_other || tolerance.is_none(),
                "a tolerance applies only to the comparison `floats`"
            );
            Ok(mode.or(tolerance.map(|_| Mode::Floats)))
        };
        let by_flags = chosen(self.compare, self.tolerance)?;
        Ok(by_flags
            .or(chosen(settings.compare, settings.tolerance)?)
            .unwrap_or_default())
    }

    /// `kattis_flags` are for the mode of that name.
    pub(super) fn comparison(
        &self,
        settings: &Settings,
        kattis_flags: &[String],
    ) -> Result<Comparison> {
        let mode = self.mode(settings)?;
        let tolerance = self
            .tolerance
            .or(settings.tolerance)
            .unwrap_or(settings::DEFAULT_TOLERANCE);
        let stated = settings.ignore_case == Some(true) && self.compare != Some(Mode::Exact);
        let ignore_case = self.ignore_case || stated;
        ensure!(
            !ignore_case || mode != Mode::Exact,
            "the comparison `exact` cannot ignore letter case"
        );
        let mut comparison = Comparison::new(mode, tolerance.0, kattis_flags)?;
        comparison.ignore_case |= ignore_case;
        Ok(comparison)
    }
}
