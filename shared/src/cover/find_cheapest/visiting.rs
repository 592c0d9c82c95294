//! Looking at every solution, which wins where the whole tree is small and bounds prune little.

use super::incumbent::Incumbent;
use crate::cover::budget::Budget;
use crate::cover::search::probe::{column_count_work, probe, work_of, Plan};
use crate::cover::search::{Engine, EngineMaker, Search};
use crate::random::Rng;
use std::ops::ControlFlow::Continue;

/// A probe keeps this many nodes for each depth, and searches this many below each.
const WIDTH: usize = 4;
const DIVE: u64 = 32;

/// A probe may take one node for this much of the work allowed.
const WORK_PER_PROBED_NODE: f64 = 256.0;

/// Offers `incumbent` every solution.
pub(super) fn offer_all(
    engine: &mut dyn Engine,
    incumbent: &Incumbent<'_>,
    budget: &mut Budget<'_>,
) {
    let mut visit = |solution: &[usize]| {
        incumbent.offer(solution);
        Continue(())
    };
    let mut search = Search::new(incumbent.model, engine, None);
    search.visitor = Some(&mut visit);
    search.run(budget);
}

/// As [`offer_all`] for a component, if a probe says that `work` is ample. `None` if it was not.
pub(super) fn offer_all_if_few(
    make_engine: EngineMaker,
    incumbent: &Incumbent<'_>,
    work: f64,
    budget: &mut Budget<'_>,
) -> Option<()> {
    let model = incumbent.model;
    let plan = Plan {
        width: WIDTH,
        dive: DIVE,
        enough: work,
    };
    let (engine, mut rng) = (
        &mut *make_engine(model),
        Rng::new(work as u64 ^ budget.seed),
    );
    let outer = budget.tighten((work / WORK_PER_PROBED_NODE) as u64);
    let sample = probe(engine, &[], plan, &mut rng, budget);
    budget.restore(outer).ok()?;
    let probe_work = work_of(sample.effort) + column_count_work(model, sample.effort);
    let nodes = work / probe_work * sample.effort.nodes as f64;
    (!sample.cut_short && 2.0 * sample.nodes < nodes).then_some(())?;
    let outer = budget.tighten(nodes as u64);
    offer_all(engine, incumbent, budget);
    budget.restore(outer).ok()
}
