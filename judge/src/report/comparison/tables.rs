//! The tables of a comparison, which every form shares.

use super::figures::{figure, grouped, interval, range, ratio, score_range, times, verdict};
use super::table::{Table, counter_names, interval_title};
use super::{changes, rules};
use crate::compare::record::{Comparison, Entry, Measure, Model};
use crate::compare::trend::Trend;
use crate::compare::{duel, effort};
use crate::judging::Verdict;
use crate::process::mebibytes;
use crate::report::score::number;
use crate::settings::Objective;
use crate::stress::effort::NODES;
use crate::terminal::printable::counted;

pub fn all(comparison: &Comparison) -> Vec<Table> {
    let mut tables = Vec::new();
    if !comparison.ablation.is_empty() {
        tables.push(rules::table(comparison));
    } else if comparison.is_of_growth() {
        tables.push(growth(comparison));
    } else {
        tables.push(ranking(comparison));
        let across_inputs = match comparison.objective {
            Some(_) => score_gaps(comparison),
            None => time_ratios(comparison),
        };
        // A sentence gives all that one row would.
        tables.extend((across_inputs.rows.len() > 1).then_some(across_inputs));
        tables.extend(search_effort(comparison));
    }
    if !comparison.changes.is_empty() {
        tables.push(changes::table(comparison));
    }
    tables
}

pub fn method(comparison: &Comparison) -> String {
    let count = comparison.cases.len();
    let cases = match &comparison.generated {
        Some(generated) => format!("{} from seed {}", counted(count, "input"), generated.seed),
        None => counted(count, "case"),
    };
    let order = match comparison.objective {
        Some(Objective::Max) => "; the highest score first",
        Some(Objective::Min) => "; the lowest score first",
        None if comparison.by == Measure::Nodes && comparison.ablation.is_empty() => {
            "; the fewest nodes first"
        }
        None => "",
    };
    let runs = match comparison.rounds {
        0 => "one run of each".to_owned(),
        rounds => format!("{} after a warm-up", counted(rounds, "interleaved round")),
    };
    format!(
        "{cases}, a limit of {} s, {runs}{order}",
        comparison.time_limit
    )
}

fn has(entry: &Entry, verdict: Option<Verdict>) -> bool {
    entry.cases.iter().any(|cell| cell.verdict == verdict)
}

/// The sign for a total to which a run that was stopped or left out would have added.
fn at_least(entry: &Entry) -> &'static str {
    let is_cut_short = has(entry, None) || has(entry, Some(Verdict::TimeLimit));
    if is_cut_short { "≥" } else { "" }
}

fn has_lost_counts(entry: &Entry) -> bool {
    !entry.cases.iter().all(|cell| cell.has_finished())
}

fn is_leader(comparison: &Comparison, entry: &Entry) -> bool {
    duel::leader(comparison).is_some_and(|leader| leader.name == entry.name)
}

fn ranking(comparison: &Comparison) -> Table {
    let is_by_time = comparison.by == Measure::Time;
    let row = |entry: &Entry| {
        let unfinished = if has(entry, None) { "≥" } else { "" };
        vec![
            entry.name.clone(),
            verdict(entry.verdict),
            (entry.total_score).map_or(String::new(), |score| {
                format!("{unfinished}{}", number(score))
            }),
            format!("{}{}", at_least(entry), figure(entry.total_cpu_ms)),
            format!("{}{}", at_least(entry), figure(entry.worst_cpu_ms)),
            format!("{:.1}", mebibytes(entry.memory_kib)),
            ratio(entry.ratio),
            interval(
                entry
                    .ratio
                    .filter(|_| is_by_time && !is_leader(comparison, entry)),
            ),
            remark(comparison, entry),
        ]
    };
    let (ratio, interval) = match is_by_time {
        true => ("ratio", interval_title()),
        false => ("node ratio", String::new()),
    };
    Table::new(
        &["solution", "verdict"],
        ["score", "total ms", "worst ms", "MiB", ratio, &interval],
        comparison.entries.iter().map(row),
    )
}

fn remark(comparison: &Comparison, entry: &Entry) -> String {
    match &entry.no_measurable_difference_from {
        Some(other) if comparison.by == Measure::Nodes => format!("as many nodes as {other}"),
        Some(other) => format!("no measurable difference from {other}"),
        None if entry.ratio.is_some() => String::new(),
        None if comparison.objective.is_some() => failures(comparison, entry),
        None if entry.expect.is_some() && entry.expect == entry.verdict => {
            format!("as expected: {}", failures(comparison, entry))
        }
        None => format!("unranked: {}", failures(comparison, entry)),
    }
}

