//! The wording of a comparison, which every form shares. Nothing here is escaped yet.

use crate::compare::record::{Cell, Change, Comparison, Counters, Entry};
use crate::compare::statistics::{CONFIDENCE, Ratio};
use crate::judging::Verdict;
use crate::process::mebibytes;
use crate::terminal::printable::counted;
use std::collections::BTreeSet;

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Right,
}

pub struct Table {
    pub columns: Vec<(String, Align)>,
    pub rows: Vec<Vec<String>>,
}

/// The ranking, whose rows are the entries in order, then the changes if there are any.
pub fn all(comparison: &Comparison) -> Vec<Table> {
    let changes = (!comparison.changes.is_empty()).then(|| changes(comparison));
    [ranking(comparison)].into_iter().chain(changes).collect()
}

pub fn method(comparison: &Comparison) -> String {
    format!(
        "{}, a limit of {} s, {} after a warm-up",
        counted(comparison.cases.len(), "case"),
        comparison.time_limit,
        counted(comparison.rounds, "interleaved round"),
    )
}

fn columns<'a>(
    left: &[&str],
    right: impl IntoIterator<Item = &'a str>,
    last: &str,
) -> Vec<(String, Align)> {
    let left = left.iter().map(|&title| (title.to_owned(), Align::Left));
    let right = right
        .into_iter()
        .map(|title| (title.to_owned(), Align::Right));
    left.chain(right)
        .chain([(last.to_owned(), Align::Left)])
        .collect()
}

fn counter_names(comparison: &Comparison) -> BTreeSet<&str> {
    let counters = comparison.entries.iter().map(|entry| &entry.counters);
    let names = counters.flat_map(Counters::keys);
    names.map(String::as_str).collect()
}

fn ranking(comparison: &Comparison) -> Table {
    let counters = counter_names(comparison);
    let interval_title = format!("{CONFIDENCE}% interval");
    let numbers = [
        "score",
        "total ms",
        "worst ms",
        "MiB",
        "ratio",
        &interval_title,
    ];
    let row = |(rank, entry): (usize, &Entry)| {
        // What was stopped or never run would have added to these.
        let has = |verdict: Option<Verdict>| entry.cases.iter().any(|cell| cell.verdict == verdict);
        let unfinished = if has(None) { "≥" } else { "" };
        let cut_short = has(None) || has(Some(Verdict::TimeLimit));
        let at_least = if cut_short { "≥" } else { "" };
        let mut row = vec![
            entry.name.clone(),
            verdict(entry.verdict),
            entry
                .score
                .map_or(String::new(), |score| format!("{unfinished}{score}")),
            format!("{at_least}{}", figure(entry.total_cpu_ms)),
            format!("{at_least}{}", figure(entry.worst_cpu_ms)),
            format!("{:.1}", mebibytes(entry.memory_kib)),
            ratio(entry.ratio),
            interval(entry.ratio.filter(|_| rank > 0)),
        ];
        let counter = |name: &&str| {
            entry
                .counters
                .get(*name)
                .map(|&value| format!("{at_least}{}", grouped(value)))
        };
        row.extend(counters.iter().map(counter).map(Option::unwrap_or_default));
        row.push(remark(comparison, entry));
        row
    };
    Table {
        columns: columns(
            &["solution", "verdict"],
            numbers.into_iter().chain(counters.iter().copied()),
            "",
        ),
        rows: comparison.entries.iter().enumerate().map(row).collect(),
    }
}

fn remark(comparison: &Comparison, entry: &Entry) -> String {
    if let Some(other) = &entry.no_measurable_difference_from {
        return format!("no measurable difference from {other}");
    }
    if entry.ratio.is_some() {
        return String::new();
    }
    let cases = comparison.cases.iter().zip(&entry.cases);
    let failed: Vec<_> = cases
        .filter(|(_, cell)| cell.verdict == entry.verdict)
        .collect();
    let (verdict, first) = (verdict(entry.verdict), &failed[0].0.name);
    match failed.len() {
        1 => format!("unranked: {verdict} on {first}"),
        count => format!("unranked: {verdict} on {first} and {} more", count - 1),
    }
}

