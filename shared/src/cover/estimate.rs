//! Telling whether a search will take a second or a year.

use super::budget::Budget;
use super::model::Model;
use super::parallel::side_by_side;
use super::search::probe::{column_count_work, probe, work_of, Plan, Sample};
use super::search::{Engine, Spawn};
use crate::random::Rng;

/// The probes are independent, so their spread gives the error.
const MAX_PROBES: usize = 12;
const MIN_PROBES: usize = 3;

/// The work of all probes together, which takes some tenths of a second.
const TOTAL_WORK: f64 = 1.2e7;

/// A probe that takes more nodes than this is in a tree too deep to measure.
const MAX_PROBE_NODES: u64 = 1 << 21;

/// The pilot probe's dives. Longer ones show the engine at its usual speed.
const PILOT_DIVE: u64 = 32;

/// What random probes say of a search that visits every solution.
///
/// The figures are right on average, but where solutions are very rare, the probes may see none.
/// They are infinite beyond about 10³⁰⁸.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The likely number of solutions.
    pub solutions: f64,
    /// The standard error of `solutions`. It is infinite if the tree is too deep to measure.
    pub solutions_error: f64,
    /// The likely number of nodes.
    pub nodes: f64,
    /// The standard error of `nodes`, likewise.
    pub nodes_error: f64,
    /// The likely time on one thread. It is measured, so it alone differs between runs.
    pub seconds: f64,
}

impl Estimate {
    fn of_samples(samples: &[Sample]) -> Self {
        let count = samples.len() as f64;
        let mean_and_error = |figure: fn(&Sample) -> f64| {
            let mean: f64 = samples.iter().map(|sample| figure(sample) / count).sum();
            if samples.iter().any(|sample| sample.cut_short) || mean.is_infinite() {
                return (mean, f64::INFINITY);
            }
            let deviations = samples.iter().map(|sample| figure(sample) - mean);
            let error = deviations.fold(0.0, f64::hypot) / (count * (count - 1.0)).sqrt();
            (mean, error)
        };
        let (solutions, solutions_error) = mean_and_error(|sample| sample.solutions);
        let (nodes, nodes_error) = mean_and_error(|sample| sample.nodes);
        Self {
            solutions,
            solutions_error,
            nodes,
            nodes_error,
            seconds: mean_and_error(|sample| sample.seconds).0,
        }
    }
}

/// Probes with `engine`, or with a fresh one from `spawn` for each probe where that is given.
pub(super) fn estimate(
    model: &Model,
    engine: &mut dyn Engine,
    spawn: Option<Spawn<'_, '_>>,
    seed: u64,
    budget: &mut Budget<'_>,
) -> Estimate {
    let Some(root) = model.opening() else {
        return Estimate::default();
    };
    let sample = |engine: &mut dyn Engine, plan: Plan, seed: u64, budget: &mut Budget<'_>| {
        let outer = budget.tighten(MAX_PROBE_NODES);
        let sample = probe(engine, &root, plan, &mut Rng::new(seed), budget);
        let _ = budget.restore(outer);
        sample
    };
    let mut rng = Rng::new(seed ^ budget.seed.rotate_left(32));
    let mut plan = Plan {
        width: 1,
        dive: PILOT_DIVE,
        enough: f64::INFINITY,
    };
    let pilot = sample(engine, plan, rng.next_u64(), budget);
    let work = work_of(pilot.effort) + column_count_work(model, pilot.effort);
    let growth = (TOTAL_WORK / MAX_PROBES as f64 / work.max(1.0)).sqrt();
    plan.width = growth.ceil() as usize;
    plan.dive = (PILOT_DIVE as f64 * growth.max(1.0)) as u64;

    let count = ((TOTAL_WORK / work) as usize).clamp(MIN_PROBES, MAX_PROBES);
    let mut probes: Vec<(u64, Sample)> = (0..count).map(|_| (rng.next_u64(), pilot)).collect();
    let threads = budget.threads.count();
    for (done, batch) in (0..).step_by(threads).zip(probes.chunks_mut(threads)) {
        if pilot.cut_short || budget.check_in(0, done as f64 / count as f64).is_break() {
            break;
        }
        match spawn {
            // Engines learn as they go, so only a fresh one gives the same result on any thread.
            Some(spawn) => side_by_side(batch, budget, |(seed, result), budget| {
                *result = sample(&mut *spawn(), plan, *seed, budget);
            }),
            None => (batch.iter_mut())
                .for_each(|(seed, result)| *result = sample(engine, plan, *seed, budget)),
        }
    }
    Estimate::of_samples(&Vec::from_iter(probes.iter().map(|probe| probe.1)))
}
