//! When starting a process takes so much of a time that it hides the search.

use super::record::{Cell, Comparison, Entry};

/// A Rust program takes about half as long again to start as `true` does, so under three
/// times that, start-up is over half of the time.
pub const MULTIPLE: f64 = 3.0;

/// The time under which a run of `entry` is mostly start-up.
///
/// An interpreter starts far more slowly than `true`, which the entry's own runs show. A node
/// costs no more than its share of the largest search, so what the nodes of the smallest leave
/// unexplained is start-up.
pub fn threshold_ms(comparison: &Comparison, entry: &Entry) -> f64 {
    let passed = entry.cases.iter().filter(|cell| cell.passed());
    let runs = passed.filter_map(|cell| Some((cell.cpu_ms, cell.effort.nodes()?.max(1) as f64)));
    let quickest = runs.clone().map(|run| run.0).fold(f64::INFINITY, f64::min);
    let smallest = runs.clone().min_by(|a, b| a.1.total_cmp(&b.1));
    let largest = runs.max_by(|a, b| a.1.total_cmp(&b.1));
    let unexplained =
        |(small, large): ((f64, f64), (f64, f64))| small.0 - small.1 * large.0 / large.1;
    let own = smallest.zip(largest).map_or(0.0, unexplained).min(quickest);
    (MULTIPLE * comparison.startup_ms).max(2.0 * own)
}

/// What tells whether start-up is most of the times of both entries on a case.
pub fn hides(comparison: &Comparison, pair: [&Entry; 2]) -> impl Fn(usize) -> bool {
    let thresholds = pair.map(|entry| threshold_ms(comparison, entry));
    // One program under two settings starts alike, though only one may have runs that show it.
    let is_one_program = pair.iter().all(|it| it.off.is_some() || it.sweep.is_some());
    let threshold = match is_one_program {
        true => thresholds[0].max(thresholds[1]),
        false => thresholds[0].min(thresholds[1]),
    };
    let is_hidden = move |cell: &Cell| cell.passed() && cell.cpu_ms < threshold;
    move |case| pair.iter().all(|entry| is_hidden(&entry.cases[case]))
}
