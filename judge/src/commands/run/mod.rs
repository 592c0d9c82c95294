//! `judge run`.

mod checked;
mod session;
mod watch;

use super::Status;
use crate::report::Format;
use crate::suite::{CaseArgs, RuleArgs};
use crate::workspace::{Problem, Solution, Workspace};
use anyhow::{Result, ensure};

const EXAMPLES: &str = "\
Examples:
  judge run                   every problem's main solution
  judge run two-sum:naive     one variant
  judge run two-sum --watch   again on every save
  judge run two-sum --case 3 --debug
  judge run --cmd 'python3 solve.py' --cases tests --time-limit 1";

/// Build solutions, run them on their cases, and check and time them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// PROBLEM or PROBLEM:VARIANT [default: the problem whose folder this is, or all]
    #[arg(value_name = "SOLUTION")]
    solutions: Vec<String>,
    /// Judge this program instead, in any language. No shell is involved
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["variants", "debug"])]
    cmd: Option<String>,
    /// Judge each problem's variants too
    #[arg(long)]
    variants: bool,
    /// Rerun each WA and RE with overflow checks and debug assertions
    #[arg(long)]
    debug: bool,
    /// Rebuild and rerun on every save, starting with the cases that failed last
    #[arg(long, short)]
    watch: bool,
    /// How many cases run at once. More than one makes times less steady
    #[arg(long, short, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: u16,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    cases: CaseArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    match args.watch {
        true => watch::run(args),
        false => session::run(args, None),
    }
}

/// The solutions that the command line names.
fn choose<'a>(workspace: &'a Workspace, args: &Args) -> Result<Vec<(&'a Problem, &'a Solution)>> {
    let mut names: Vec<&str> = args.solutions.iter().map(String::as_str).collect();
    if names.is_empty() {
        let is_specific = args.cmd.is_some() || args.cases.cases.is_some();
        if workspace.current_problem().is_some() || (is_specific && workspace.problems.len() > 1) {
            names.push("");
        } else {
            names.extend(
                workspace
                    .problems
                    .iter()
                    .map(|problem| problem.name.as_str()),
            );
        }
    }
    ensure!(
        !names.is_empty(),
        "there are no problems yet: add one with `judge new NAME`"
    );
    let mut chosen = Vec::new();
    for name in names {
        let (problem, solution) = workspace.solution(name)?;
        match args.variants && solution.variant.is_none() {
            true => chosen.extend(problem.solutions.iter().map(|solution| (problem, solution))),
            false => chosen.push((problem, solution)),
        }
    }
    Ok(chosen)
}
