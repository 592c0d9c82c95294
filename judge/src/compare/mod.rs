//! Timing programs side by side.
//!
//! [`measure`] collects samples, on stored cases or on a [`supply`] of generated ones, whose sizes
//! may climb a [`ladder`]. [`summary`] ranks them into a [`record::Comparison`], and [`changes`]
//! sets that against a saved one. [`statistics`], [`across`] and [`growth`] are the mathematics.

pub mod across;
mod changes;
mod contender;
pub mod duel;
pub mod effort;
mod growth;
mod ladder;
mod measure;
mod options;
mod ranking;
pub mod record;
pub mod scores;
pub mod statistics;
mod summary;
mod supply;
pub mod trend;

pub use options::Options;

use crate::judging::{Status, Verdict};
use crate::plan::{self, HelperArgs, Plan};
use crate::stress::Cast;
use crate::terminal::progress;
use anyhow::{Context, Result, ensure};
use contender::Contender;
use measure::{Bench, Samples};
use record::Comparison;
use std::iter::zip;
use std::time::Duration;
use supply::{Input, Supply};

const INPUTS_PER_SIZE: u64 = 3;

pub fn compare(
    plan: &Plan,
    options: &Options,
    helpers: &HelperArgs,
    baseline: Option<&Comparison>,
) -> Result<(Comparison, Status)> {
    let contenders = Contender::all(plan, options.sweep.as_ref());
    let budget = Duration::from_secs_f64(options.budget.0);
    let mut bench = Bench::new(&contenders, plan.rules.clone()?, budget)?;
    let (mut comparison, status) = if options.generates() {
        let saved_seed = baseline.and_then(|saved| Some(saved.generated.as_ref()?.seed));
        let seed = options
            .seed
            .or(saved_seed)
            .unwrap_or_else(plan::random_seed);
        on_generated(plan, &contenders, bench, options, helpers, seed)?
    } else {
        add_stored(&mut bench, plan, options.skip_slow)?;
        bench.warm_up();
        let samples = bench.repeat();
        let status = Status::of(verdicts(&contenders, &samples));
        (summary::summarise(plan, &contenders, samples), status)
    };
    if let Some(baseline) = baseline {
        comparison.changes = changes::since(baseline, &comparison);
    }
    Ok((comparison, status))
}

fn add_stored(bench: &mut Bench, plan: &Plan, skip_slow: bool) -> Result<()> {
    ensure!(!plan.cases.is_empty(), "{} has no cases", plan.title);
    for case in &plan.cases {
        if !(skip_slow && plan.solutions.iter().any(|one| one.is_slow_on(case))) {
            bench.add(Input::stored(case));
        }
    }
    ensure!(!bench.inputs.is_empty(), "--skip-slow leaves no case");
    Ok(())
}

fn on_generated(
    plan: &Plan,
    contenders: &[Contender],
    mut bench: Bench,
    options: &Options,
    helpers: &HelperArgs,
    seed: u64,
) -> Result<(Comparison, Status)> {
    let mut programs = contenders.iter().flat_map(|entry| &entry.program);
    let program = programs.next().context("no solution compiles")?;
    let mut cast = Cast::new(plan, program, helpers.family.as_deref())?;
    // A problem's own validator describes the inputs of a stress test, which these may outgrow.
    if helpers.validator.is_none() && (helpers.family.is_some() || options.sizes.is_some()) {
        cast.validator = None;
    }
    let needs_no_answers = cast.rules.interactor.is_some() || plan.scoring.objective.is_some();
    let wants_answers = !helpers.no_reference && !needs_no_answers;
    let mut supply = Supply::new(&cast, contenders, seed, wants_answers)?;
    let count = options.generate.unwrap_or(INPUTS_PER_SIZE);
    let mut cut_short = false;
    if let Some(sizes) = options.sizes {
        cut_short = !ladder::climb(&mut bench, &mut supply, sizes, count)?;
    } else {
        let bar = progress::bar("Generating", count as usize);
        for size in bar.wrap_iter(options.size.spread(count)) {
            bench.add(supply.draw(size)?);
        }
        drop(bar);
        bench.warm_up();
    }
    let mut samples = bench.repeat();
    supply::discount_own_answers(&samples.inputs, &mut samples.cells);

    // Growth is measured by running into the time limit, and needs no answers.
    let is_growing = options.sizes.is_some();
    let verdicts = verdicts(contenders, &samples).into_iter();
    let status = Status::of(verdicts.map(|verdict| match verdict {
        Verdict::TimeLimit if is_growing => Verdict::Accepted,
        Verdict::Unchecked if is_growing || helpers.no_reference => Verdict::Accepted,
        other => other,
    }));
    let generated = supply::describe(&samples.inputs, seed, cut_short);
    let draws: Vec<_> = samples.inputs.iter().map(|input| input.draw).collect();
    let mut comparison = summary::summarise(plan, contenders, samples);
    comparison.generated = Some(generated);
    if comparison.problem.is_empty() {
        comparison.problem = "generated inputs".to_owned();
    }
    for (case, draw) in zip(&mut comparison.cases, draws) {
        case.command = draw.map(|draw| cast.generator.label(draw));
    }
    if is_growing {
        trend::add_growth(&mut comparison);
    }
    Ok((comparison, status))
}

/// Every verdict but the time-outs that were declared, which are no failures.
fn verdicts(contenders: &[Contender], samples: &Samples) -> Vec<Verdict> {
    let mut verdicts = Vec::new();
    for (contender, cells) in zip(contenders, &samples.cells) {
        for (input, cell) in zip(&samples.inputs, cells) {
            let is_declared = cell.verdict == Some(Verdict::TimeLimit)
                && contender.solution.is_slow_on(&input.case);
            verdicts.extend(cell.verdict.filter(|_| !is_declared));
        }
    }
    verdicts
}
