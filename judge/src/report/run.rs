//! One solution's results, case by case, as a table or as JSON Lines.

use super::style::{BOLD, DIM, Format, padded, print_error, print_json, print_warning, style_of};
use crate::cases::Case;
use crate::judging::{self, CaseResult, Finding, Verdict};
use crate::plan::Plan;
use crate::process::{Limits, mebibytes, milliseconds};
use crate::terminal::{printable, progress};
use anstream::{eprintln, println};
use anyhow::anyhow;
use indicatif::ProgressBar;
use serde::Serialize;
use std::collections::BTreeMap;
use unicode_width::UnicodeWidthStr;

/// Later failures get their line in the table, but no diff.
const MOST_DETAILS: usize = 3;

#[derive(Serialize)]
struct JsonLine<'a> {
    solution: &'a str,
    case: &'a str,
    verdict: Verdict,
    cpu_ms: f64,
    wall_ms: f64,
    memory_kib: u64,
    message: &'a str,
    detail: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    transcript: Option<&'a str>,
}

pub struct RunReport {
    format: Format,
    solution: String,
    name_width: usize,
    progress: ProgressBar,
    results: Vec<CaseResult>,
    details_shown: Vec<String>,
}

impl RunReport {
    pub fn begin(
        format: Format,
        solution: &str,
        cases: &[Case],
        limits: &Limits,
        is_first: bool,
    ) -> Self {
        let widths = cases.iter().map(|case| printable::line(&case.name).width());
        let name_width = widths.max().unwrap_or(0).clamp(4, 48);
        if format == Format::Table {
            let (seconds, memory) = (
                limits.cpu.as_secs_f64(),
                mebibytes(limits.memory_bytes / 1024),
            );
            let (name, gap) = (printable::line(solution), if is_first { "" } else { "\n" });
            println!("{gap}{BOLD}{name}{BOLD:#}  {DIM}{seconds} s, {memory} MiB{DIM:#}");
            let case = padded("case", name_width);
            println!("  {DIM}{case}  verdict    CPU ms  wall ms     MiB{DIM:#}");
        }
        Self {
            format,
            solution: solution.to_owned(),
            name_width,
            progress: progress::bar("Judging", cases.len()),
            results: Vec::new(),
            details_shown: Vec::new(),
        }
    }

    pub fn add(&mut self, mut result: CaseResult) {
        self.progress.clone().suspend(|| match self.format {
            Format::Table => self.print_row(&result),
            Format::Json => self.print_json(&result),
        });
        self.progress.inc(1);
        result.transcript = None;
        self.results.push(result);
    }

    fn print_json(&self, result: &CaseResult) {
        print_json(&JsonLine {
            solution: &self.solution,
            case: &result.case,
            verdict: result.verdict(),
            cpu_ms: milliseconds(result.cpu),
            wall_ms: milliseconds(result.wall),
            memory_kib: result.memory_kib,
            message: &result.finding.message,
            detail: &result.finding.detail,
            transcript: result.transcript.as_deref(),
        });
    }

    fn print_row(&mut self, result: &CaseResult) {
        let style = style_of(result.verdict());
        let row = format!(
            "  {}  {style}{:<9}{style:#}{:>8.1} {:>8.1} {:>7.1}  {}",
            padded(&printable::line(&result.case), self.name_width),
            result.verdict().to_string(),
            milliseconds(result.cpu),
            milliseconds(result.wall),
            mebibytes(result.memory_kib),
            result.finding.message,
        );
        println!("{}", row.trim_end());
        let detail = &result.finding.detail;
        if !detail.is_empty()
            && self.details_shown.len() < MOST_DETAILS
            && !self.details_shown.contains(detail)
        {
            detail.lines().for_each(|line| println!("      {line}"));
            self.details_shown.push(detail.clone());
        }
    }

    /// Prints the summary, and returns the results.
    pub fn end(self, skipped: usize, suggest_debug: bool) -> Vec<CaseResult> {
        self.progress.finish_and_clear();
        if self.format == Format::Table {
            println!("  {}", summary(&self.results, skipped));
            let mut failures = self
                .results
                .iter()
                .filter(|result| result.verdict().may_be_a_bug());
            if let Some(failure) = failures.next().filter(|_| suggest_debug) {
                let case = printable::shell_word(&failure.case);
                println!("  {DIM}To rerun with overflow checks, add: --case {case} --debug{DIM:#}");
            }
        }
        self.results
    }
}

/// Says why the solution `name` ran on no case. An `obstacle` would have stopped it anyway.
pub fn nothing_ran(name: &str, plan: &Plan, obstacle: Option<&Finding>) {
    match obstacle {
        Some(finding) => print_error(&anyhow!("{name}: {} {finding}", finding.verdict)),
        None if plan.cases.is_empty() => print_warning(format!(
            "{name} has no cases: put NAME.in and NAME.out in testcases/{}",
            plan.title
        )),
        None => print_warning(format!("{name} is declared too slow on every case")),
    }
}

/// Closes a table of `total` solutions.
pub fn tally(total: usize, failed: &[&str]) {
    let others = printable::line(&failed.join(", "));
    match total - failed.len() {
        passed if passed == total => println!("\nAll {total} solutions passed."),
        passed => println!("\n{passed} of {total} solutions passed. The others: {others}"),
    }
}

pub fn waiting() {
    eprintln!("{DIM}Waiting for a save. Ctrl-C ends.{DIM:#}");
}

pub fn new_round(number: usize) {
    eprintln!("\n{DIM}Run {number}{DIM:#}");
}

/// "Score 80/100: 4 AC, 1 WA; at most 3.1 ms and 2.0 MiB"
pub fn summary(results: &[CaseResult], skipped: usize) -> String {
    let mut counts: BTreeMap<Verdict, usize> = BTreeMap::new();
    for result in results {
        *counts.entry(result.verdict()).or_default() += 1;
    }
    let parts = counts.iter().map(|(&verdict, count)| {
        let style = style_of(verdict);
        format!("{style}{count} {verdict}{style:#}")
    });
    let skips = (skipped > 0).then(|| format!("{skipped} skipped as too slow"));
    let score = match judging::score(results.iter().map(CaseResult::verdict), skipped) {
        Some(score) => format!("Score {score}/100"),
        None => "No score".to_owned(),
    };
    let cpu = results.iter().map(|result| result.cpu).max();
    let memory = results.iter().map(|result| result.memory_kib).max();
    format!(
        "{BOLD}{score}{BOLD:#}: {}; at most {:.1} ms and {:.1} MiB",
        parts.chain(skips).collect::<Vec<_>>().join(", "),
        milliseconds(cpu.unwrap_or_default()),
        mebibytes(memory.unwrap_or(0)),
    )
}
