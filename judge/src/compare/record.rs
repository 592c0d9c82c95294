//! A finished comparison. This is both the JSON output and the saved file, so a field is
//! never renamed or removed, and a new one needs a default.

use super::across::Finding;
use super::statistics::Ratio;
use crate::files::saved_text;
use crate::judging::Verdict;
use crate::settings::Objective;
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{BufReader, Read};
use std::iter::zip;
use std::path::Path;

pub const FORMAT: u64 = 1;
const LARGEST_FILE: u64 = 256 << 20;

/// The counter that the judge gives a meaning.
pub const NODES: &str = "nodes";

/// Search effort by name: `nodes`, `updates`.
pub type Counters = BTreeMap<String, u64>;

#[derive(Debug, Serialize, Deserialize)]
pub struct Comparison {
    pub format: u64,
    pub problem: String,
    /// In seconds.
    pub time_limit: f64,
    /// Timed rounds, after the warm-up.
    pub rounds: usize,
    /// Whether the intervals were tight before the budget ended.
    pub converged: bool,
    /// The CPU time of a program that does nothing.
    pub startup_ms: f64,
    pub cases: Vec<CaseIdentity>,
    /// Which way a score is better, if the entries are in the order of their `total_score`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub objective: Option<Objective>,
    /// Unless there is an objective, the ranked entries from the fastest, then the others by score.
    pub entries: Vec<Entry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Change>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generated: Option<Generated>,
}

/// Where the cases came from, if a generator made them.
#[derive(Debug, Serialize, Deserialize)]
pub struct Generated {
    /// The first input's.
    pub seed: u64,
    /// How many answers each program gave.
    pub answers: BTreeMap<String, usize>,
    /// Whether the budget ended before the largest size.
    pub cut_short: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct CaseIdentity {
    pub name: String,
    pub fingerprint: Option<String>,
    /// The size that the generator was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<u64>,
    /// The command that makes the input again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Entry {
    pub name: String,
    /// Of its binary, if the workspace built it.
    pub fingerprint: Option<String>,
    /// Its gravest verdict, or none if it did not fail but was not run on every case.
    pub verdict: Option<Verdict>,
    /// The share of its cases that were accepted, out of 100.
    pub score: Option<usize>,
    /// By the problem's own rules.
    pub total_score: Option<f64>,
    /// To the first entry, if there is an objective.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score_gap: Option<ScoreGap>,
    pub total_cpu_ms: f64,
    pub worst_cpu_ms: f64,
    pub memory_kib: u64,
    /// To the fastest entry. Only an entry that failed no case has one.
    pub ratio: Option<Ratio>,
    /// To the fastest entry.
    pub across_inputs: Option<AcrossInputs>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub growth: Option<Growth>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sweep: Option<Setting>,
    /// The fastest entry that it ties with, among those ranked above it.
    pub no_measurable_difference_from: Option<String>,
    pub mostly_startup: bool,
    pub counters: Counters,
    pub ns_per_node: Option<f64>,
    /// In the order of [`Comparison::cases`].
    pub cases: Vec<Cell>,
}

/// An entry's time over another's, with each input as one sample.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct AcrossInputs {
    /// The median.
    pub ratio: f64,
    pub interval: [f64; 2],
    /// The inputs on which this entry was the faster.
    pub wins: usize,
    pub losses: usize,
    pub finding: Finding,
}

/// How far an entry's score is behind another's, on the inputs where they differ.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ScoreGap {
    /// The median. Either figure is absent if it falls on an input where only one has a score.
    pub behind: Option<f64>,
    pub interval: Option<[f64; 2]>,
    pub wins: usize,
    pub losses: usize,
    pub finding: Finding,
}

/// How an entry's time grows with the size.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Growth {
    #[serde(flatten)]
    pub model: Model,
    /// Where the model reaches the time limit.
    pub size_at_limit: Option<f64>,
    /// The least size at which the entry failed.
    pub failed_at: Option<u64>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(tag = "model", rename_all = "lowercase")]
