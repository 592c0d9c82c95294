//! The search effort that a program reports in its file of counters.

use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

/// The counter that the judge gives a meaning.
pub const NODES: &str = "nodes";

/// Each counter is a column.
pub const MOST_COUNTERS: usize = 8;
pub const LONGEST_NAME: usize = 32;
/// Of the counters that are left out, so many are named.
pub const MOST_NAMED: usize = 100;
/// Deeper nodes are counted at the last of these depths.
const MOST_DEPTHS: usize = 1024;
const LARGEST_FILE: u64 = 256 << 20;

/// Search effort by name: `nodes`, `updates`.
pub type Counters = BTreeMap<String, u64>;

/// What one run has reported. A saved comparison has these fields in each cell.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Effort {
    pub counters: Counters,
    /// The names of those for which there was no room.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub counters_left_out: BTreeSet<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub nodes_by_depth: Vec<u64>,
    /// The nodes of a search that had not ended.
    #[serde(skip)]
    so_far: Option<u64>,
}

impl Effort {
    /// Sums the lines of `NAME VALUE` and of `nodes-by-depth COUNT…`, and passes over any others.
    pub fn read(path: &Path) -> Self {
        let mut effort = Self::default();
        let Ok(file) = File::open(path) else {
            return effort;
        };
        let lines = BufReader::new(file.take(LARGEST_FILE)).lines();
        for line in lines.map_while(Result::ok) {
            let mut words = line.split_whitespace();
            let name = words.next().unwrap_or_default();
            let numbers: Result<Vec<u64>, _> = words.map(str::parse).collect();
            match (name, numbers.as_deref()) {
                ("nodes-by-depth", Ok(counts)) => add_depths(&mut effort.nodes_by_depth, counts),
                ("nodes-so-far", Ok(&[value])) => effort.so_far = Some(value),
                (_, Ok(&[value])) => effort.add(name, value),
                _ => {}
            }
        }
        if !effort.nodes_by_depth.is_empty() && effort.nodes().is_none() {
            for &count in &effort.nodes_by_depth {
                add_counter(&mut effort.counters, NODES, count);
            }
        }
        effort
    }

    pub fn nodes(&self) -> Option<u64> {
        self.counters.get(NODES).copied()
    }

    /// What is known of a run that was stopped. The searches that it had ended may be a tiny part
    /// of its work, so they count only together with the one that it had not.
    pub fn of_stopped_run(self) -> Self {
        let ended = self.nodes().unwrap_or(0);
        let nodes = (self.so_far).map(|so_far| (NODES.to_owned(), so_far.saturating_add(ended)));
        Self {
            counters: Counters::from_iter(nodes),
            ..Self::default()
        }
    }

    fn add(&mut self, name: &str, value: u64) {
        let has_room = self.counters.len() < MOST_COUNTERS && name.len() <= LONGEST_NAME;
        if name == NODES {
            self.so_far = None;
        }
        if has_room || name == NODES || self.counters.contains_key(name) {
            add_counter(&mut self.counters, name, value);
        } else if self.counters_left_out.len() < MOST_NAMED {
            self.counters_left_out.insert(name.to_owned());
        }
    }
}

pub fn add_counter(counters: &mut Counters, name: &str, value: u64) {
    let total = counters.entry(name.to_owned()).or_default();
    *total = total.saturating_add(value);
}

pub fn add_depths(totals: &mut Vec<u64>, counts: &[u64]) {
    totals.resize(counts.len().min(MOST_DEPTHS).max(totals.len()), 0);
    for (depth, &count) in counts.iter().enumerate() {
        let total = &mut totals[depth.min(MOST_DEPTHS - 1)];
        *total = total.saturating_add(count);
    }
}
