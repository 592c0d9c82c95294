//! From samples to a ranking.

use super::across::Finding;
use super::contender::Contender;
use super::measure::Samples;
use super::options::Options;
use super::ranking::ranking;
use super::record::{self, CaseIdentity, Cell, Comparison, Entry, Measure};
use super::statistics::{self, Ratio};
use super::supply::Input;
use super::{duel, effort, scores, startup};
use crate::judging::scoring::Scoring;
use crate::judging::{self, Verdict};
use crate::plan::Plan;
use crate::sort;
use crate::stress::effort::NODES;
use anyhow::{Result, bail};
use std::cmp::Reverse;
use std::iter::zip;

pub fn summarise(
    plan: &Plan,
    contenders: &[Contender],
    samples: &Samples,
    options: &Options,
) -> Result<Comparison> {
    let (by, is_growing) = (options.by, options.sizes.is_some());
    let cases = &samples.inputs;
    let ranked = ranking(&samples.cells);
    let entries = contenders.iter().zip(samples.cells.clone());
    let mut entries: Vec<(usize, Entry)> = entries
        .map(|(who, cells)| (usize::MAX, unranked(who, cases, cells)))
        .collect();
    for (rank, (who, totals)) in ranked.iter().enumerate() {
        let ties = |other: &&(usize, Vec<f64>)| Ratio::paired(totals, &other.1).is_tie();
        let tie = ranked[..rank].iter().find(ties);
        let (place, entry) = &mut entries[*who];
        *place = rank;
        entry.total_cpu_ms = statistics::typical(totals);
        entry.ratio = Some(Ratio::paired(totals, &ranked[0].1));
        entry.no_measurable_difference_from = tie.map(|other| contenders[other.0].name.clone());
        entry.mostly_startup =
            entry.total_cpu_ms < startup::MULTIPLE * samples.startup_ms * cases.len() as f64;
    }
    sort::by_key(&mut entries, |(place, entry)| {
        (*place, Reverse(entry.score))
    });

    let identify = |input: &Input| CaseIdentity {
        name: input.case.name.clone(),
        fingerprint: record::fingerprint(&input.case.input),
        size: input.size(),
        command: None,
    };
    let mut comparison = Comparison {
        format: record::FORMAT,
        problem: plan.title.clone(),
        time_limit: plan.limits.cpu.as_secs_f64(),
        rounds: samples.rounds,
        converged: samples.converged,
        startup_ms: samples.startup_ms,
        cases: cases.iter().map(identify).collect(),
        entries: entries.into_iter().map(|(_, entry)| entry).collect(),
        by_request: by.is_some(),
        ..Comparison::default()
    };
    // Growth is a law of the time.
    let is_hidden = || !is_growing && startup_hides_totals(&comparison);
    if by.map_or_else(is_hidden, |by| by == Measure::Nodes) {
        rank_by_nodes(&mut comparison)?;
    }
    let mut scoring = plan.scoring.clone();
    if !comparison.sizes().is_empty() {
        // Subtasks are made of the stored cases.
        scoring = Scoring::default();
        scoring.objective = plan.scoring.objective;
    }
    for entry in &mut comparison.entries {
        entry.score.take_if(|_| scoring.unscored.is_some());
    }
    scores::rank(&mut comparison, &scoring);
    for who in 0..contenders.len() {
        let against = |leader| duel::across(&comparison, &comparison.entries[who], leader);
        comparison.entries[who].across_inputs = duel::leader(&comparison).and_then(against);
    }
    break_ties(&mut comparison);
    Ok(comparison)
}

/// Whether the totals are all mostly start-up, and the nodes can tell the entries apart.
fn startup_hides_totals(comparison: &Comparison) -> bool {
    let ranked = (comparison.entries.iter()).filter(|entry| entry.ratio.is_some());
    let is_hidden = |entry: &Entry| {
        let threshold = startup::threshold_ms(comparison, entry) * entry.cases.len() as f64;
        entry.total_cpu_ms < threshold
    };
    let nodes: Vec<Option<&u64>> = (ranked.clone().map(|it| it.counters.get(NODES))).collect();
    let mut sound = (comparison.entries.iter()).filter(|entry| duel::is_sound(entry));
    ranked.clone().all(is_hidden)
        && nodes.windows(2).any(|pair| pair[0] != pair[1])
        && sound.all(effort::reports_nodes)
}

