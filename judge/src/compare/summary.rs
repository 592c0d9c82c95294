//! From samples to a ranking.

use super::measure::{Contender, Samples};
use super::record::{self, CaseIdentity, Cell, Comparison, Entry};
use super::statistics::{self, NOISE_FLOOR, Ratio};
use crate::cases::Case;
use crate::verdict::{self, Verdict};
use std::cmp::Reverse;

/// A Rust program takes about half as long again to start as `true` does, so under three
/// times that, start-up is over half of the time.
const STARTUP_MULTIPLE: f64 = 3.0;

/// The contenders that failed no case, from the fastest, each with its round totals.
fn ranking(cells: &[Vec<Cell>]) -> Vec<(usize, Vec<f64>)> {
    let sound = cells
        .iter()
        .enumerate()
        .filter(|(_, cells)| cells.iter().all(Cell::passed));
    let mut ranked: Vec<_> = sound
        .map(|(who, cells)| (who, record::round_totals(cells)))
        .collect();
    ranked.sort_by(|a, b| statistics::typical(&a.1).total_cmp(&statistics::typical(&b.1)));
    ranked
}

/// Whether every ranked contender's ratio is tight, to the fastest and to the one before it.
pub fn is_settled(cells: &[Vec<Cell>]) -> bool {
    let ranked = ranking(cells);
    ranked.windows(2).all(|pair| {
        let references = [&ranked[0].1, &pair[0].1];
        references
            .iter()
            .all(|reference| Ratio::paired(&pair[1].1, reference).is_tight())
    })
}

pub fn summarise(
    problem: &str,
    time_limit: f64,
    contenders: &[Contender],
    cases: &[Case],
    samples: Samples,
) -> Comparison {
    let ranked = ranking(&samples.cells);
    let entries = contenders.iter().zip(samples.cells);
    let mut entries: Vec<(usize, Entry)> = entries
        .map(|(who, cells)| (usize::MAX, unranked(who, cells)))
        .collect();
    for (rank, (who, totals)) in ranked.iter().enumerate() {
        let ties = |other: &&(usize, Vec<f64>)| {
            let ratio = Ratio::paired(totals, &other.1);
            ratio.interval.is_some() && !ratio.is_measurable(NOISE_FLOOR)
        };
        let tie = ranked[..rank].iter().find(ties);
        let (place, entry) = &mut entries[*who];
        *place = rank;
        entry.total_cpu_ms = statistics::typical(totals);
        entry.ratio = Some(Ratio::paired(totals, &ranked[0].1));
        entry.no_measurable_difference_from = tie.map(|other| contenders[other.0].name.clone());
        entry.mostly_startup =
            entry.total_cpu_ms < STARTUP_MULTIPLE * samples.startup_ms * cases.len() as f64;
    }
    entries.sort_by_key(|(place, entry)| (*place, Reverse(entry.score)));

    let identify = |case: &Case| CaseIdentity {
        name: case.name.clone(),
        fingerprint: record::fingerprint(&case.input),
    };
    Comparison {
        format: record::FORMAT,
        problem: problem.to_owned(),
        time_limit,
        rounds: samples.rounds,
        converged: samples.converged,
        startup_ms: samples.startup_ms,
        cases: cases.iter().map(identify).collect(),
        entries: entries.into_iter().map(|(_, entry)| entry).collect(),
        changes: Vec::new(),
    }
}

fn unranked(contender: &Contender, cells: Vec<Cell>) -> Entry {
    let verdicts = cells.iter().map(|cell| cell.verdict);
    let not_run = verdicts.clone().filter(Option::is_none).count();
    // A time-out must not hide a wrong answer.
    let gravity = |verdict: &Option<Verdict>| match verdict {
        Some(Verdict::Unchecked) => 0,
        Some(Verdict::Accepted) => 1,
        None => 2,
        Some(Verdict::TimeLimit) => 3,
        Some(_) => 4,
    };
    Entry {
        name: contender.name.clone(),
        fingerprint: contender.fingerprint.clone(),
        verdict: verdicts.clone().max_by_key(gravity).flatten(),
        score: verdict::score(verdicts.flatten(), not_run),
        total_cpu_ms: cells.iter().map(|cell| cell.cpu_ms).sum(),
        worst_cpu_ms: cells.iter().map(|cell| cell.cpu_ms).fold(0.0, f64::max),
        memory_kib: cells.iter().map(|cell| cell.memory_kib).max().unwrap_or(0),
        ratio: None,
        no_measurable_difference_from: None,
        mostly_startup: false,
        counters: record::total_counters(&cells),
        cases: cells,
    }
}
