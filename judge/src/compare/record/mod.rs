//! A finished comparison. This is both the JSON output and the saved file, so a field is
//! never renamed or removed, and a new one needs a default.

mod rules;

pub use rules::{Effect, Figures, RuleFinding, Unsound};

use super::across::Finding;
use super::statistics::Ratio;
use crate::files::saved_text;
use crate::judging::{Finding as Judgement, Verdict};
use crate::settings::Objective;
use crate::stress::effort::{Counters, Effort, add_counter};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufReader, Read};
use std::iter::zip;
use std::path::Path;

pub const FORMAT: u64 = 1;
const LARGEST_FILE: u64 = 256 << 20;

#[derive(Debug, Default, Serialize, Deserialize)]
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
    /// What the entries are ranked by, and what their `ratio` is of.
    #[serde(default)]
    pub by: Measure,
    /// Whether the user chose that. If not, a pair whose times start-up hides goes by nodes.
    #[serde(default)]
    pub by_request: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub disputes: Vec<Dispute>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ablation: Vec<RuleFinding>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    #[default]
    Time,
    Nodes,
}

/// An input on which the entries disagree, and nothing trusted says who is right.
#[derive(Debug, Serialize, Deserialize)]
pub struct Dispute {
    pub case: String,
    pub sides: Vec<Side>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Side {
    pub programs: Vec<String>,
    /// The start of what they printed, on one line.
    pub output: String,
}

/// Where the cases came from, if a generator made them.
#[derive(Debug, Serialize, Deserialize)]
pub struct Generated {
    /// The first input's.
    pub seed: u64,
    /// How many answers each program gave.
    pub answers: BTreeMap<String, u64>,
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

#[derive(Debug, Default, Serialize, Deserialize)]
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
    /// What it must get on some case, if it is wrong or slow on purpose.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expect: Option<Verdict>,
    /// Whether it is declared too slow on some cases, and has passed them all.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_not_slow: bool,
    /// In an ablation, the rules that it ran without.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub off: Option<Vec<String>>,
    /// The fastest entry that it ties with, among those ranked above it.
    pub no_measurable_difference_from: Option<String>,
    pub mostly_startup: bool,
    /// Without those that a run which did not finish has left unknown.
    pub counters: Counters,
    pub ns_per_node: Option<f64>,
    /// In the order of [`Comparison::cases`].
    pub cases: Vec<Cell>,
}

/// An entry's time or nodes over another's, with each input as one sample.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct AcrossInputs {
    #[serde(default)]
    pub by: Measure,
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

/// The solution that an entry of a sweep runs, and the variables that it gets.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Setting {
    pub solution: String,
    /// The first sweep's.
    pub name: String,
    pub value: String,
    /// Every sweep's.
    #[serde(default)]
    pub variables: BTreeMap<String, String>,
}

/// One entry on one case.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Cell {
    /// None if the budget left no time to run it to its end.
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
    /// For a run that was stopped, at most its nodes so far.
    #[serde(flatten)]
    pub effort: Effort,
    /// Its place among the sides of the case's dispute.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side: Option<usize>,
    /// For a run that an ablation stopped before the time limit. It has no verdict.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped_after_ms: Option<f64>,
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
        self.verdict.is_some_and(Verdict::passes)
    }

    /// Whether it passed, and no other entry disputes its answer.
    pub fn is_clean(&self) -> bool {
        self.passed() && self.side.is_none()
    }

    /// Whether it gave an answer, right or wrong.
    pub fn has_finished(&self) -> bool {
        self.passed() || self.verdict == Some(Verdict::WrongAnswer)
    }

    /// The time for which it ran in vain, if it was stopped for lack of more.
    pub fn stopped_at_ms(&self, limit_ms: f64) -> Option<f64> {
        match self.verdict {
            Some(Verdict::TimeLimit) => Some(limit_ms),
            _ => self.stopped_after_ms,
        }
    }

    pub(super) fn grade(&mut self, finding: &Judgement) {
        let (mark, runs) = (finding.mark(), self.samples_ms.len() as f64);
        let mean_with =
            |score: f64| (self.score).map_or(score, |mean| mean + (score - mean) / runs);
        (self.points, self.score) = (Some(mark.points), mark.raw_score.map(mean_with));
        // Later rounds know nothing of why an answer is unchecked.
        if (self.verdict, finding.verdict) != (Some(Verdict::Unchecked), Verdict::Unchecked) {
            self.message.clone_from(&finding.message);
        }
        self.verdict = Some(finding.verdict);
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
    for (name, &value) in cells.into_iter().flat_map(|cell| &cell.effort.counters) {
        add_counter(&mut totals, name, value);
    }
    totals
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
    pub fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.entries.iter().flat_map(|entry| &entry.cases)
    }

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
