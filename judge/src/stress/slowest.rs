//! Hunting for the input that hurts most.

use super::climb::Climb;
use super::confirm::Confirmation;
use super::effort::Effort;
use super::harness::Harness;
use super::hunt::{self, Announce, Ending};
use super::options::{Options, Rounds};
use super::programs::Programs;
use super::shape;
use crate::cases::store::Stored;
use crate::judging::{Finding, Status, Verdict};
use crate::plan::Draw;
use crate::terminal::progress;
use anyhow::Result;
use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// What a run cost. Nodes are exact, so any count of them outranks any time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cost {
    Time(Duration),
    Nodes(u64),
}

impl Cost {
    pub fn amount(self) -> f64 {
        match self {
            Self::Time(time) => time.as_secs_f64(),
            Self::Nodes(nodes) => nodes as f64,
        }
    }
}

/// The end of a hunt in which nothing went wrong but the time.
pub struct Worst {
    pub input: Vec<u8>,
    pub cost: Cost,
    /// If it ran out of time, which ends the hunt. The cost is then the time until it was stopped.
    pub time_out: Option<Finding>,
    /// The costliest of the generator's own inputs, if a mutant has beaten it.
    pub best_fresh: Option<Cost>,
    /// Of the solution.
    pub runs: u64,
    pub confirmation: Option<Confirmation>,
    pub folder: PathBuf,
    /// The name and the fate of its case.
    pub stored: Result<(String, Stored)>,
}

impl Worst {
    pub fn status(&self) -> Status {
        match self.confirmation {
            Some(Confirmation::Disputed(_) | Confirmation::Failed(..)) => Status::SolutionFailed,
            _ if self.time_out.is_some() => Status::SolutionFailed,
            _ => Status::Success,
        }
    }
}

/// `progress` gets the number of runs and the cost, whenever that has doubled. Any failure but a
/// time-out ends the hunt as it would end a stress test.
pub fn slowest(
    programs: &Programs,
    options: &Options,
    rounds: Rounds,
    wants_answer: bool,
    (announce, progress): (Announce, fn(u64, Cost)),
) -> Result<Result<Worst, Ending>> {
    let (mut harness, mut climb) = (Harness::new(programs)?, Climb::new(rounds.first_seed));
    let (start, spinner) = (Instant::now(), progress::spinner("Hunting"));
    let (mut runs, mut seeds, mut draw) = (0, 0, rounds.draw(0));
    let (mut input, mut cost, mut time_out) = (Vec::new(), Cost::Time(Duration::ZERO), None);
    let (mut best_fresh, mut shown) = (cost, cost);
    while runs == 0 || (runs < rounds.most && start.elapsed() < rounds.time && time_out.is_none()) {
        let mutant = climb.mutant(|text| -> Result<bool> {
            harness.set_input(text.as_bytes())?;
            Ok(harness.validate()?.is_none())
        })?;
        if mutant.is_none() {
            draw = fresh_draw(rounds, seeds);
            seeds += 1;
            harness.generate_valid(draw)?;
        }
        let (mut now, finding) = harness.measure();
        runs += 1;
        if finding.verdict == Verdict::TimeLimit {
            time_out = Some(finding);
        } else if !finding.verdict.passes() {
            if let Err(fault) = harness.judge(true)? {
                drop(spinner);
                return hunt::conclude(&mut harness, options, runs, (draw, fault), announce)
                    .map(Err);
            }
            continue;
        } else if matches!(now, Cost::Time(_)) && climb.bar(mutant.as_ref()) < Some(now) {
            // Noise only adds time, and an input that was slow by chance would never be beaten.
            let is_of_use = programs.validator.is_some() || now > cost;
            if is_of_use && runs < rounds.most {
                now = now.min(harness.measure().0);
                runs += 1;
            }
        }
        let text = fs::read(&harness.case.input)?;
        match mutant {
            Some(mutant) => climb.add_mutant(mutant, now),
            None => {
                best_fresh = best_fresh.max(now);
                let may_mutate = programs.validator.is_some();
                if let Some(text) = shape::as_text(&text).filter(|_| may_mutate) {
                    climb.add_fresh(text, now);
                }
            }
        }
        if now > cost || time_out.is_some() || runs == 1 {
            (input, cost) = (text, now);
        }
        let has_doubled = !is_same_kind(cost, shown) || cost.amount() >= 2.0 * shown.amount();
        if has_doubled && cost > shown && time_out.is_none() {
            spinner.suspend(|| progress(runs, cost));
            shown = cost;
        }
        spinner.set_message(format!("Hunting: {runs} runs"));
    }
    spinner.set_message("Confirming the answer");
    harness.set_input(&input)?;
    let confirmation = wants_answer.then(|| harness.confirm()).transpose()?;
    let is_beaten = best_fresh < cost && is_same_kind(cost, best_fresh) && time_out.is_none();
    Ok(Ok(Worst {
        input,
        cost,
        time_out,
        best_fresh: is_beaten.then_some(best_fresh),
        runs,
        confirmation,
        folder: options.saving.folder(programs.plan),
        stored: options.saving.save(programs.plan, &harness.case, "slow"),
    }))
}

fn is_same_kind(one: Cost, other: Cost) -> bool {
    std::mem::discriminant(&one) == std::mem::discriminant(&other)
}

/// The worst input is nearly always of the largest size, so two in three are. The others climb
/// down through the sizes.
fn fresh_draw(rounds: Rounds, count: u64) -> Draw {
    let sizes = rounds.sizes;
    let size = match count % 3 {
        2 => sizes.most - (sizes.of_round(count / 3) - sizes.least),
        _ => sizes.most,
    };
    Draw {
        size,
        ..rounds.draw(count)
    }
}

impl Harness<'_> {
    /// Runs the solution on the current input, and leaves its output unchecked.
    pub fn measure(&mut self) -> (Cost, Finding) {
        let (counters, mut rules) = (self.runner.scratch("counters"), self.rules.clone());
        (rules.checker, rules.limits.grace) = (None, Duration::ZERO);
        rules.doubts = Default::default();
        let _ = fs::remove_file(&counters);
        let program = self.solution.with_counters(&counters);
        let result = rules.judge(&mut self.runner, &program, &self.case);
        let has_finished = result.verdict() != Verdict::TimeLimit;
        let nodes = Effort::read(&counters).nodes().filter(|_| has_finished);
        (
            nodes.map_or(Cost::Time(result.cpu), Cost::Nodes),
            result.finding,
        )
    }
}
