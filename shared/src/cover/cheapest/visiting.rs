//! Looking at every solution, which wins where the whole tree is small and prices prune little.

use super::record::Record;
use crate::cover::controls::Controls;
use crate::cover::model::EngineMaker;
use crate::cover::office::Search;
use crate::cover::probe::{census_work, probe_tree, work_of, Plan};
use crate::cover::walk::Explore;
use crate::random::Rng;
use std::ops::ControlFlow::{Break, Continue};

/// A forecast keeps this many nodes for each depth, and searches this many below each.
const WIDTH: usize = 4;
const DIVE: u64 = 32;

/// A forecast may take one node for this much of the work allowed.
const WORK_PER_PROBED_NODE: f64 = 256.0;

/// Offers `record` the solutions below `root`. Returns whether that was all of them, which it is
/// not if they take over `max_nodes`.
pub(super) fn offer_all(
    engine: &mut dyn Explore,
    root: Vec<usize>,
    record: &Record<'_>,
    max_nodes: u64,
    controls: &mut Controls<'_>,
) -> bool {
    let mut visit = |solution: &[usize]| {
        record.offer_cover(solution);
        Continue(())
    };
    let search = Search {
        root,
        engine,
        hire: None,
        limit: u128::MAX,
        visitor: Some(&mut visit),
    };
    let mut in_time = true;
    controls.run_search(record.model, search, &mut |_, progress| {
        in_time = progress.nodes < max_nodes;
        in_time.then_some(()).map_or(Break(()), Continue)
    });
    in_time && !controls.out_of_budget
}

/// As [`offer_all`] for a whole part, if a forecast says that `work` is ample.
pub(super) fn offer_all_if_few(
    make_engine: EngineMaker,
    record: &Record<'_>,
    work: f64,
    controls: &mut Controls<'_>,
) -> bool {
    let model = record.model;
    let plan = Plan {
        width: WIDTH,
        dive: DIVE,
        max_nodes: ((work / WORK_PER_PROBED_NODE) as u64).min(controls.nodes_left()),
        enough: work,
    };
    let engine = &mut *make_engine(model);
    let sample = probe_tree(engine, &[], plan, &mut Rng::new(work as u64));
    controls.add_effort(sample.effort);
    let probe_work = work_of(sample.effort) + census_work(model, sample.effort);
    let nodes = work / probe_work * sample.effort.nodes as f64;
    let is_ample = !sample.cut_short && 2.0 * sample.nodes < nodes;
    is_ample && offer_all(engine, Vec::new(), record, nodes as u64, controls)
}
