//! `judge generate`.

use crate::cases::store;
use crate::judging::Status;
use crate::plan::{CastArgs, Draw, RuleArgs, Source};
use crate::report::{generate as report, stress::compile_error};
use crate::stress::{self, Confirmation, Programs};
use crate::workspace::build::Profile;
use anyhow::Result;

const EXAMPLES: &str = "\
Examples:
  judge generate two-sum                 ten cases, of sizes from 1 to 100
  judge generate two-sum --rounds 3 --family full --size 200000..200000 --name large
  judge generate a.cpp --reference slow.py --generator gen.py --save-to tests";

/// Each is checked against all that were saved before it.
const MOST_CASES: u64 = 1000;

/// Save generated inputs as cases, with answers that a second program confirms
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// PROBLEM, PROBLEM:VARIANT or a source file [default: the problem whose folder this is]
    solution: Option<String>,
    /// How many inputs. Their sizes are spread evenly
    #[arg(long, visible_alias = "count", value_name = "N", default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MOST_CASES))]
    rounds: u64,
    #[command(flatten)]
    inputs: stress::Inputs,
    /// The cases are called NAME-1, NAME-2 and so on
    #[arg(long, default_value = "generated")]
    name: String,
    #[command(flatten)]
    saving: stress::Saving,
    #[command(flatten)]
    programs: CastArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    store::check_name(&args.name)?;
    let helpers = &args.programs.helpers;
    let mut draft = args.programs.draft(args.solution.as_deref(), &args.rules)?;
    // Where an input outgrows the reference, another variant may still confirm its answer.
    if let Some(problem) = draft.problem.as_ref().filter(|_| !helpers.no_reference) {
        let own = draft.solutions[0].name.clone();
        let others = problem.solutions.iter().filter(|other| other.name != own);
        draft.solutions.extend(others.map(Source::solution));
    }
    let plan = draft.build(Profile::Release)?;
    let Ok(solution) = plan.solutions[0].program.as_ref().map_err(compile_error) else {
        return Ok(Status::SolutionFailed);
    };
    let programs = Programs::of_one(&plan, solution, helpers)?;
    let (seed, folder) = (args.inputs.first_seed(), args.saving.folder(&plan));
    let draws = (0..).zip(args.inputs.size.spread(args.rounds));
    let draws = draws.map(|(step, size)| Draw {
        seed: seed.wrapping_add(step),
        size,
    });
    let (mut status, mut added) = (Status::Success, 0);
    let name = (&args.saving, args.name.as_str());
    stress::generate(&programs, draws, name, !helpers.no_reference, |made| {
        report::input(&programs, &made);
        added += usize::from(matches!(made.stored, Some((_, store::Stored::Added))));
        status = match made.confirmation {
            Some(Confirmation::Failed(..) | Confirmation::Disputed(_)) => Status::SolutionFailed,
            Some(Confirmation::Unconfirmed(_)) if status == Status::Success => Status::JudgeFailed,
            _ => status,
        };
    })?;
    report::summary(added, &folder, status);
    Ok(status)
}