pub enum Model {
    Power { exponent: f64 },
    Exponential { base: f64 },
    Unclear,
}

/// The solution that an entry of a sweep runs, and the variable that it gets.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Setting {
    pub solution: String,
    pub name: String,
    pub value: String,
}

/// One entry on one case.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Cell {
    /// None if the budget left no time to run it.
    pub verdict: Option<Verdict>,
    pub message: String,
    /// Its share of the case's worth, from 0 to 1.
    pub points: Option<f64>,
    /// The checker's raw score, as the mean of the rounds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    /// The typical one of the samples.
    pub cpu_ms: f64,
    /// One a round, or the warm-up's if there is no other.
    pub samples_ms: Vec<f64>,
    pub memory_kib: u64,
    pub counters: Counters,
    /// The names of those for which there was no room.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub counters_left_out: BTreeSet<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub nodes_by_depth: Vec<u64>,
}

/// An entry now, against the entry of the same name in a saved comparison.
#[derive(Debug, Serialize, Deserialize)]
pub struct Change {
    pub name: String,
    pub verdict_before: Option<Verdict>,
    /// How many cases have the same input and were passed both times. The rest is about them.
    pub cases: usize,
    pub before_cpu_ms: f64,
    pub now_cpu_ms: f64,
    pub before_counters: Counters,
    pub now_counters: Counters,
    /// Now over before.
    pub ratio: Option<Ratio>,
    pub same_program: bool,
    pub measurable: bool,
}

impl Cell {
    /// Whether it ran and nothing was found wrong.
    pub fn passed(&self) -> bool {
        matches!(self.verdict, Some(Verdict::Accepted | Verdict::Unchecked))
    }
}

/// The total of `cells` in each round that all of them have.
pub fn round_totals<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> Vec<f64> {
    let samples = cells.into_iter().map(|cell| cell.samples_ms.clone());
    let add = |left: Vec<f64>, right: Vec<f64>| zip(left, right).map(|(a, b)| a + b).collect();
    samples.reduce(add).unwrap_or_default()
}

pub fn total_counters<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> Counters {
    let mut totals = Counters::new();
    for (name, &value) in cells.into_iter().flat_map(|cell| &cell.counters) {
        add_counter(&mut totals, name, value);
    }
    totals
}

pub fn add_counter(counters: &mut Counters, name: &str, value: u64) {
    let total = counters.entry(name.to_owned()).or_default();
    *total = total.saturating_add(value);
}

/// A file's FNV-1a hash, which unlike `std`'s hashers is the same in every release.
pub fn fingerprint(path: &Path) -> Option<String> {
    let mut bytes = BufReader::new(File::open(path).ok()?).bytes();
    let hash = bytes.try_fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
        Some((hash ^ u64::from(byte.ok()?)).wrapping_mul(0x100_0000_01b3))
    })?;
    Some(format!("{hash:016x}"))
}

impl Comparison {
    /// Whether the entries were timed on growing inputs.
    pub fn is_of_growth(&self) -> bool {
        self.entries.iter().any(|entry| entry.growth.is_some())
    }

    /// The sizes of the cases, if they were generated.
    pub fn sizes(&self) -> Vec<u64> {
        self.cases.iter().filter_map(|case| case.size).collect()
    }

    pub fn limit_ms(&self) -> f64 {
        self.time_limit * 1000.0
    }

    pub fn load(path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Version {
            format: u64,
        }
        let text = saved_text::read(path, LARGEST_FILE)?;
        let not_one = || format!("{} is not a saved comparison", path.display());
        let Version { format } = serde_json::from_str(&text).with_context(not_one)?;
        ensure!(
            format <= FORMAT,
            "{} has format {format}: install a newer judge",
            path.display()
        );
        serde_json::from_str(&text).with_context(not_one)
    }
}
