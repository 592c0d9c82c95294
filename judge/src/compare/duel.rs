//! One entry against another, input by input.

use super::across::{Finding, Gap, Spread};
use super::record::{AcrossInputs, Cell, Comparison, Entry, Measure};
use super::statistics::{NARROW, NOISE_FLOOR, Ratio};
use super::{effort, startup};
use crate::judging::Verdict;
use std::collections::HashSet;

/// A case has a clear winner if its whole interval lies beyond this share,
const CLEAR_SHARE: f64 = 0.05;
/// or, however few the rounds, if the ratio is beyond this.
const CLEAR_RATIO: f64 = 1.5;

/// The cases whose input is not that of an earlier one. A copy is no further evidence.
pub fn distinct_cases(comparison: &Comparison) -> Vec<usize> {
    let mut seen = HashSet::new();
    let is_new = |&index: &usize| {
        let fingerprint = comparison.cases[index].fingerprint.as_ref();
        fingerprint.is_none_or(|fingerprint| seen.insert(fingerprint))
    };
    (0..comparison.cases.len()).filter(is_new).collect()
}

/// Whether its times mean something: it has passed a case, failed none but by time, and is in
/// no dispute.
pub fn is_sound(entry: &Entry) -> bool {
    let is_slow = |cell: &Cell| matches!(cell.verdict, None | Some(Verdict::TimeLimit));
    let mut cells = entry.cases.iter();
    cells.clone().any(Cell::passed) && cells.all(|cell| cell.is_clean() || is_slow(cell))
}

/// The entry that the others are set against: the best, or if each has a time-out, the sound
/// one that passes most.
pub fn leader(comparison: &Comparison) -> Option<&Entry> {
    let mut sound = comparison.entries.iter().filter(|entry| is_sound(entry));
    let ranked = sound.clone().filter(|entry| entry.ratio.is_some());
    let ratio = |entry: &Entry| entry.ratio.map_or(f64::INFINITY, |ratio| ratio.value);
    let best = match comparison.by {
        Measure::Time => ranked.min_by(|a, b| a.total_cpu_ms.total_cmp(&b.total_cpu_ms)),
        Measure::Nodes => ranked.min_by(|a, b| ratio(a).total_cmp(&ratio(b))),
    };
    best.or(sound.next())
}

/// What two entries are told apart by: as the entries are ranked, unless start-up hides the times
/// of most inputs and their nodes differ.
pub fn measure(comparison: &Comparison, entry: &Entry, rival: &Entry) -> Measure {
    if comparison.by_request || comparison.by == Measure::Nodes {
        return comparison.by;
    }
    let gaps = gaps(comparison, entry, rival, Measure::Nodes);
    let hides = startup::hides(comparison, [entry, rival]);
    let hidden = gaps.iter().filter(|(case, _)| hides(*case)).count();
    match 2 * hidden > gaps.len() && gaps.iter().any(|(_, gap)| gap.is_clear) {
        true => Measure::Nodes,
        false => Measure::Time,
    }
}

/// `entry` over `rival`, by their [`measure`]. None if either is unsound, or if they share too few
/// inputs.
pub fn across(comparison: &Comparison, entry: &Entry, rival: &Entry) -> Option<AcrossInputs> {
    if !is_sound(entry) || !is_sound(rival) {
        return None;
    }
    let by = measure(comparison, entry, rival);
    let gaps = gaps(comparison, entry, rival, by).into_iter();
    let gaps: Vec<Gap> = gaps.map(|(_, gap)| gap).collect();
    let spread = spread(comparison, &gaps, by, NOISE_FLOOR)?;
    Some(AcrossInputs {
        by,
        ratio: spread.median.exp(),
        interval: spread.interval.map(f64::exp),
        wins: spread.wins,
        losses: spread.losses,
        finding: spread.finding,
    })
}

/// Times within the share `tie` are level. Those of the warm-up alone were not taken in a
/// changing order, so they give no finding.
pub fn spread(comparison: &Comparison, gaps: &[Gap], by: Measure, tie: f64) -> Option<Spread> {
    let mut spread = match by {
        Measure::Time => Spread::of(gaps, tie.ln_1p(), NARROW.ln())?,
        Measure::Nodes => Spread::of_exact(gaps, NOISE_FLOOR.ln_1p())?,
    };
    if by == Measure::Time && comparison.rounds == 0 {
        spread.finding = Finding::Unclear;
    }
    Some(spread)
}

/// Each distinct case that tells of both, with the logarithm of their ratio.
pub fn gaps(
    comparison: &Comparison,
    entry: &Entry,
    rival: &Entry,
    by: Measure,
) -> Vec<(usize, Gap)> {
    let may_report = |it: &Entry| effort::reports_nodes(it) || !it.cases.iter().any(Cell::passed);
    if by == Measure::Nodes && !(may_report(entry) && may_report(rival)) {
        return Vec::new();
    }
    let limit_ms = comparison.limit_ms();
    let gap = |case: usize| gap(&entry.cases[case], &rival.cases[case], by, limit_ms);
    let cases = distinct_cases(comparison).into_iter();
    cases.filter_map(|case| Some((case, gap(case)?))).collect()
}

/// A run that was stopped has lost by at least its nodes or its time so far, which can only bring
/// a ratio nearer to 1. Its time stands in for nodes that it did not report.
fn gap(cell: &Cell, rival: &Cell, by: Measure, limit_ms: f64) -> Option<Gap> {
    let nodes = |cell: &Cell| cell.effort.nodes().unwrap_or(0).max(1) as f64;
    // A wrong answer is not timed again, but its nodes are as exact as any.
    let is_done = |cell: &Cell| cell.passed() || (by == Measure::Nodes && cell.has_finished());
    let ratio = match (is_done(cell), is_done(rival), by) {
        (false, false, _) => return None,
        (true, false, _) => {
            let gap = gap(rival, cell, by, limit_ms)?;
            let behind = -gap.behind;
            return Some(Gap { behind, ..gap });
        }
        (false, true, _) => {
            let stopped_ms = cell
                .stopped_at_ms(limit_ms)
                .filter(|&ms| ms >= rival.cpu_ms)?;
            match by {
                Measure::Nodes if cell.effort.nodes().is_some() => {
                    Ratio::exact(nodes(cell) / nodes(rival))
                }
                _ => Ratio::paired(&[stopped_ms], &[rival.cpu_ms]),
            }
        }
        (true, true, Measure::Time) => Ratio::paired(&cell.samples_ms, &rival.samples_ms),
        (true, true, Measure::Nodes) => Ratio::exact(nodes(cell) / nodes(rival)),
    };
    let behind = ratio.value.ln();
    let is_clear = match by {
        Measure::Time => ratio.is_measurable(CLEAR_SHARE) || behind.abs() > CLEAR_RATIO.ln(),
        Measure::Nodes => behind.abs() > NOISE_FLOOR.ln_1p(),
    };
    Some(Gap { behind, is_clear })
}
