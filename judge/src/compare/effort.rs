//! The search effort that a program reports in its file of counters.

use super::record::{self, Cell, Counters, Entry};
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

/// Each counter is a column.
pub const MOST_COUNTERS: usize = 8;
pub const LONGEST_NAME: usize = 32;
/// Of the counters that are left out, so many are named.
pub const MOST_NAMED: usize = 100;
/// Deeper nodes are counted at the last of these depths.
const MOST_DEPTHS: usize = 1024;
const LARGEST_FILE: u64 = 256 << 20;

/// Sums the lines of `NAME VALUE` and of `nodes-by-depth COUNT…`, and passes over any others.
pub fn read(path: &Path, cell: &mut Cell) {
    let Ok(file) = File::open(path) else {
        return;
    };
    let lines = BufReader::new(file.take(LARGEST_FILE)).lines();
    for line in lines.map_while(Result::ok) {
        let mut words = line.split_whitespace();
        let name = words.next().unwrap_or_default();
        let numbers: Result<Vec<u64>, _> = words.map(str::parse).collect();
        match (name, numbers.as_deref()) {
            ("nodes-by-depth", Ok(counts)) => add_depths(&mut cell.nodes_by_depth, counts),
            (_, Ok(&[value])) => add(cell, name, value),
            _ => {}
        }
    }
    if !cell.nodes_by_depth.is_empty() && !cell.counters.contains_key(record::NODES) {
        for &count in &cell.nodes_by_depth {
            record::add_counter(&mut cell.counters, record::NODES, count);
        }
    }
}

fn add(cell: &mut Cell, name: &str, value: u64) {
    let has_room = cell.counters.len() < MOST_COUNTERS && name.len() <= LONGEST_NAME;
    if has_room || name == record::NODES || cell.counters.contains_key(name) {
        record::add_counter(&mut cell.counters, name, value);
    } else if cell.counters_left_out.len() < MOST_NAMED {
        cell.counters_left_out.insert(name.to_owned());
    }
}

pub fn add_depths(totals: &mut Vec<u64>, counts: &[u64]) {
    totals.resize(counts.len().min(MOST_DEPTHS).max(totals.len()), 0);
    for (depth, &count) in counts.iter().enumerate() {
        let total = &mut totals[depth.min(MOST_DEPTHS - 1)];
        *total = total.saturating_add(count);
    }
}

/// CPU time over nodes, on the cases that it has passed.
pub fn ns_per_node(cells: &[Cell]) -> Option<f64> {
    let passed = || cells.iter().filter(|cell| cell.passed());
    let ms: f64 = passed().map(|cell| cell.cpu_ms).sum();
    Some(ms * 1e6 / nodes(&record::total_counters(passed()))?)
}

/// The two factors of the ratio of `entry` to `rival`: how many times the nodes, and how many
/// times the cost of each. None unless both are ranked and report nodes.
pub fn split(entry: &Entry, rival: &Entry) -> Option<[f64; 2]> {
    let slowdown = entry.ratio?.value / rival.ratio?.value;
    let more_nodes = nodes(&entry.counters)? / nodes(&rival.counters)?;
    Some([more_nodes, slowdown / more_nodes])
}

fn nodes(counters: &Counters) -> Option<f64> {
    let nodes = counters.get(record::NODES).filter(|&&nodes| nodes > 0);
    nodes.map(|&nodes| nodes as f64)
}