fn rank_by_nodes(comparison: &mut Comparison) -> Result<()> {
    let entries = &mut comparison.entries;
    let has_none = |it: &&Entry| it.cases.iter().any(Cell::passed) && !effort::reports_nodes(it);
    if let Some(Entry { name, .. }) = entries.iter().find(has_none) {
        bail!(
            "--by nodes needs every entry's nodes, and {name} reports none: call \
             shared::counters::node(), or append `nodes N` to the file $JUDGE_COUNTERS"
        );
    }
    let nodes = |entry: &Entry| entry.counters.get(NODES).map_or(1, |&nodes| nodes.max(1));
    let ranked = entries.partition_point(|entry| entry.ratio.is_some());
    sort::by_key(&mut entries[..ranked], nodes);
    for rank in 0..ranked {
        let own = nodes(&entries[rank]);
        let tie = entries[..rank].iter().find(|other| nodes(other) == own);
        entries[rank].no_measurable_difference_from = tie.map(|other| other.name.clone());
        entries[rank].ratio = Some(Ratio::exact(own as f64 / nodes(&entries[0]) as f64));
    }
    comparison.by = Measure::Nodes;
    Ok(())
}

/// Totals can be within the noise while one entry is faster on input after input. That is no tie.
fn break_ties(comparison: &mut Comparison) {
    for who in 0..comparison.entries.len() {
        let entry = &comparison.entries[who];
        let is_tied =
            |other: &&Entry| Some(&other.name) == entry.no_measurable_difference_from.as_ref();
        let other = comparison.entries.iter().find(is_tied);
        let across = other.and_then(|other| duel::across(comparison, entry, other));
        if across.is_some_and(|across| across.finding == Finding::Worse) {
            comparison.entries[who].no_measurable_difference_from = None;
        }
    }
}

fn unranked(contender: &Contender, inputs: &[Input], cells: Vec<Cell>) -> Entry {
    let is_declared =
        |input: &Input| input.draw.is_none() && contender.solution.is_slow_on(&input.case);
    let mut slow = zip(inputs, &cells)
        .filter(|run| is_declared(run.0))
        .peekable();
    let is_not_slow = slow.peek().is_some() && slow.all(|run| run.1.passed());
    let verdicts = cells.iter().map(|cell| cell.verdict);
    let not_run = verdicts.clone().filter(Option::is_none).count();
    // A time-out must not hide a wrong answer, nor an accepted case one that nobody could check.
    let gravity = |verdict: &Option<Verdict>| match verdict {
        Some(Verdict::Unchecked) => 1,
        Some(Verdict::Accepted) => 0,
        None => 2,
        Some(Verdict::TimeLimit) => 3,
        Some(_) => 4,
    };
    let built = contender
        .solution
        .source
        .file()
        .and(contender.program.as_ref().ok());
    Entry {
        name: contender.name.clone(),
        fingerprint: built.and_then(|program| record::fingerprint(program.executable())),
        verdict: verdicts.clone().max_by_key(gravity).flatten(),
        score: judging::score(verdicts.flatten(), not_run),
        total_cpu_ms: cells.iter().map(|cell| cell.cpu_ms).sum(),
        worst_cpu_ms: cells.iter().map(|cell| cell.cpu_ms).fold(0.0, f64::max),
        memory_kib: cells.iter().map(|cell| cell.memory_kib).max().unwrap_or(0),
        sweep: contender.setting.clone(),
        expect: contender.solution.expect,
        is_not_slow,
        off: contender.off.clone(),
        counters: effort::totals(&cells),
        ns_per_node: effort::ns_per_node(&cells),
        cases: cells,
        ..Entry::default()
    }
}

#[cfg(test)]
mod tests {
    use super::{Comparison, break_ties};
    use serde_json::json;

    #[test]
    fn an_entry_that_is_slower_in_general_does_not_tie() {
        for (ms, is_tie) in [(100.5, true), (103.0, false)] {
            let entry = |name: &str, ms: f64, tie: Option<&str>| {
                let cell = json!({"verdict": "AC", "message": "", "cpu_ms": ms,
                    "samples_ms": [ms, ms], "memory_kib": 0, "counters": {}});
                json!({"name": name, "total_cpu_ms": 0, "worst_cpu_ms": 0, "memory_kib": 0,
                    "no_measurable_difference_from": tie, "mostly_startup": false,
                    "counters": {}, "cases": vec![cell; 10]})
            };
            let saved = json!({"format": 1, "problem": "", "time_limit": 1, "rounds": 2,
                "converged": true, "startup_ms": 1, "cases": vec![json!({"name": ""}); 10],
                "entries": [entry("a", 100.0, None), entry("b", ms, Some("a"))]});
            let mut comparison: Comparison = serde_json::from_value(saved).unwrap();
            break_ties(&mut comparison);
            let tie = &comparison.entries[1].no_measurable_difference_from;
            assert_eq!(tie.is_some(), is_tie);
        }
    }
}
