//! A whole stress test: rounds until one fails, then blame, shrinking and saving.

use super::cast::Cast;
use super::rig::{Culprit, Fault, Rig};
use super::shrink::Counterexample;
use crate::cases::store::{CaseStore, Stored};
use crate::files::inspect;
use crate::judging::{Finding, Status, Verdict};
use crate::plan::{CaseArgs, Draw, Sizes, random_seed};
use crate::settings::Limit;
use crate::terminal::progress;
use anyhow::Result;
use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// Where a failure is saved when there is no problem.
const DEFAULT_FOLDER: &str = "stress-cases";
const DEFAULT_SECONDS: f64 = 10.0;
/// The validator and the checker cost a process each, so where nothing fails they look at the
/// input and the reference only this often. It shares no factor with a climb of 100 sizes.
const AUDIT_EVERY: u64 = 7;

#[derive(clap::Args)]
pub struct Options {
    /// The first round's seed; each round adds 1 [default: random]
    #[arg(long)]
    seed: Option<u64>,
    /// The generator's sizes, as MOST or LEAST..MOST
    #[arg(long, value_name = "SIZES", default_value = "1..100")]
    pub size: Sizes,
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
}

impl Options {
    pub fn first_seed(&self) -> u64 {
        self.seed.unwrap_or_else(random_seed)
    }
}

pub enum Ending {
    NoFault(Tally),
    /// A round whose fault is not the solution's, with the start of its input.
    AnotherFault {
        round: u64,
        draw: Draw,
        fault: Fault,
        input: Vec<u8>,
    },
    /// The reference fails this case of the problem's, which the solution passes.
    Discredited(PathBuf, Finding),
    Saved(Saved),
}

impl Ending {
    /// Rounds that checked no answer are a success only if `no_reference` was wanted.
    pub fn status(&self, no_reference: bool) -> Status {
        match self {
            Self::NoFault(tally) if tally.accepted > 0 || no_reference => Status::Success,
            Self::Saved(_) => Status::SolutionFailed,
            _ => Status::JudgeFailed,
        }
    }
}

/// The rounds that were played without a fault.
#[derive(Default)]
pub struct Tally {
    pub rounds: u64,
    pub accepted: u64,
    pub inputs_differ: bool,
    pub time: Duration,
}

/// A failure of the solution, shrunk and stored as a case.
pub struct Saved {
    pub found: Counterexample,
    pub first_length: usize,
    /// Whether shrinking ran to its end.
    pub is_smallest: bool,
    pub folder: PathBuf,
    /// The name and the fate of its case. What was found is worth showing even if that failed.
    pub stored: Result<(String, Stored)>,
}

/// Shrinking takes a while, so `announce` gets the round, the draw, the verdict and the input's
/// length as soon as the solution fails.
pub fn hunt(
    cast: &Cast,
    options: &Options,
    seed: u64,
    announce: fn(u64, Draw, Verdict, usize),
) -> Result<Ending> {
    let mut rig = Rig::new(cast)?;
    let (tally, fault) = search(&mut rig, options, seed)?;
    let (round, Some((draw, fault))) = (tally.rounds + 1, fault) else {
        return Ok(Ending::NoFault(tally));
    };
    if fault.culprit != Culprit::Solution {
        let input = inspect::start_of(&rig.case.input, 8 << 10);
        return Ok(Ending::AnotherFault {
            round,
            draw,
            fault,
            input,
        });
    }
    let found = Counterexample::take(&rig, draw, fault.finding)?;
    announce(round, draw, found.finding.verdict, found.input.len());
    if found.finding.verdict == Verdict::WrongAnswer {
        let cases = CaseArgs::default()
            .package(cast.plan.draft.problem.as_ref())?
            .cases;
        if let Some((case, finding)) = rig.discrediting_case(&cases) {
            return Ok(Ending::Discredited(case, finding));
        }
    }
    shrink_and_save(&mut rig, options, found).map(Ending::Saved)
}

/// Plays rounds until one has a fault or the bounds are reached.
fn search(rig: &mut Rig, options: &Options, seed: u64) -> Result<(Tally, Option<(Draw, Fault)>)> {
    let unbounded = options.rounds.map_or(DEFAULT_SECONDS, |_| f64::INFINITY);
    let seconds = options.seconds.map_or(unbounded, |limit| limit.0);
    let (start, spinner) = (Instant::now(), progress::spinner("Stressing"));
    let (mut tally, mut first_input) = (Tally::default(), None);
    while tally.rounds < options.rounds.unwrap_or(u64::MAX) && tally.time.as_secs_f64() < seconds {
        let draw = Draw {
            seed: seed.wrapping_add(tally.rounds),
            size: options.size.of_round(tally.rounds),
        };
        match rig.play(draw, tally.rounds % AUDIT_EVERY == 0) {
            Ok(verdict) => tally.accepted += u64::from(verdict == Verdict::Accepted),
            Err(fault) => return Ok((tally, Some((draw, fault)))),
        }
        if !tally.inputs_differ {
            let input = fs::read(&rig.case.input)?;
            tally.inputs_differ = *first_input.get_or_insert_with(|| input.clone()) != input;
        }
        (tally.rounds, tally.time) = (tally.rounds + 1, start.elapsed());
        spinner.set_message(format!("{} rounds", tally.rounds));
    }
    Ok((tally, None))
}

fn shrink_and_save(rig: &mut Rig, options: &Options, mut found: Counterexample) -> Result<Saved> {
    let (_spinner, first_length) = (progress::spinner("Shrinking"), found.input.len());
    let time = Duration::from_secs_f64(options.shrink_seconds.0);
    let is_smallest = found.shrink(rig, options.size, time)?;

    rig.set_input(&found.input)?;
    if let (Some(file), Some(answer)) = (&rig.case.answer, &found.answer) {
        fs::write(file, answer)?;
    }
    let own_folder = (rig.cast.plan.draft.problem.as_ref()).map(|problem| &problem.cases_folder);
    let folder = options.save_to.as_ref().or(own_folder);
    let folder = folder.map_or(DEFAULT_FOLDER.into(), PathBuf::clone);
    let stored = CaseStore::open(&folder).and_then(|mut store| {
        let stored = store.add_as(&rig.case, |number| format!("stress-{number}"))?;
        store.commit().map(|()| stored)
    });
    Ok(Saved {
        found,
        first_length,
        is_smallest,
        folder,
        stored,
    })
}
