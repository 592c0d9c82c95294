//! Telling whether a search will take a second or a year.

use super::probe::{census_work, probe_tree, work_of, Plan, Sample};
use super::solver::Solver;
use super::walk::Explore;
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

impl Solver<'_> {
    /// Estimates the search of [`Solver::count`], usually within a second. `seed` fixes the random
    /// choices, however many threads there are.
    ///
    /// ```
    /// use shared::cover::{Model, Solver};
    ///
    /// let mut model = Model::new(30, 0)?;
    /// for option in 0..300 {
    ///     model.add_option([option / 10])?;
    /// }
    /// let estimate = Solver::automatic(&model).estimate_search(1);
    /// assert_eq!(estimate.solutions.log10().round(), 30.0);
    /// # Ok::<(), shared::cover::ModelError>(())
    /// ```
    pub fn estimate_search(&mut self, seed: u64) -> Estimate {
        let Some(root) = self.model.opening() else {
            return Estimate::default();
        };
        let mut rng = Rng::new(seed);
        let mut plan = Plan {
            width: 1,
            dive: PILOT_DIVE,
            max_nodes: self.controls.nodes_left().min(MAX_PROBE_NODES),
            enough: f64::INFINITY,
        };
        let pilot = probe_tree(&mut *self.engine, &root, plan, &mut rng);
        self.controls.add_effort(pilot.effort);
        let work = work_of(pilot.effort) + census_work(self.model, pilot.effort);
        let growth = (TOTAL_WORK / MAX_PROBES as f64 / work.max(1.0)).sqrt();
        plan.width = growth.ceil() as usize;
        plan.dive = (PILOT_DIVE as f64 * growth.max(1.0)) as u64;

        let probes = ((TOTAL_WORK / work) as usize).clamp(MIN_PROBES, MAX_PROBES);
        let mut samples = Vec::new();
        while samples.len() < probes {
            let fraction = samples.len() as f64 / probes as f64;
            if self.controls.check_in(0, fraction).is_break() || pilot.cut_short {
                return Estimate::of_samples(&[Sample {
                    cut_short: true,
                    ..pilot
                }]);
            }
            let threads = self.make_engine.map_or(1, |_| self.controls.thread_count());
            let count = threads.min(probes - samples.len());
            let seeds: Vec<u64> = (0..count).map(|_| rng.next_u64()).collect();
            plan.max_nodes = (self.controls.nodes_left() / count as u64).min(MAX_PROBE_NODES);
            for sample in self.probe_side_by_side(&root, plan, &seeds) {
                self.controls.add_effort(sample.effort);
                self.controls.out_of_budget |= sample.cut_short && plan.max_nodes < MAX_PROBE_NODES;
                samples.push(sample);
            }
        }
        Estimate::of_samples(&samples)
    }

    /// A probe for each seed, each on its own thread.
    fn probe_side_by_side(&mut self, root: &[usize], plan: Plan, seeds: &[u64]) -> Vec<Sample> {
        let probe =
            |engine: &mut dyn Explore, seed| probe_tree(engine, root, plan, &mut Rng::new(seed));
        let (model, Some(make_engine)) = (self.model, self.make_engine) else {
            return vec![probe(&mut *self.engine, seeds[0])];
        };
        // Engines learn as they go, so only a fresh one gives the same result on any thread.
        let probe = |seed: u64| probe(&mut *make_engine(model), seed);
        std::thread::scope(|scope| {
            let start = |&seed| {
                (
                    seed,
                    std::thread::Builder::new().spawn_scoped(scope, move || probe(seed)),
                )
            };
            let helpers: Vec<_> = seeds[1..].iter().map(start).collect();
            let mut samples = vec![probe(seeds[0])];
            for (seed, helper) in helpers {
                let sample = helper.ok().and_then(|helper| helper.join().ok());
                samples.push(sample.unwrap_or_else(|| probe(seed)));
            }
            samples
        })
    }
}
