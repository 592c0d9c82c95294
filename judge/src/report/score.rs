//! Points and scores in the table: of a case, of each subtask, and in all.

use super::style::{BAD, BOLD, DIM, GOOD, padded, style_of};
use crate::judging::scoring::{Scoring, SubtaskTotal, Total};
use crate::judging::{CaseResult, Verdict};
use crate::process::{mebibytes, milliseconds};
use crate::settings::Objective;
use crate::terminal::printable;
use anstream::println;
use std::collections::BTreeMap;
use unicode_width::UnicodeWidthStr;

/// How many of the cases did not run.
#[derive(Clone, Copy, Default)]
pub struct LeftOut {
    /// These are declared to fail, and so earn nothing.
    pub too_slow: usize,
    pub after_failure: usize,
    pub not_picked: usize,
}

pub fn total(scoring: &Scoring, results: &[CaseResult], left_out: LeftOut) -> Total {
    let marks = results
        .iter()
        .map(|result| (result.case.as_str(), result.mark()));
    let mut total = scoring.total(marks, left_out.too_slow + left_out.after_failure);
    if let Some(doubt) = results
        .iter()
        .find_map(|result| result.finding.doubt.as_ref())
    {
        total.withhold(doubt);
    }
    if left_out.after_failure + left_out.not_picked > 0 {
        total.withhold("not every case was run");
    }
    total
}

/// With no more decimals than it needs, and at most six.
pub(super) fn number(value: f64) -> String {
    // Adding zero turns -0 into 0.
    let text = format!("{:.6}", value + 0.0);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// "30/50", or "30" where there is no maximum.
fn out_of(score: f64, maximum: Option<f64>) -> String {
    match maximum {
        Some(maximum) => format!("{}/{}", number(score), number(maximum)),
        None => number(score),
    }
}

/// A case's message, after its share or its raw score.
pub fn remark(result: &CaseResult) -> String {
    let (mark, message) = (result.mark(), &result.finding.message);
    match mark.raw_score {
        Some(score) => format!("score {}  {message}", number(score)),
        None if mark.points != f64::from(mark.verdict == Verdict::Accepted) => {
            format!("{}% of its points: {message}", number(mark.points * 100.0))
        }
        None => message.clone(),
    }
}

/// "4 AC", "1 WA"
fn counted(verdicts: &BTreeMap<Verdict, usize>) -> Vec<String> {
    let part = |(&verdict, count): (&Verdict, &usize)| {
        let style = style_of(verdict);
        format!("{style}{count} {verdict}{style:#}")
    };
    verdicts.iter().map(part).collect()
}

pub fn print_subtasks(total: &Total) {
    let name = |subtask: &SubtaskTotal| printable::short_line(&subtask.name, 48);
    let points = |subtask: &SubtaskTotal| out_of(subtask.score, subtask.maximum);
    let widest = |column: &dyn Fn(&SubtaskTotal) -> String, heading: &str| {
        let widths = total.subtasks.iter().map(|subtask| column(subtask).width());
        widths.fold(heading.len(), usize::max)
    };
    let (name_width, points_width) = (widest(&name, "subtask"), widest(&points, "points"));
    if !total.subtasks.is_empty() {
        println!(
            "  {DIM}{:name_width$}  {:>points_width$}{DIM:#}",
            "subtask", "points"
        );
    }
    for subtask in &total.subtasks {
        let mut notes = counted(&subtask.verdicts);
        notes.extend((subtask.not_run > 0).then(|| format!("{} not run", subtask.not_run)));
        let other = |name: &String| printable::short_line(name, 48);
        notes.extend(
            subtask
                .blocked_by
                .as_ref()
                .map(|name| format!("not counted until {} passes", other(name))),
        );
        notes.extend(
            subtask
                .part_of
                .as_ref()
                .map(|name| format!("{DIM}part of {}{DIM:#}", other(name))),
        );
        let is_short = subtask
            .maximum
            .is_some_and(|maximum| subtask.score < maximum)
            && total.objective.is_none();
        let style = if subtask.passed && !is_short {
            GOOD
        } else {
            BAD
        };
        let (name, points) = (padded(&name(subtask), name_width), points(subtask));
        let row = format!(
            "  {name}  {style}{points:>points_width$}{style:#}  {}",
            notes.join(", ")
        );
        println!("{}", row.trim_end());
    }
}

/// "Score 80/100: 4 AC, 1 WA; at most 3.1 ms and 2.0 MiB"
pub fn line(total: &Total, results: &[CaseResult], left_out: LeftOut) -> String {
    let mut verdicts = BTreeMap::new();
    for result in results {
        *verdicts.entry(result.verdict()).or_default() += 1;
    }
    let mut parts = counted(&verdicts);
    for (count, why) in [
        (left_out.too_slow, "skipped as too slow"),
        (left_out.after_failure, "not run"),
    ] {
        parts.extend((count > 0).then(|| format!("{count} {why}")));
    }
    let score = match total.score {
        Some(score) => format!("Score {}", out_of(score, total.maximum)),
        None => "No score".to_owned(),
    };
    let raw = match (
        total.objective.filter(|_| total.score.is_some()),
        total.raw_score,
    ) {
        (Some(Objective::Max), _) => "; higher is better".to_owned(),
        (Some(Objective::Min), _) => "; lower is better".to_owned(),
        (None, Some(sum)) => format!("; raw score {} in total", number(sum)),
        (None, None) => String::new(),
    };
    let reason = total
        .reason
        .iter()
        .map(|reason| format!("; {}", printable::short_line(reason, 300)));
    let raw = String::from_iter(reason) + &raw;
    let cpu = results.iter().map(|result| result.cpu).max();
    let memory = results.iter().map(|result| result.memory_kib).max();
    format!(
        "{BOLD}{score}{BOLD:#}: {}{raw}; at most {:.1} ms and {:.1} MiB",
        parts.join(", "),
        milliseconds(cpu.unwrap_or_default()),
        mebibytes(memory.unwrap_or(0)),
    )
}
