//! How a solution is judged: a problem's settings, and the flags that override them.

use super::source::Source;
use crate::judging::check::Comparison;
use crate::process::{Limits, MIB};
use crate::settings::{self, Limit, Mode, Protocol, Settings, Tolerance};
use crate::workspace::{Problem, Role};
use anyhow::{Result, ensure};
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
    /// How to compare the output with the answer file, instead of the problem's checker
    #[arg(long, value_name = "MODE", conflicts_with = "checker")]
    pub compare: Option<Mode>,
    /// Compare as floats, with this absolute or relative tolerance [default: 1e-6]
    #[arg(long, value_name = "ERROR", conflicts_with = "checker")]
    pub tolerance: Option<Tolerance>,
    /// A program that checks the output
    #[arg(long, value_name = "COMMAND")]
    pub checker: Option<String>,
    /// A program that the solution talks to
    #[arg(long, value_name = "COMMAND")]
    pub interactor: Option<String>,
    /// The protocol of the checker and the interactor [default: testlib]
    #[arg(long)]
    pub protocol: Option<Protocol>,
}

impl RuleArgs {
    /// The checker or the interactor, if there is one.
    pub(super) fn tool(&self, role: Role, problem: Option<&Problem>) -> Result<Option<Source>> {
        let compares = self.compare.is_some() || self.tolerance.is_some();
        match role {
            Role::Checker if compares => Ok(None),
            Role::Checker => Source::tool(role, self.checker.as_deref(), problem),
            _ => Source::tool(role, self.interactor.as_deref(), problem),
        }
    }

    /// The settings speak only of the problem's own tools.
    pub(super) fn protocol_of(&self, tool: &Source, settings: &Settings) -> Protocol {
        let stated = settings.protocol.filter(|_| tool.file().is_some());
        self.protocol.or(stated).unwrap_or_default()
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

    pub(super) fn comparison(&self, settings: &Settings) -> Result<Comparison> {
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
        Ok(Comparison {
            mode: by_flags
                .or(chosen(settings.compare, settings.tolerance)?)
                .unwrap_or_default(),
            tolerance: self
                .tolerance
                .or(settings.tolerance)
                .unwrap_or(settings::DEFAULT_TOLERANCE)
                .0,
        })
    }
}
