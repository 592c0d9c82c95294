//! What a reader must know before trusting a comparison.

use super::figures::figure;
use crate::compare::duel;
use crate::compare::record::{Cell, Comparison, Entry, Measure, RuleFinding};
use crate::judging::Verdict;
use crate::sort;
use crate::stress::effort::{LONGEST_NAME, MOST_COUNTERS, MOST_NAMED};
use crate::terminal::printable::{self, counted};
use std::iter::zip;

pub fn all(comparison: &Comparison) -> Vec<String> {
    let notes: &[fn(&Comparison) -> Option<String>] = match comparison.ablation.is_empty() {
        true => &[
            startup,
            unchecked,
            judge_error,
            wrong_on_generated,
            uncaught,
            not_slow,
            copies,
            time_outs,
            left_out_counters,
            left_out_runs,
            wide_intervals,
        ],
        false => &[
            wrong_whatever_the_rules,
            judge_error,
            stopped_runs,
            untimed,
            soundness,
        ],
    };
    notes.iter().filter_map(|note| note(comparison)).collect()
}

fn first_with(comparison: &Comparison, verdict: Option<Verdict>) -> Option<&Cell> {
    comparison.cells().find(|cell| cell.verdict == verdict)
}

fn startup(comparison: &Comparison) -> Option<String> {
    if comparison.by == Measure::Nodes {
        let note = "Start-up hides the times, so the entries are ranked by nodes. --by time ranks by time.";
        return (!comparison.by_request).then(|| note.to_owned());
    }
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
    let is_unchecked =
        |cell: &&Cell| cell.verdict == Some(Verdict::Unchecked) && cell.side.is_none();
    let cell = comparison.cells().find(is_unchecked)?;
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
    let mut entries = comparison
        .entries
        .iter()
        .filter(|entry| entry.expect.is_none());
    let (name, command) = entries.find_map(|entry| {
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

fn uncaught(comparison: &Comparison) -> Option<String> {
    let is_generated = comparison.generated.is_some();
    let uncaught = comparison.entries.iter().filter_map(|entry| {
        let expected = entry.expect.filter(|_| !is_generated)?;
        let may_have = |cell: &Cell| cell.verdict.is_none_or(|it| it == expected);
        let note = format!(
            "{} is expected to get {expected}, but none of these cases catches it.",
            entry.name
        );
        (!entry.cases.iter().any(may_have)).then_some(note)
    });
    uncaught.reduce(|notes, note| notes + " " + &note)
}

fn not_slow(comparison: &Comparison) -> Option<String> {
    let entries = comparison.entries.iter().filter(|entry| entry.is_not_slow);
    let names: Vec<String> = entries.map(|entry| entry.name.clone()).collect();
    (!names.is_empty()).then(|| {
        format!(
            "Declared too slow on cases that it passes: {}.",
            names.join(", ")
        )
    })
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
        "Across inputs a time-out loses by what it had spent, so a true ratio may be greater."
            .into()
    })
}

fn left_out_counters(comparison: &Comparison) -> Option<String> {
    let names = comparison
        .cells()
        .flat_map(|cell| &cell.effort.counters_left_out);
    let names = sort::distinct(names);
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
    let is_by_nodes = comparison.by == Measure::Nodes;
    if ranked.count() < 2 || is_by_nodes || comparison.converged || comparison.is_of_growth() {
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

/// A wrong answer that no rule was blamed for.
fn wrong_whatever_the_rules(comparison: &Comparison) -> Option<String> {
    let is_blamed = |rule: &RuleFinding| rule.unsound.is_some() || rule.changes_answer_on.is_some();
    let is_explained = comparison.ablation.iter().any(is_blamed);
    let is_unpruned = |entry: &Entry| {
        entry
            .off
            .as_ref()
            .is_some_and(|off| off.len() == comparison.ablation.len())
    };
    let unpruned = comparison.entries.iter().filter(|entry| is_unpruned(entry));
    let mut entries = unpruned.chain(comparison.entries.iter().filter(|_| !is_explained));
    entries.find_map(|entry| {
        let mut runs = zip(&comparison.cases, &entry.cases);
        let (case, verdict) = runs
            .find_map(|(case, cell)| Some((case, cell.verdict.filter(|it| it.may_be_a_bug())?)))?;
        Some(format!(
            "The search with {} gets {verdict} on {}, and no one rule is the cause.",
            match is_unpruned(entry) {
                true => "no rules".to_owned(),
                false => entry.name.replace("without", "all but"),
            },
            case.name
        ))
    })
}

fn stopped_runs(comparison: &Comparison) -> Option<String> {
    let is_stopped = |cell: &&Cell| matches!(cell.verdict, None | Some(Verdict::TimeLimit));
    let (stopped, all) = (
        comparison.cells().filter(is_stopped).count(),
        comparison.cells().count(),
    );
    (stopped > 0).then(|| {
        format!(
            "{stopped} of {all} runs were stopped or left out: use smaller inputs, or a larger --budget. \
             A stopped run loses by what it had spent, and ≥ marks a figure that may be greater."
        )
    })
}

fn untimed(comparison: &Comparison) -> Option<String> {
    let is_wanted = !(comparison.by_request && comparison.by == Measure::Nodes);
    (comparison.rounds == 0 && is_wanted)
        .then(|| "The budget left no round to time the rules: raise --budget.".to_owned())
}

/// Says how much it means that no rule was found unsound.
fn soundness(comparison: &Comparison) -> Option<String> {
    if comparison
        .ablation
        .iter()
        .any(|rule| rule.unsound.is_some())
    {
        return Some(
            "The other rules were measured beside an unsound one. Mend it, and measure again."
                .into(),
        );
    }
    let is_in_doubt =
        |cell: &Cell| cell.side.is_some() || cell.verdict.is_some_and(Verdict::may_be_a_bug);
    let is_checked = |cell: &&Cell| cell.verdict == Some(Verdict::Accepted);
    let checked = comparison.entries.first()?.cases.iter().filter(is_checked);
    (!comparison.cells().any(is_in_doubt)).then(|| {
        format!(
            "No rule changed an answer on {}. A stress test tries many more.",
            counted(checked.count(), "input")
        )
    })
}
