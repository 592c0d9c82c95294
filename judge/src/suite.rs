//! The cases and rules of one problem, from its settings and the command line.

use crate::cases::{self, Case};
use crate::check::tool::{Protocol, Tool};
use crate::check::{Comparison, DEFAULT_TOLERANCE, Mode};
use crate::process::{Limits, MIB, Program, Runner};
use crate::trial::Rules;
use crate::verdict::CaseResult;
use crate::workspace::build::Built;
use crate::workspace::settings::{Limit, Settings, Tolerance};
use crate::workspace::{Binary, Problem, Role, Solution};
use anyhow::{Result, anyhow, ensure};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::Duration;

const DEFAULT_TIME_LIMIT: f64 = 2.0;
const DEFAULT_MEMORY_LIMIT: f64 = 256.0;
const DEFAULT_OUTPUT_LIMIT: f64 = 256.0;

/// The flags that choose cases.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Cases")]
pub struct CaseArgs {
    /// A folder or a zip of cases, instead of the problem's own
    #[arg(long, value_name = "DIR")]
    pub cases: Option<PathBuf>,
    /// Only the cases of this name; `*` stands for any text
    #[arg(long = "case", value_name = "NAME")]
    pub picked: Vec<String>,
}

impl CaseArgs {
    /// A problem with no folder of cases has none.
    pub fn find(&self, problem: Option<&Problem>) -> Result<Vec<Case>> {
        let own = problem
            .map(|problem| &problem.cases_folder)
            .filter(|folder| folder.exists());
        let cases = self
            .cases
            .as_ref()
            .or(own)
            .map_or(Ok(Vec::new()), |path| cases::find(path))?;
        if let Some(path) = &self.cases {
            ensure!(
                !cases.is_empty(),
                "there are no cases in {path:?}: a case is NAME.in with NAME.out or NAME.ans"
            );
        }
        cases::pick(cases, &self.picked)
    }

    /// Whether `solution` is declared too slow on `case`. The declaration is about the
    /// problem's own cases, and yields to a choice by name.
    pub fn is_declared_slow(&self, case: &Case, settings: &Settings, solution: &Solution) -> bool {
        let declared = solution
            .variant
            .as_deref()
            .and_then(|variant| settings.variants.get(variant));
        let declared = declared.filter(|_| self.cases.is_none() && self.picked.is_empty());
        declared.is_some_and(|declared| declared.slow.iter().any(|pattern| case.matches(pattern)))
    }

    /// Removes the cases on which `solution` is declared too slow, and returns how many.
    pub fn skip_slow(
        &self,
        cases: &mut Vec<Case>,
        settings: &Settings,
        solution: &Solution,
    ) -> usize {
        let before = cases.len();
        cases.retain(|case| !self.is_declared_slow(case, settings, solution));
        before - cases.len()
    }
}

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
    /// The problem's own tools that [`Self::rules`] needs built.
    pub fn tools<'a>(&self, problem: &'a Problem) -> Result<Vec<&'a Binary>> {
        let roles = [Role::Checker, Role::Interactor].into_iter();
        roles
            .filter_map(|role| self.own_tool(problem, role).transpose())
            .collect()
    }

    fn own_tool<'a>(&self, problem: &'a Problem, role: Role) -> Result<Option<&'a Binary>> {
        let overridden = match role {
            Role::Checker => {
                self.checker.is_some() || self.compare.is_some() || self.tolerance.is_some()
            }
            _ => self.interactor.is_some(),
        };
        if overridden {
            Ok(None)
        } else {
            problem.tool(role)
        }
    }

    /// The rules for a problem whose [tools](Self::tools) are built, or for no problem.
    pub fn rules(&self, problem: Option<(&Problem, &Built)>) -> Result<Rules> {
        let settings =
            problem.map_or(Ok(Settings::default()), |(problem, _)| problem.settings())?;
        let tool = |role: Role, command: &Option<String>| -> Result<Option<Tool>> {
            if let Some(command) = command {
                let (program, protocol) =
                    (Program::parse(command)?, self.protocol.unwrap_or_default());
                return Ok(Some(Tool { program, protocol }));
            }
            let Some((problem, built)) = problem else {
                return Ok(None);
            };
            let Some(binary) = self.own_tool(problem, role)? else {
                return Ok(None);
            };
            let program = built.get(binary).cloned().map_err(|errors| {
                anyhow!(
                    "the {} of {} does not compile\n{errors}",
                    role.name(),
                    problem.name
                )
            })?;
            let protocol = self.protocol.or(settings.protocol).unwrap_or_default();
            Ok(Some(Tool { program, protocol }))
        };
        Ok(Rules {
            limits: self.limits(&settings),
            comparison: self.comparison(&settings)?,
            checker: tool(Role::Checker, &self.checker)?,
            interactor: tool(Role::Interactor, &self.interactor)?,
        })
    }

    pub fn limits(&self, settings: &Settings) -> Limits {
        let value = |flag: Option<Limit>, setting: Option<Limit>, default: f64| {
            flag.or(setting).map_or(default, |limit| limit.0)
        };
        let bytes = |mib: f64| (mib * MIB as f64) as u64;
        Limits::for_solution(
            Duration::from_secs_f64(value(
                self.time_limit,
                settings.time_limit,
                DEFAULT_TIME_LIMIT,
            )),
            bytes(value(
                self.memory_limit,
                settings.memory_limit,
                DEFAULT_MEMORY_LIMIT,
            )),
            bytes(value(
                self.output_limit,
                settings.output_limit,
                DEFAULT_OUTPUT_LIMIT,
            )),
        )
    }

    fn comparison(&self, settings: &Settings) -> Result<Comparison> {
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
                .map_or(DEFAULT_TOLERANCE, |given| given.0),
        })
    }
}

/// Judges `program` on each case, as many at once as there are `runners`, and hands the
/// results to `report` in the order of `cases`.
pub fn judge_all(
    runners: &mut [Runner],
    rules: &Rules,
    program: &Program,
    cases: &[Case],
    mut report: impl FnMut(&Case, CaseResult),
) {
    if let [runner] = runners {
        return cases
            .iter()
            .for_each(|case| report(case, rules.judge(runner, program, case)));
    }
    let next = AtomicUsize::new(0);
    let (sender, receiver) = mpsc::channel();
    std::thread::scope(|scope| {
        for runner in runners {
            let (sender, next) = (sender.clone(), &next);
            scope.spawn(move || {
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(case) = cases.get(index) else { break };
                    let _ = sender.send((index, rules.judge(runner, program, case)));
                }
            });
        }
        drop(sender);
        let (mut early, mut reported) = (BTreeMap::new(), 0);
        for (index, result) in receiver {
            early.insert(index, result);
            while let Some(result) = early.remove(&reported) {
                report(&cases[reported], result);
                reported += 1;
            }
        }
    });
}