fn changes(comparison: &Comparison) -> Table {
    let counters = counter_names(comparison);
    let interval_title = format!("{CONFIDENCE}% interval");
    let numbers = ["cases", "saved ms", "now ms", "ratio", &interval_title];
    let row = |change: &Change| {
        let now = comparison
            .entries
            .iter()
            .find(|entry| entry.name == change.name);
        let mut row = vec![
            change.name.clone(),
            before_and_now(
                verdict(change.verdict_before),
                verdict(now.and_then(|entry| entry.verdict)),
            ),
            change.cases.to_string(),
            figure(change.before_cpu_ms),
            figure(change.now_cpu_ms),
            ratio(change.ratio),
            interval(change.ratio),
        ];
        row.extend(counters.iter().map(|&name| {
            let value = |counters: &Counters| {
                counters
                    .get(name)
                    .map_or(String::new(), |&value| grouped(value))
            };
            before_and_now(value(&change.before_counters), value(&change.now_counters))
        }));
        row.push(match change.ratio {
            _ if change.cases == 0 => "no case was passed both times".to_owned(),
            None => "it fails now".to_owned(),
            Some(_) if change.same_program => "the same program".to_owned(),
            Some(_) if !change.measurable => "no measurable difference".to_owned(),
            Some(ratio) if ratio.value < 1.0 => format!("{}× faster", figure(1.0 / ratio.value)),
            Some(ratio) => format!("{}× slower", figure(ratio.value)),
        });
        row
    };
    let titles = numbers.into_iter().chain(counters.iter().copied());
    Table {
        columns: columns(&["since the saved run", "verdict"], titles, ""),
        rows: comparison.changes.iter().map(row).collect(),
    }
}

/// What a reader must know before trusting the table.
pub fn notes(comparison: &Comparison) -> Vec<String> {
    let names = |test: &dyn Fn(&Entry) -> bool| {
        let entries = comparison.entries.iter().filter(|entry| test(entry));
        let names: Vec<&str> = entries.map(|entry| entry.name.as_str()).collect();
        (!names.is_empty()).then(|| names.join(", "))
    };
    let cells = || comparison.entries.iter().flat_map(|entry| &entry.cases);
    let has = |verdict: Option<Verdict>| move |cell: &Cell| cell.verdict == verdict;
    let ranked = comparison.entries.iter().filter_map(|entry| entry.ratio);
    let ranked = ranked.count();

    let mut notes = Vec::new();
    if let Some(names) = names(&|entry| entry.mostly_startup) {
        notes.push(format!(
            "Mostly process start-up: {names}. A program that does nothing takes {} ms a case, so use larger cases.",
            figure(comparison.startup_ms)
        ));
    }
    if cells().any(has(Some(Verdict::Unchecked))) {
        notes.push("Some answers are unchecked, since their cases have no answer file.".to_owned());
    }
    if let Some(cell) = cells().find(|cell| has(Some(Verdict::JudgeError))(cell)) {
        notes.push(format!("The judge could not do its job: {}", cell.message));
    }
    if cells().any(has(None)) {
        notes.push("Some likely time-outs were not run: raise --budget to run them.".to_owned());
    }
    if ranked > 1 && comparison.rounds < 2 {
        notes.push(
            "There was no time for two rounds, so there are no intervals: raise --budget."
                .to_owned(),
        );
    } else if ranked > 1 && !comparison.converged {
        notes.push(
            "Some intervals are still wide: raise --budget, or use a quieter machine.".to_owned(),
        );
    }
    notes
}

fn before_and_now(before: String, now: String) -> String {
    if before == now {
        now
    } else {
        format!("{before} → {now}")
    }
}

fn verdict(verdict: Option<Verdict>) -> String {
    verdict.map_or("not run".to_owned(), |verdict| verdict.to_string())
}

fn ratio(ratio: Option<Ratio>) -> String {
    ratio.map_or(String::new(), |ratio| figure(ratio.value) + "×")
}

fn interval(ratio: Option<Ratio>) -> String {
    let bounds = ratio.and_then(|ratio| ratio.interval);
    bounds.map_or(String::new(), |[low, high]| {
        format!("{}–{}", figure(low), figure(high))
    })
}

/// About three significant digits.
pub fn figure(value: f64) -> String {
    match value {
        ..10.0 => format!("{value:.2}"),
        ..100.0 => format!("{value:.1}"),
        _ => grouped(value.round() as u64),
    }
}

/// 1,234,567.
pub fn grouped(value: u64) -> String {
    match value {
        ..1000 => value.to_string(),
        _ => format!("{},{:03}", grouped(value / 1000), value % 1000),
    }
}
