//! `judge stress`.

use crate::judging::Status;
use crate::plan::{CastArgs, RuleArgs};
use crate::report::stress as report;
use crate::stress::{self, Cast};
use crate::terminal::printable;
use crate::workspace::build::Profile;
use anyhow::Result;
use clap::{ArgMatches, Args as _, Command};

const EXAMPLES: &str = "\
Examples:
  judge stress two-sum                 against its naive variant, for 10 seconds
  judge stress two-sum:hashed --reference main --seed 1 --rounds 500 --size 8
  judge stress --cmd ./fast --reference-cmd 'python3 slow.py' --generator 'python3 gen.py'";

/// Look for a small input on which a solution fails, and save it as a case
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// PROBLEM, PROBLEM:VARIANT or a source file [default: the problem whose folder this is]
    solution: Option<String>,
    #[command(flatten)]
    options: stress::Options,
    #[command(flatten)]
    cast: CastArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: &Args, typed: &ArgMatches) -> Result<Status> {
    let draft = args.cast.draft(args.solution.as_deref(), &args.rules)?;
    let plan = draft.build(Profile::Release)?;
    let cast = match &plan.solutions[0].program {
        Ok(solution) => Cast::new(&plan, solution, args.cast.helpers.family.as_deref())?,
        Err(finding) => {
            report::compile_error(finding);
            return Ok(Status::SolutionFailed);
        }
    };
    let seed = args.options.first_seed();
    report::introduce(&cast, seed, args.options.size);
    let ending = stress::hunt(&cast, &args.options, seed, report::failure_found)?;
    let status = ending.status(args.cast.helpers.no_reference);
    report::ending(&cast, ending, status, &judging_flags(typed))?;
    Ok(status)
}

/// The flags that `judge run` needs to judge as this command did.
fn judging_flags(typed: &ArgMatches) -> String {
    let rules = RuleArgs::augment_args(Command::new(""));
    let mut flags = String::new();
    for id in rules
        .get_arguments()
        .map(|flag| flag.get_id().as_str())
        .chain(["cmd"])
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
