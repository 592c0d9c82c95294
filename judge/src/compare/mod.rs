//! Timing programs side by side.
//!
//! [`measure`] collects samples, on stored cases or on a [`supply`] of generated ones, whose sizes
//! may climb a [`ladder`]. Where no answer is trusted, [`disputes`] says who agrees. [`summary`]
//! ranks the samples into a [`record::Comparison`], and [`changes`] sets that against a saved one.
//! An [`ablation`] is a comparison of one solution with its rules switched. [`statistics`],
//! [`across`] and [`growth`] are the mathematics.

pub mod ablation;
pub mod across;
mod changes;
mod contender;
mod disputes;
pub mod duel;
pub mod effort;
mod growth;
mod ladder;
mod measure;
mod options;
mod ranking;
pub mod record;
pub mod scores;
mod startup;
pub mod statistics;
mod summary;
mod supply;
pub mod trend;

pub use options::Options;

use crate::judging::{Status, Verdict};
use crate::plan::{self, HelperArgs, Plan};
use crate::stress::Programs;
use crate::terminal::progress;
use ablation::Ablation;
use anyhow::{Context, Result, ensure};
use contender::Contender;
use measure::{Bench, Samples};
use record::{Comparison, Measure};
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
    let ablation = (options.ablate.as_deref()).map(|rules| Ablation::new(plan, rules));
    let ablation = ablation.transpose()?;
    let contenders = match &ablation {
        Some(ablation) => ablation.contenders(),
        None => Contender::all(plan, &options.sweep)?,
    };
    let programs = (options.generates() || ablation.is_some())
        .then(|| programs(plan, &contenders, options, helpers))
        .transpose()?;
    let saved_seed = baseline.and_then(|saved| Some(saved.generated.as_ref()?.seed));
    let seed = (options.seed.or(saved_seed)).unwrap_or_else(plan::random_seed);
    let needs_no_answers =
        plan.rules.clone()?.interactor.is_some() || plan.scoring.objective.is_some();
    let wants_answers = programs.is_some() && !helpers.no_reference && !needs_no_answers;

    // The supply holds the generated inputs, so it must outlive all that reads them.
    let supply = programs.as_ref().filter(|_| options.generates());
    let supply = supply.map(|programs| Supply::new(programs, &contenders, seed, wants_answers));
    let mut supply = supply.transpose()?;
    let budget = Duration::from_secs_f64(options.budget.0);
    let mut bench = Bench::new(&contenders, plan.rules.clone()?, budget, wants_answers)?;
    let mut cut_short = false;
    match (&mut supply, options.sizes) {
        (Some(supply), Some(sizes)) => {
            let count = options.generate.unwrap_or(INPUTS_PER_SIZE);
            cut_short = !ladder::climb(&mut bench, supply, sizes, count)?;
        }
        (Some(supply), None) => add_generated(&mut bench, supply, options)?,
        (None, _) => add_stored(&mut bench, plan, options.skip_slow)?,
    }
    match &ablation {
        Some(_) => ablation::warm_up(&mut bench, options.by != Some(Measure::Nodes)),
        None if options.sizes.is_none() => bench.warm_up(),
        None => {}
    }
    let disputes = bench.settle()?;
    let samples = bench.repeat(match options.by {
        Some(Measure::Nodes) => 0,
        // An ablation goes by the inputs' votes, which need no tight totals.
        _ if ablation.is_some() => measure::FEWEST_ROUNDS,
        _ => measure::MOST_ROUNDS,
    });

    let mut comparison = summary::summarise(plan, &contenders, &samples, options)?;
    comparison.disputes = disputes;
    let mut status = status(&contenders, &samples, options, helpers);
    if let Some(programs) = programs.as_ref().filter(|_| options.generates()) {
        comparison.generated = Some(supply::describe(&samples.inputs, seed, cut_short));
        if comparison.problem.is_empty() {
            comparison.problem = "generated inputs".to_owned();
        }
        for (case, input) in zip(&mut comparison.cases, &samples.inputs) {
            let generator = programs.generator()?;
            case.command = input.draw.map(|draw| generator.label(draw));
        }
    }
    if options.sizes.is_some() {
        trend::add_growth(&mut comparison);
    }
    match ablation.zip(programs.as_ref()) {
        Some((ablation, programs)) => {
            status = ablation.conclude(programs, options, (&samples, status), &mut comparison)?;
        }
        None if !comparison.disputes.is_empty() => {
            disputes::put_minorities_last(&mut comparison);
            status = Status::JudgeFailed;
        }
        None => {}
    }
    if let Some(baseline) = baseline {
        comparison.changes = changes::since(baseline, &comparison);
    }
    Ok((comparison, status))
}

fn programs<'a>(
    plan: &'a Plan,
    contenders: &[Contender],
    options: &Options,
    helpers: &'a HelperArgs,
) -> Result<Programs<'a>> {
    let mut built = contenders.iter().flat_map(|entry| &entry.program);
    let mut programs = Programs::new(plan, built.next().context("no solution compiles")?, helpers)?;
    // A problem's own validator describes the inputs of a stress test, which these may outgrow.
    if helpers.validator.is_none() && (helpers.family.is_some() || options.sizes.is_some()) {
        programs.validator = None;
    }
    Ok(programs)
}

fn add_stored(bench: &mut Bench, plan: &Plan, skip_slow: bool) -> Result<()> {
    ensure!(!plan.cases.is_empty(), "{} has no cases", plan.title);
    for case in &plan.cases {
        if !(skip_slow && plan.solutions.iter().any(|one| one.is_slow_on(case))) {
            bench.add(Input::stored(case))?;
        }
    }
    ensure!(!bench.inputs.is_empty(), "--skip-slow leaves no case");
    Ok(())
}

fn add_generated(bench: &mut Bench, supply: &mut Supply, options: &Options) -> Result<()> {
    let count = options.generate.unwrap_or_default();
    let bar = progress::bar("Generating", count as usize);
    for size in bar.wrap_iter(options.size.spread(count)) {
        bench.add(supply.draw(size)?)?;
    }
    Ok(())
}

/// What was declared is no failure, and nor is a time-out where running into the limit is the method.
fn status(
    contenders: &[Contender],
    samples: &Samples,
    options: &Options,
    helpers: &HelperArgs,
) -> Status {
    let is_growing = options.sizes.is_some();
    let mut all = Vec::new();
    for (Contender { solution, .. }, cells) in zip(contenders, &samples.cells) {
        let must_time_out = solution.expect == Some(Verdict::TimeLimit);
        let runs = zip(&samples.inputs, cells);
        let verdicts = runs.filter_map(|(input, cell)| match cell.verdict? {
            Verdict::TimeLimit if is_growing => Some(Verdict::Accepted),
            Verdict::Unchecked if is_growing || helpers.no_reference => Some(Verdict::Accepted),
            Verdict::TimeLimit | Verdict::MemoryLimit if options.ablate.is_some() => None,
            Verdict::TimeLimit if solution.is_slow_on(&input.case) && !must_time_out => None,
            verdict => Some(verdict),
        });
        // Only the problem's own cases, all of them, are bound to catch a variant.
        let is_bound = !options.generates() && !options.skip_slow && options.ablate.is_none();
        match is_bound && cells.iter().all(|cell| cell.verdict.is_some()) {
            true => all.extend(solution.as_declared(verdicts)),
            false => all.extend(verdicts.filter(|&it| Some(it) != solution.expect)),
        }
    }
    Status::of(all)
}