/// Where the entry got its gravest verdict.
fn failures(comparison: &Comparison, entry: &Entry) -> String {
    let cases = comparison.cases.iter().zip(&entry.cases);
    let is_disputed = entry.verdict == Some(Verdict::Unchecked);
    let failed: Vec<_> = cases
        .filter(|(_, cell)| cell.verdict == entry.verdict && !cell.is_clean())
        .collect();
    let verdict = match is_disputed {
        true => "disputed".to_owned(),
        false => verdict(entry.verdict),
    };
    let first = &failed[0].0.name;
    match failed.len() {
        1 => format!("{verdict} on {first}"),
        count => format!("{verdict} on {first} and {} more", count - 1),
    }
}

fn time_ratios(comparison: &Comparison) -> Table {
    let row = |entry: &Entry| {
        let across = (entry.across_inputs).filter(|_| !is_leader(comparison, entry))?;
        Some(vec![
            entry.name.clone(),
            times(across.ratio),
            range(across.interval),
            across.wins.to_string(),
            across.losses.to_string(),
            match across.by {
                Measure::Time => String::new(),
                Measure::Nodes => "in nodes".to_owned(),
            },
        ])
    };
    Table::new(
        &["across inputs"],
        ["typical ratio", &interval_title(), "won", "lost"],
        comparison.entries.iter().filter_map(row),
    )
}

fn score_gaps(comparison: &Comparison) -> Table {
    let row = |entry: &Entry| {
        let gap = entry.score_gap?;
        Some(vec![
            entry.name.clone(),
            gap.behind.map(number).unwrap_or_default(),
            gap.interval.map(score_range).unwrap_or_default(),
            gap.wins.to_string(),
            gap.losses.to_string(),
            String::new(),
        ])
    };
    Table::new(
        &["across inputs"],
        ["typically behind", &interval_title(), "won", "lost"],
        comparison.entries.iter().skip(1).filter_map(row),
    )
}

fn search_effort(comparison: &Comparison) -> Option<Table> {
    let mut others = counter_names(comparison);
    let has_nodes = others.contains(&NODES);
    others.retain(|name| *name != NODES);
    let row = |entry: &Entry| {
        let counter = |name: &str| match entry.counters.get(name) {
            Some(&value) if has_lost_counts(entry) => format!("≥{}", grouped(value)),
            Some(&value) => grouped(value),
            None if has_lost_counts(entry) => "unknown".to_owned(),
            None => String::new(),
        };
        let mut row = vec![entry.name.clone()];
        if has_nodes {
            let at_most = if entry.mostly_startup || entry.ratio.is_none() {
                "≤"
            } else {
                ""
            };
            let cost = (entry.ns_per_node).map(|ns| format!("{at_most}{}", figure(ns)));
            let split = duel::leader(comparison)
                .and_then(|leader| effort::split(comparison, entry, leader));
            let split = split.map(|[nodes, cost]| format!("{} × {}", figure(nodes), figure(cost)));
            row.push(counter(NODES));
            row.extend([cost, split].map(Option::unwrap_or_default));
        }
        row.extend(others.iter().map(|name| counter(name)));
        row.push(String::new());
        row
    };
    let of_nodes = [NODES, "ns/node", "ratio = nodes × cost"];
    let of_nodes = of_nodes.into_iter().filter(|_| has_nodes);
    let counting = (comparison.entries.iter())
        .filter(|entry| (entry.cases.iter()).any(|cell| !cell.effort.counters.is_empty()));
    let titles = of_nodes.chain(others.iter().copied());
    let table = Table::new(&["search effort"], titles, counting.map(row));
    (!table.rows.is_empty()).then(|| table.without_empty_columns())
}

fn growth(comparison: &Comparison) -> Table {
    let sizes = comparison.sizes();
    let row = |entry: &Entry| {
        let largest = Trend::of(&sizes, &entry.cases).points.pop();
        let law = match entry.growth.map(|growth| growth.model) {
            Some(Model::Power { exponent }) => format!("n^{exponent:.2}"),
            Some(Model::Exponential { base }) => {
                // A base near 1 needs two digits after its zeros.
                let decimals = (1.0 - (base - 1.0).log10().floor()).max(2.0) as usize;
                format!("{base:.decimals$}^n")
            }
            _ => "unclear".to_owned(),
        };
        let has_failed = entry.growth.is_some_and(|it| it.failed_at.is_some());
        vec![
            entry.name.clone(),
            verdict(entry.verdict),
            law,
            largest.map_or(String::new(), |(size, _)| grouped(size)),
            largest.map_or(String::new(), |(_, ms)| figure(ms)),
            match has_failed {
                true => failures(comparison, entry),
                false => String::new(),
            },
        ]
    };
    Table::new(
        &["solution", "verdict", "growth"],
        ["largest size", "ms there"],
        comparison.entries.iter().map(row),
    )
}
