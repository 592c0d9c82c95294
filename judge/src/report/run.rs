//! One solution's results, case by case, as a table or as JSON Lines.

use super::score::{self, LeftOut};
use super::style::{BOLD, DIM, Format, padded, print_error, print_json, print_warning, style_of};
use super::surroundings;
use crate::cases::Case;
use crate::judging::scoring::Total;
use crate::judging::{CaseResult, Finding, Verdict};
use crate::plan::Plan;
use crate::process::{mebibytes, milliseconds};
use crate::terminal::{printable, progress};
use anstream::{eprintln, println};
use anyhow::anyhow;
use indicatif::ProgressBar;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

/// Later failures get their line in the table, but no diff.
const MOST_DETAILS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Table,
    JsonByCase,
    JsonBySolution,
}

impl Layout {
    pub fn new(format: Format, is_summary: bool) -> Self {
        match format {
            Format::Table => Self::Table,
            Format::Json if is_summary => Self::JsonBySolution,
            Format::Json => Self::JsonByCase,
        }
    }
}

#[derive(Serialize)]
struct JsonSummary<'a> {
    solution: &'a str,
    #[serde(flatten)]
    total: &'a Total,
}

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
    points: f64,
    score: Option<f64>,
    group: Option<&'a str>,
    stderr: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    transcript: Option<&'a str>,
}

pub struct RunReport {
    layout: Layout,
    solution: String,
    /// How many cases it is to run on.
    planned: usize,
    name_width: usize,
    progress: ProgressBar,
    results: Vec<CaseResult>,
    /// The finding behind each explanation so far.
    details_shown: Vec<String>,
}

impl RunReport {
    pub fn begin(
        layout: Layout,
        solution: &str,
        cases: &[Case],
        plan: &Plan,
        is_first: bool,
    ) -> Self {
        let widths = cases.iter().map(|case| printable::line(&case.name).width());
        let name_width = widths.max().unwrap_or(0).clamp(4, 48);
        if layout == Layout::Table {
            let (name, gap) = (printable::line(solution), if is_first { "" } else { "\n" });
            println!(
                "{gap}{BOLD}{name}{BOLD:#}  {DIM}{}{DIM:#}",
                terms(plan, cases)
            );
            let case = padded("case", name_width);
            println!("  {DIM}{case}  verdict    CPU ms  wall ms     MiB{DIM:#}");
        }
        Self {
            layout,
            planned: cases.len(),
            solution: solution.to_owned(),
            name_width,
            progress: progress::bar("Judging", cases.len()),
            results: Vec::new(),
            details_shown: Vec::new(),
        }
    }

    pub fn add(&mut self, case: &Case, mut result: CaseResult) {
        self.progress.clone().suspend(|| match self.layout {
            Layout::Table => self.print_row(case, &result),
            Layout::JsonByCase => self.print_json(case, &result),
            Layout::JsonBySolution => {}
        });
        self.progress.inc(1);
        (result.transcript, result.stderr) = (None, String::new());
        self.results.push(result);
    }

    pub fn results(&self) -> &[CaseResult] {
        &self.results
    }

    /// Whether [`Self::add`] would print more than a row for `result`.
    pub fn would_explain(&self, result: &CaseResult) -> bool {
        let detail = &result.finding.detail;
        let is_news = !detail.is_empty() && !self.details_shown.contains(detail);
        self.layout == Layout::Table
            && self.details_shown.len() < MOST_DETAILS
            && (is_news || result.verdict().may_be_a_bug())
    }

    fn print_json(&self, case: &Case, result: &CaseResult) {
        print_json(&JsonLine {
            solution: &self.solution,
            case: &result.case,
            verdict: result.verdict(),
            cpu_ms: milliseconds(result.cpu),
            wall_ms: milliseconds(result.wall),
            memory_kib: result.memory_kib,
            message: &result.finding.message,
            detail: &result.finding.detail,
            points: result.mark().points,
            score: result.finding.score,
            group: case.terms.group.as_deref(),
            stderr: &result.stderr,
            transcript: result.transcript.as_deref(),
        });
    }

    fn print_row(&mut self, case: &Case, result: &CaseResult) {
        let style = style_of(result.verdict());
        let row = format!(
            "  {}  {style}{:<9}{style:#}{:>8.1} {:>8.1} {:>7.1}  {}",
            padded(&printable::line(&result.case), self.name_width),
            result.verdict().to_string(),
            milliseconds(result.cpu),
            milliseconds(result.wall),
            mebibytes(result.memory_kib),
            score::remark(result),
        );
        println!("{}", row.trim_end());
        if self.would_explain(result) {
            let detail = &result.finding.detail;
            detail.lines().for_each(|line| println!("      {line}"));
            self.details_shown.push(detail.clone());
            if result.verdict().may_be_a_bug() {
                surroundings::print(case, result);
            }
        }
    }

