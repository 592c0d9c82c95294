//! `judge bundle`. The bundle may go to standard output, so the report goes to standard error.

use super::run::summary;
use super::style::{BOLD, print_error, style_of};
use crate::judging::{CaseResult, Status, Verdict};
use crate::terminal::printable::{self, line};
use anstream::eprintln;
use anyhow::anyhow;
use std::path::Path;

const MOST_PARTS: usize = 6;
const MOST_FAILURES: usize = 5;

pub fn size(solution: &str, site: &str, bytes: usize, limit: usize, minified: bool) {
    let (solution, site) = (line(solution), line(site));
    let remark = if minified { ", libraries minified" } else { "" };
    eprintln!("{BOLD}{solution}{BOLD:#} for {site}: {bytes} of {limit} bytes{remark}");
}

pub fn too_large(excess: usize, parts: &[(String, usize)]) {
    let parts = parts.iter().take(MOST_PARTS);
    let parts: String = parts
        .map(|(name, size)| format!("\n{size:>9}  {name}"))
        .collect();
    let excess = printable::counted(excess, "byte");
    print_error(&anyhow!(
        "the bundle is too large by {excess}. Its largest parts, in bytes:{parts}"
    ));
}

pub fn unproven() {
    eprintln!("  Neither compiled nor judged.");
}

pub fn compiled(how: &str, errors: Option<&String>) {
    match errors.map(|errors| printable::first_lines(errors, 60)) {
        None => eprintln!("  Compiled with {}", line(how)),
        Some(errors) => print_error(&anyhow!(
            "the bundle does not compile with {how}\n{errors}\nTo read the bundle, add --no-proof."
        )),
    }
}

pub fn proof(results: &[CaseResult], skipped: usize, status: Status) {
    let passed =
        |result: &CaseResult| matches!(result.verdict(), Verdict::Accepted | Verdict::Unchecked);
    let failures = results.iter().filter(|result| !passed(result));
    for (index, CaseResult { case, finding, .. }) in failures.take(MOST_FAILURES).enumerate() {
        let (case, style, verdict) = (line(case), style_of(finding.verdict), finding.verdict);
        eprintln!("  {case}  {style}{verdict}{style:#}  {}", finding.message);
        for text in finding.detail.lines().filter(|_| index == 0) {
            eprintln!("      {text}");
        }
    }
    eprintln!("  {}", summary(results, skipped));
    match status {
        Status::Success => {}
        Status::SolutionFailed => print_error(&anyhow!(
            "the bundle fails its cases, so it was not written"
        )),
        Status::JudgeFailed => print_error(&anyhow!(
            "the bundle could not be checked, so it was not written; --no-proof writes it anyway"
        )),
    }
}

pub fn written(path: &Path) {
    eprintln!("  Written to {}", line(&path.to_string_lossy()));
}
