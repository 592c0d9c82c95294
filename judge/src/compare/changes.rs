//! What has changed since a saved comparison.

use super::record::{self, CaseIdentity, Cell, Change, Comparison, Entry};
use super::statistics::{self, Ratio};

/// Two runs that are not interleaved differ by at least this much, since a machine's speed
/// wanders in ways that no interval from one run shows.
const LEAST_DRIFT: f64 = 0.1;

pub fn since(saved: &Comparison, now: &Comparison) -> Vec<Change> {
    // Each shared case's index then and now.
    let shared = now.cases.iter().enumerate().filter_map(|(index, case)| {
        let is_same =
            |then: &CaseIdentity| then.name == case.name && then.fingerprint == case.fingerprint;
        Some((saved.cases.iter().position(is_same)?, index))
    });
    let shared: Vec<(usize, usize)> = shared.collect();
    let changes = now.entries.iter().filter_map(|entry| {
        let before = saved
            .entries
            .iter()
            .find(|before| before.name == entry.name)?;
        Some(change(before, entry, &shared))
    });
    let mut changes: Vec<Change> = changes.collect();

    // The programs that were not edited show how far the machine has really drifted.
    let unchanged = changes
        .iter()
        .filter(|change| change.same_program)
        .filter_map(|change| change.ratio);
    let drift = unchanged
        .map(|ratio| ratio.value.max(1.0 / ratio.value) - 1.0)
        .fold(LEAST_DRIFT, f64::max);
    for change in changes.iter_mut().filter(|change| !change.same_program) {
        change.measurable = change.ratio.is_some_and(|ratio| ratio.is_measurable(drift));
    }
    changes
}

fn change(before: &Entry, now: &Entry, shared: &[(usize, usize)]) -> Change {
    let pairs = shared
        .iter()
        .filter_map(|&(then, index)| Some((before.cases.get(then)?, &now.cases[index])));
    let (old, new): (Vec<&Cell>, Vec<&Cell>) = pairs
        .filter(|(old, new)| old.passed() && new.passed())
        .unzip();
    let [old_totals, new_totals] =
        [&old, &new].map(|cells| record::round_totals(cells.iter().copied()));
    // An edit that breaks a case is no speed-up, whatever it did to the others.
    let regressed = before.ratio.is_some() && now.ratio.is_none();
    Change {
        name: now.name.clone(),
        verdict_before: before.verdict,
        cases: new.len(),
        before_cpu_ms: statistics::typical(&old_totals),
        now_cpu_ms: statistics::typical(&new_totals),
        before_counters: record::total_counters(old),
        now_counters: record::total_counters(new),
        ratio: (!old_totals.is_empty() && !regressed)
            .then(|| Ratio::unpaired(&new_totals, &old_totals)),
        same_program: now.fingerprint.is_some() && now.fingerprint == before.fingerprint,
        measurable: false,
    }
}