    /// Prints the score, and returns the results.
    pub fn end(self, plan: &Plan, suggest_debug: bool) -> Vec<CaseResult> {
        self.progress.finish_and_clear();
        let left_out = LeftOut {
            too_slow: plan.cases.len() - self.planned,
            after_failure: self.planned - self.results.len(),
            not_picked: plan.not_picked,
        };
        let total = score::total(&plan.scoring, &self.results, left_out);
        if self.layout == Layout::JsonBySolution {
            print_json(&JsonSummary {
                solution: &self.solution,
                total: &total,
            });
        } else if self.layout == Layout::Table {
            let mut failures = self
                .results
                .iter()
                .filter(|result| result.verdict().may_be_a_bug());
            if let Some(failure) = failures.next().filter(|_| suggest_debug) {
                let case = printable::flag("case", &failure.case);
                println!("  {DIM}To rerun with overflow checks, add: {case} --debug{DIM:#}");
            }
            score::print_subtasks(&total);
            println!("  {}", score::line(&total, &self.results, left_out));
        }
        self.results
    }
}

/// "1 to 2 s (assumed for 3 cases), 256 MiB; checker check.cpp, from the package"
fn terms(plan: &Plan, cases: &[Case]) -> String {
    let doubts = plan.rules.as_ref().ok().map(|rules| &rules.doubts);
    let mib = |bytes: u64| mebibytes(bytes / 1024);
    let times = cases
        .iter()
        .map(|case| Some(case.terms.time_limit?.as_secs_f64()));
    let sizes = cases.iter().map(|case| case.terms.memory_bytes.map(mib));
    let time = limit_range(
        times.collect(),
        (plan.limits.cpu.as_secs_f64(), "s"),
        doubts.is_some_and(|doubts| doubts.time_is_assumed),
    );
    let memory = limit_range(
        sizes.collect(),
        (mib(plan.limits.memory_bytes), "MiB"),
        doubts.is_some_and(|doubts| doubts.memory_is_assumed),
    );
    let tools = plan
        .tools
        .iter()
        .map(|tool| printable::short_line(tool, 200));
    tools.fold(format!("{time}, {memory}"), |text, tool| {
        text + "; " + &tool
    })
}

/// `own` has each case's limit, unless that is the `usual` one.
fn limit_range(own: Vec<Option<f64>>, (usual, unit): (f64, &str), is_assumed: bool) -> String {
    let each = || own.iter().map(|limit| limit.unwrap_or(usual));
    let range = match (each().fold(f64::MAX, f64::min), each().fold(0.0, f64::max)) {
        (least, most) if least < most => format!("{least} to {most} {unit}"),
        (_, most) => format!("{most} {unit}"),
    };
    match own.iter().filter(|it| is_assumed && it.is_none()).count() {
        0 => range,
        count if count == own.len() => format!("{range} (assumed)"),
        count => format!(
            "{range} (assumed for {})",
            printable::counted(count, "case")
        ),
    }
}

/// Says why the solution `name` ran on no case. An `obstacle` would have stopped it anyway.
pub fn nothing_ran(name: &str, plan: &Plan, obstacle: Option<&Finding>) {
    match obstacle {
        Some(finding) => print_error(&anyhow!("{name}: {} {finding}", finding.verdict)),
        None if plan.cases.is_empty() => print_warning(format!(
            "{name} has no cases: put NAME.in and NAME.out in {}",
            plan.draft
                .problem
                .as_ref()
                .map_or(plan.title.clone(), |problem| printable::path(
                    &problem.cases_folder
                ))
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

/// The last line of a table for `results`, which may be of only some of the plan's cases. `skipped`
/// ones were too slow.
pub fn summary(plan: &Plan, results: &[CaseResult], skipped: usize) -> String {
    let left_out = LeftOut {
        too_slow: skipped,
        not_picked: plan.not_picked,
        ..LeftOut::default()
    };
    let mut total = score::total(&plan.scoring, results, left_out);
    if !total.subtasks.is_empty() && results.len() + skipped < plan.cases.len() {
        total.withhold("not every case was run");
    }
    score::line(&total, results, left_out)
}
