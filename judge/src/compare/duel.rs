//! One entry against another, input by input.

use super::across::{Gap, Spread};
use super::record::{AcrossInputs, Cell, Comparison, Entry};
use super::statistics::{NARROW, NOISE_FLOOR, Ratio};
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

/// Whether its times mean something: it has passed a case, and failed none but by time.
pub fn is_sound(entry: &Entry) -> bool {
    let is_slow = |cell: &Cell| matches!(cell.verdict, None | Some(Verdict::TimeLimit));
    let mut cells = entry.cases.iter();
    cells.clone().any(Cell::passed) && cells.all(|cell| cell.passed() || is_slow(cell))
}

/// The entry that the others are set against: the fastest, or if each has a time-out, the sound
/// one that passes most.
pub fn fastest(comparison: &Comparison) -> Option<&Entry> {
    let mut sound = comparison.entries.iter().filter(|entry| is_sound(entry));
    let ranked = sound.clone().filter(|entry| entry.ratio.is_some());
    let fastest = ranked.min_by(|a, b| a.total_cpu_ms.total_cmp(&b.total_cpu_ms));
    fastest.or(sound.next())
}

/// The times of `entry` over those of `rival`. A time-out counts as the time limit, which can only
/// bring a ratio nearer to 1. None if either is unsound, or if they share too few inputs.
pub fn by_time(comparison: &Comparison, entry: &Entry, rival: &Entry) -> Option<AcrossInputs> {
    let gaps = time_gaps(comparison, entry, rival).into_iter();
    let gaps: Vec<Gap> = gaps.map(|(_, gap)| gap).collect();
    let spread = Spread::of(&gaps, NOISE_FLOOR.ln_1p(), NARROW.ln())?;
    Some(AcrossInputs {
        ratio: spread.median.exp(),
        interval: spread.interval.map(f64::exp),
        wins: spread.wins,
        losses: spread.losses,
        finding: spread.finding,
    })
}

/// Each distinct case that both were run on, with the logarithm of their ratio.
pub fn time_gaps(comparison: &Comparison, entry: &Entry, rival: &Entry) -> Vec<(usize, Gap)> {
    if !is_sound(entry) || !is_sound(rival) {
        return Vec::new();
    }
    let limit_ms = comparison.limit_ms();
    let gap = |case: usize| time_gap(&entry.cases[case], &rival.cases[case], limit_ms);
    let cases = distinct_cases(comparison).into_iter();
    cases.filter_map(|case| Some((case, gap(case)?))).collect()
}

fn time_gap(cell: &Cell, rival: &Cell, limit_ms: f64) -> Option<Gap> {
    cell.verdict.and(rival.verdict)?;
    let time = |cell: &Cell| if cell.passed() { cell.cpu_ms } else { limit_ms };
    let ratio = match cell.passed() && rival.passed() {
        true => Ratio::paired(&cell.samples_ms, &rival.samples_ms),
        false => Ratio::paired(&[time(cell)], &[time(rival)]),
    };
    let behind = ratio.value.ln();
    Some(Gap {
        behind,
        is_clear: ratio.is_measurable(CLEAR_SHARE) || behind.abs() > CLEAR_RATIO.ln(),
    })
}
