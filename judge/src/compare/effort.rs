//! What the entries' counters come to.

use super::record::{self, Cell, Comparison, Entry, Measure};
use crate::stress::effort::{Counters, NODES, add_depths};

/// A run that was stopped keeps its count only where that is more than any run needed to finish
/// the case. A lower one is true, but would read as a small search.
pub(super) fn drop_low_counts(cells: &mut [Vec<Cell>]) {
    for case in 0..cells.first().map_or(0, Vec::len) {
        let finished = cells
            .iter()
            .map(|it| &it[case])
            .filter(|it| it.has_finished());
        let most = finished.filter_map(|cell| cell.effort.nodes()).max();
        for cell in cells.iter_mut().map(|cells| &mut cells[case]) {
            if !cell.has_finished() && cell.effort.nodes() <= most {
                cell.effort.counters.clear();
            }
        }
    }
}

/// The sums over an entry's cases, without those that a run which did not finish has left unknown.
pub(super) fn totals(cells: &[Cell]) -> Counters {
    let mut totals = record::total_counters(cells);
    for cell in cells.iter().filter(|cell| !cell.has_finished()) {
        totals.retain(|name, _| cell.effort.counters.contains_key(name));
    }
    totals
}

pub fn reports_nodes(entry: &Entry) -> bool {
    (entry.cases.iter()).any(|cell| cell.effort.nodes().is_some())
}

/// The nodes of `entry` at each depth, over these `cases`.
pub fn tree(entry: &Entry, cases: &[usize]) -> Vec<u64> {
    let mut totals = Vec::new();
    for &case in cases {
        add_depths(&mut totals, &entry.cases[case].effort.nodes_by_depth);
    }
    totals
}

/// CPU time over nodes, on the cases that it has passed.
pub fn ns_per_node(cells: &[Cell]) -> Option<f64> {
    let passed = || cells.iter().filter(|cell| cell.passed());
    let ms: f64 = passed().map(|cell| cell.cpu_ms).sum();
    Some(ms * 1e6 / nodes(&record::total_counters(passed()))?)
}

/// How many times the nodes of `rival` has `entry`. None unless both are ranked and report nodes.
pub fn node_ratio(entry: &Entry, rival: &Entry) -> Option<f64> {
    entry.ratio.and(rival.ratio)?;
    Some(nodes(&entry.counters)? / nodes(&rival.counters)?)
}

/// The two factors of the ratio of two entries' times: how many times the nodes, and how many
/// times the cost of each.
pub fn split(comparison: &Comparison, entry: &Entry, rival: &Entry) -> Option<[f64; 2]> {
    let slowdown = entry.ratio?.value / rival.ratio?.value;
    let more_nodes = node_ratio(entry, rival).filter(|_| comparison.by == Measure::Time)?;
    Some([more_nodes, slowdown / more_nodes])
}

fn nodes(counters: &Counters) -> Option<f64> {
    let nodes = counters.get(NODES).filter(|&&nodes| nodes > 0);
    nodes.map(|&nodes| nodes as f64)
}
