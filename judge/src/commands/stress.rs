//! `judge stress`.

use crate::judging::Status;
use crate::plan::pruning::OffArgs;
use crate::plan::{CastArgs, RuleArgs};
use crate::report::{print_warning, stress as report};
use crate::stress::{self, Programs};
use crate::terminal::printable;
use crate::workspace::BuildArgs;
use crate::workspace::build::Profile;
use anyhow::Result;
use clap::{ArgMatches, Args as _, Command};

const EXAMPLES: &str = "\
Examples:
  judge stress two-sum                 against its naive variant, for 10 seconds
  judge stress two-sum:hashed --reference main --seed 1 --rounds 500 --size 8
  judge stress sticks --slowest --size 20 --seconds 60
  judge stress --cmd ./fast --reference-cmd 'python3 slow.py' --generator 'python3 gen.py'";

/// Look for a small input on which a solution fails, and save it as a case
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// PROBLEM, PROBLEM:VARIANT or a source file [default: the problem whose folder this is]
    solution: Option<String>,
    /// Hunt for the input with the most nodes, or the most time, and save it as slow-N
    #[arg(long)]
    slowest: bool,
    #[command(flatten)]
    options: stress::Options,
    #[command(flatten)]
    off: OffArgs,
    #[command(flatten)]
    programs: CastArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    build: BuildArgs,
}

pub fn run(args: &Args, typed: &ArgMatches) -> Result<Status> {
    let draft = args.programs.draft(args.solution.as_deref(), &args.rules)?;
    let (plan, helpers) = (
        args.off
            .add_to(draft)
            .built_with(&args.build)
            .build(Profile::Release)?,
        &args.programs.helpers,
    );
    plan.warnings.iter().for_each(print_warning);
    let solution = plan.solutions[0].program.as_ref();
    let Ok(solution) = solution.map_err(report::compile_error) else {
        return Ok(Status::SolutionFailed);
    };
    let programs = Programs::of_one(&plan, solution, helpers)?;
    let (options, rounds, flags) = (&args.options, args.options.rounds(), judging_flags(typed));
    let ending = if args.slowest {
        report::introduce_slowest(&programs, rounds);
        let (wants_answer, reports) = (
            !helpers.no_reference,
            (report::failure_found as _, report::record as _),
        );
        match stress::slowest(&programs, options, rounds, wants_answer, reports)? {
            Ok(worst) => {
                let status = worst.status();
                return report::worst(&programs, worst, &flags).map(|()| status);
            }
            Err(ending) => ending,
        }
    } else {
        report::introduce(&programs, rounds);
        stress::hunt(&programs, options, rounds, report::failure_found)?
    };
    let status = ending.status(helpers.no_reference);
    report::ending(&programs, ending, status, &flags)?;
    Ok(status)
}

/// The flags that `judge run` needs to judge as this command did.
fn judging_flags(typed: &ArgMatches) -> String {
    let rules = RuleArgs::augment_args(Command::new(""));
    let mut flags = String::new();
    for id in rules
        .get_arguments()
        .map(|flag| flag.get_id().as_str())
        .chain(["cmd", "off"])
    {
        let name = id.replace('_', "-");
        match typed.try_get_one::<bool>(id) {
            Ok(Some(true)) => flags += &format!(" --{name}"),
            Ok(_) => {}
            Err(_) => {
                for value in typed.get_raw(id).into_iter().flatten() {
                    flags += &format!(" {}", printable::flag(&name, &value.to_string_lossy()));
                }
            }
        }
    }
    flags
}
