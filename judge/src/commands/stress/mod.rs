//! `judge stress`.

mod failure;

use super::Status;
use crate::printable::{self, counted};
use crate::report::{self, BAD, BOLD, GOOD, progress};
use crate::stress::cast::{Cast, CastArgs, CompileError};
use crate::stress::{Draw, Fault, Rig, Sizes};
use crate::suite::RuleArgs;
use crate::verdict::Verdict;
use crate::workspace::Workspace;
use crate::workspace::settings::Limit;
use anstream::println;
use anyhow::Result;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::{Duration, Instant};

const DEFAULT_SECONDS: f64 = 10.0;
/// The validator and the checker cost a process each, so where nothing fails they look at the
/// input and the reference only this often. It shares no factor with a climb of 100 sizes.
const AUDIT_EVERY: u64 = 7;

const EXAMPLES: &str = "\
Examples:
  judge stress two-sum                 against its naive variant, for 10 seconds
  judge stress two-sum:hashed --reference main --seed 1 --rounds 500 --size 8
  judge stress --cmd ./fast --reference-cmd 'python3 slow.py' --generator 'python3 gen.py'";

/// Look for a small input on which a solution fails, and save it as a case
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// PROBLEM or PROBLEM:VARIANT [default: the problem whose folder this is]
    solution: Option<String>,
    /// The first round's seed; each round adds 1 [default: random]
    #[arg(long)]
    seed: Option<u64>,
    /// The generator's sizes, as MOST or LEAST..MOST
    #[arg(long, value_name = "SIZES", default_value = "1..100")]
    size: Sizes,
    /// Stop after this many inputs
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    rounds: Option<u64>,
    /// Stop after this long [default: 10, unless --rounds is given]
    #[arg(long)]
    seconds: Option<Limit>,
    /// Stop shrinking a failure after this long
    #[arg(long, value_name = "SECONDS", default_value = "15")]
    shrink_seconds: Limit,
    /// Where a failure is saved [default: the problem's cases, or stress-cases]
    #[arg(long, value_name = "DIR")]
    save_to: Option<PathBuf>,
    #[command(flatten)]
    cast: CastArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

/// The rounds that were played.
#[derive(Default)]
struct Tally {
    accepted: u64,
    unchecked: u64,
    inputs_differ: bool,
}

impl Tally {
    fn rounds(&self) -> u64 {
        self.accepted + self.unchecked
    }
}

pub fn run(args: &Args) -> Result<Status> {
    let needs_problem = args.solution.is_some() || !args.cast.stands_alone();
    let workspace = match Workspace::find() {
        Ok(workspace) if needs_problem || workspace.current_problem().is_some() => Some(workspace),
        Err(error) if needs_problem && args.cast.cmd.is_some() => {
            return Err(error.context("--cmd needs --generator, or a problem"));
        }
        Err(error) if needs_problem => return Err(error),
        _ => None,
    };
    let subject = match &workspace {
        Some(workspace) => {
            let (problem, solution) = workspace.solution(args.solution.as_deref().unwrap_or(""))?;
            Some((workspace, problem, solution))
        }
        None => None,
    };
    let cast = match args.cast.cast(subject, &args.rules)? {
        Ok(cast) => cast,
        Err(CompileError(errors)) => {
            println!("{BAD}{}{BAD:#}\n{errors}", Verdict::CompileError);
            return Ok(Status::SolutionFailed);
        }
    };
    // Small enough for a generator that reads it as a C `int`.
    let seed = args
        .seed
        .unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000);
    introduce(&cast, seed, args.size);

    let (mut rig, mut tally, start) = (Rig::new(&cast)?, Tally::default(), Instant::now());
    match search(args, &mut rig, seed, &mut tally)? {
        Some((draw, fault)) => {
            let round = tally.rounds() + 1;
            failure::settle(args, subject, &mut rig, (round, draw), fault)
        }
        None => Ok(conclude(args, &tally, start.elapsed())),
    }
}

fn introduce(cast: &Cast, seed: u64, Sizes { least, most }: Sizes) {
    let rules = &cast.rules;
    let standard = match (&cast.reference, &rules.checker) {
        _ if rules.interactor.is_some() => "against the interactor".to_owned(),
        (Some(reference), Some(_)) => format!("against {}, by the checker", reference.name),
        (Some(reference), None) => format!("against {}", reference.name),
        (None, Some(_)) => "with no reference, by the checker alone".to_owned(),
        (None, None) => "with no reference, for crashes and limits alone".to_owned(),
    };
    println!(
        "{BOLD}{}{BOLD:#} {standard}; seed {seed}, sizes {least}..{most}",
        cast.solution.name
    );
}

/// Plays rounds until one has a fault or the bounds are reached.
fn search(
    args: &Args,
    rig: &mut Rig,
    seed: u64,
    tally: &mut Tally,
) -> Result<Option<(Draw, Fault)>> {
    let unbounded = args.rounds.map_or(DEFAULT_SECONDS, |_| f64::INFINITY);
    let seconds = args.seconds.map_or(unbounded, |limit| limit.0);
    let (start, spinner) = (Instant::now(), progress::spinner("Stressing"));
    let mut first_input = None;
    for round in 0..args.rounds.unwrap_or(u64::MAX) {
        let draw = Draw {
            seed: seed.wrapping_add(round),
            size: args.size.of_round(round),
        };
        match rig.play(draw, round % AUDIT_EVERY == 0)? {
            Ok(Verdict::Accepted) => tally.accepted += 1,
            Ok(_) => tally.unchecked += 1,
            Err(fault) => return Ok(Some((draw, fault))),
        }
        if !tally.inputs_differ {
            let input = fs::read(&rig.case.input)?;
            tally.inputs_differ = *first_input.get_or_insert_with(|| input.clone()) != input;
        }
        if start.elapsed().as_secs_f64() >= seconds {
            break;
        }
        spinner.set_message(format!("{} rounds", round + 1));
    }
    Ok(None)
}

/// Says how much it means that nothing failed.
fn conclude(args: &Args, tally: &Tally, time: Duration) -> Status {
    let (rounds, seconds) = (
        counted(tally.rounds() as usize, "round"),
        time.as_secs_f64(),
    );
    let rate = tally.rounds() as f64 / seconds;
    let headline = if tally.accepted == 0 {
        "No crash"
    } else {
        "No failure"
    };
    println!("{GOOD}{headline}{GOOD:#} in {rounds} ({seconds:.1} s, {rate:.0} a second)");
    if tally.rounds() > 1 && !tally.inputs_differ {
        report::print_warning(
            "every input was the same: the generator is run with SEED and SIZE, and should use them",
        );
    }
    if tally.unchecked > 0 {
        println!(
            "The answers of {} were not checked.",
            counted(tally.unchecked as usize, "round")
        );
    }
    if tally.accepted == 0 && !args.cast.no_reference {
        let problem = args
            .solution
            .as_deref()
            .and_then(|name| name.split(':').next());
        report::print_warning(format!(
            "there is no reference: write one after `judge new {}:naive`, or give --reference-cmd, \
             or --no-reference if this is enough",
            printable::line(problem.unwrap_or(""))
        ));
        return Status::JudgeFailed;
    }
    Status::Success
}
