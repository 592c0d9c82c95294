//! A whole stress test: rounds until one fails, then blame, shrinking and saving.

use super::harness::{Culprit, Fault, Harness};
use super::options::{Options, Rounds};
use super::programs::Programs;
use super::shrink::Counterexample;
use crate::cases::store::Stored;
use crate::files::inspect;
use crate::judging::{Finding, Status, Verdict};
use crate::plan::{CaseArgs, Draw};
use crate::terminal::progress;
use anyhow::Result;
use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// The validator and the checker cost a process each, so where nothing fails they look at the
/// input and the reference only this often. It shares no factor with a climb of 100 sizes.
const AUDIT_EVERY: u64 = 7;

/// Shrinking takes a while, so this gets the round, the draw, the verdict and the input's length
/// as soon as the solution fails.
pub type Announce = fn(u64, Draw, Verdict, usize);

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

pub fn hunt(
    programs: &Programs,
    options: &Options,
    rounds: Rounds,
    announce: Announce,
) -> Result<Ending> {
    let mut harness = Harness::new(programs)?;
    match search(&mut harness, rounds)? {
        (tally, None) => Ok(Ending::NoFault(tally)),
        (tally, Some(found)) => conclude(&mut harness, options, tally.rounds + 1, found, announce),
    }
}

/// Plays rounds until one has a fault or the bounds are reached.
fn search(harness: &mut Harness, rounds: Rounds) -> Result<(Tally, Option<(Draw, Fault)>)> {
    let (start, spinner) = (Instant::now(), progress::spinner("Stressing"));
    let (mut tally, mut first_input) = (Tally::default(), None);
    while tally.rounds < rounds.most && tally.time < rounds.time {
        let draw = rounds.draw(tally.rounds);
        match harness.play(draw, tally.rounds % AUDIT_EVERY == 0) {
            Ok(verdict) => tally.accepted += u64::from(verdict == Verdict::Accepted),
            Err(fault) => return Ok((tally, Some((draw, fault)))),
        }
        if !tally.inputs_differ {
            let input = fs::read(&harness.case.input)?;
            tally.inputs_differ = *first_input.get_or_insert_with(|| input.clone()) != input;
        }
        (tally.rounds, tally.time) = (tally.rounds + 1, start.elapsed());
        spinner.set_message(format!("{} rounds", tally.rounds));
    }
    Ok((tally, None))
}

/// Deals with the fault that `harness` has just found.
pub(super) fn conclude(
    harness: &mut Harness,
    options: &Options,
    round: u64,
    (draw, fault): (Draw, Fault),
    announce: Announce,
) -> Result<Ending> {
    if fault.culprit != Culprit::Solution {
        let input = inspect::start_of(&harness.case.input, 8 << 10);
        return Ok(Ending::AnotherFault {
            round,
            draw,
            fault,
            input,
        });
    }
    let plan = harness.programs.plan;
    let mut found = Counterexample::take(harness, draw, fault.finding)?;
    announce(round, draw, found.finding.verdict, found.texts.input.len());
    if found.finding.verdict == Verdict::WrongAnswer {
        let cases = CaseArgs::default()
            .package(plan.draft.problem.as_ref())?
            .cases;
        if let Some((case, finding)) = harness.discrediting_case(&cases) {
            return Ok(Ending::Discredited(case, finding));
        }
    }
    let (_spinner, first_length) = (progress::spinner("Shrinking"), found.texts.input.len());
    let time = Duration::from_secs_f64(options.shrink_seconds.0);
    Ok(Ending::Saved(Saved {
        is_smallest: found.shrink(harness, options.inputs.size, time)?,
        found,
        first_length,
        folder: options.saving.folder(plan),
        stored: options.saving.save(plan, &harness.case, "stress"),
    }))
}
