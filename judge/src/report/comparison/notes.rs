//! What a reader must know before trusting a comparison.

use super::figures::figure;
use crate::compare::duel;
use crate::compare::effort::{LONGEST_NAME, MOST_COUNTERS, MOST_NAMED};
use crate::compare::record::{Cell, Comparison};
use crate::judging::Verdict;
use crate::terminal::printable::{self, counted};
use std::collections::BTreeSet;
use std::iter::zip;

pub fn all(comparison: &Comparison) -> Vec<String> {
    let notes = [
        startup,
        unchecked,
        judge_error,
        wrong_on_generated,
        copies,
        time_outs,
        left_out_counters,
        left_out_runs,
        wide_intervals,
    ];
    notes.iter().filter_map(|note| note(comparison)).collect()
}

fn cells(comparison: &Comparison) -> impl Iterator<Item = &Cell> {
    comparison.entries.iter().flat_map(|entry| &entry.cases)
}

fn first_with(comparison: &Comparison, verdict: Option<Verdict>) -> Option<&Cell> {
    cells(comparison).find(|cell| cell.verdict == verdict)
}

fn startup(comparison: &Comparison) -> Option<String> {
    let brief = (comparison.entries.iter()).filter(|entry| entry.mostly_startup);
    let names: Vec<&str> = brief.map(|entry| entry.name.as_str()).collect();
    (!names.is_empty() && comparison.objective.is_none()).then(|| {
        format!(
            "Mostly process start-up: {}. A program that does nothing takes {} ms a case, so use larger cases.",
            names.join(", "),
            figure(comparison.startup_ms)
        )
    })
}

fn unchecked(comparison: &Comparison) -> Option<String> {
    let cell = first_with(comparison, Some(Verdict::Unchecked))?;
    Some(format!("Some answers are unchecked: {}.", cell.message))
}

fn judge_error(comparison: &Comparison) -> Option<String> {
    let cell = first_with(comparison, Some(Verdict::JudgeError))?;
    Some(format!("The judge could not do its job: {}", cell.message))
}

/// The inputs are gone when the comparison ends, and the answers may be the wrong ones.
fn wrong_on_generated(comparison: &Comparison) -> Option<String> {
    let answers = &comparison.generated.as_ref()?.answers;
    let is_bug =
        |cell: &Cell| cell.verdict.is_some_and(Verdict::may_be_a_bug) && cell.points == Some(0.0);
    let (name, command) = comparison.entries.iter().find_map(|entry| {
        let (case, _) = zip(&comparison.cases, &entry.cases).find(|(_, cell)| is_bug(cell))?;
        Some((&entry.name, case.command.as_ref()?))
    })?;
    let sources = match Vec::from_iter(answers.keys().map(String::as_str)).join(" and ") {
        names if names.is_empty() => names,
        names => format!("The answers came from {names}. "),
    };
    Some(format!(
        "{sources}To make an input on which {name} fails: {command}"
    ))
}

fn copies(comparison: &Comparison) -> Option<String> {
    let copies = comparison.cases.len() - duel::distinct_cases(comparison).len();
    let matters = comparison.entries.len() > 1 && !comparison.is_of_growth();
    (copies > 0 && matters).then(|| {
        let copies = counted(copies, "case");
        format!("An input that repeats counts once across inputs, which leaves out {copies}.")
    })
}

fn time_outs(comparison: &Comparison) -> Option<String> {
    let mut compared = (comparison.entries.iter()).filter(|entry| entry.across_inputs.is_some());
    let is_by_time = comparison.objective.is_none() && !comparison.is_of_growth();
    let matters = comparison.entries.len() > 1 && is_by_time;
    (matters && compared.any(|entry| entry.verdict == Some(Verdict::TimeLimit))).then(|| {
        "Across inputs a time-out counts as the time limit, so a true ratio may be greater.".into()
    })
}

fn left_out_counters(comparison: &Comparison) -> Option<String> {
    let names = cells(comparison).flat_map(|cell| &cell.counters_left_out);
    let names: BTreeSet<&String> = names.collect();
    let shown = names.iter().take(MOST_NAMED);
    let shown = shown.map(|name| printable::short_line(name, 2 * LONGEST_NAME));
    let more = if names.len() < MOST_NAMED {
        ""
    } else {
        ", …"
    };
    (!names.is_empty()).then(|| {
        format!(
            "A run has room for {MOST_COUNTERS} counters, with names of up to {LONGEST_NAME} bytes. Left out: {}{more}.",
            shown.collect::<Vec<_>>().join(", ")
        )
    })
}

fn left_out_runs(comparison: &Comparison) -> Option<String> {
    let note = match &comparison.generated {
        Some(generated) if generated.cut_short => "The largest sizes were",
        _ if comparison.is_of_growth() => return None,
        _ => first_with(comparison, None).map(|_| "Some likely time-outs were")?,
    };
    Some(format!("{note} not run: raise --budget to run them."))
}

fn wide_intervals(comparison: &Comparison) -> Option<String> {
    let ranked = comparison.entries.iter().filter_map(|entry| entry.ratio);
    if ranked.count() < 2 || comparison.converged || comparison.is_of_growth() {
        return None;
    }
    let note = match comparison.rounds {
        0 | 1 => {
            "There was no time for two rounds, so the totals have no intervals: raise --budget."
        }
        _ => "Some intervals are still wide: raise --budget, or use a quieter machine.",
    };
    Some(note.to_owned())
}
