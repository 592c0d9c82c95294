//! What it takes to debug a failure where it appears: its input, its trace and its output.

use super::style::DIM;
use crate::cases::Case;
use crate::files::inspect;
use crate::judging::{CaseResult, Verdict};
use crate::terminal::printable;
use anstream::println;
use std::path::Path;

/// How much of a failed case's input, output and standard error the table shows.
const SHOWN_LINES: usize = 10;
const SHOWN_BYTES: usize = 512;

pub fn print(case: &Case, result: &CaseResult) {
    let section = |title: &str, text: &str| {
        println!("      {DIM}{title}{DIM:#}");
        text.lines().for_each(|line| println!("        {line}"));
    };
    let excerpt = |what: &str, file: &Path, is_named: bool| {
        let start = inspect::start_of(file, SHOWN_BYTES as u64 + 1);
        let text = String::from_utf8_lossy(&start);
        let is_whole = start.len() <= SHOWN_BYTES && text.lines().count() <= SHOWN_LINES;
        let title = match is_whole {
            true if start.is_empty() => format!("The {} is empty.", what.to_lowercase()),
            true => format!("{what}:"),
            false if is_named => format!("The start of {}:", printable::path(file)),
            false => format!("The start of the {}:", what.to_lowercase()),
        };
        section(&title, &printable::first_lines(&text, SHOWN_LINES));
    };
    excerpt("Input", &case.input, !case.is_temporary());
    // A crash's detail is the end of standard error already.
    if result.verdict() == Verdict::WrongAnswer && !result.stderr.trim().is_empty() {
        section(
            "Standard error:",
            &printable::last_lines(&result.stderr, SHOWN_LINES),
        );
    }
    if let Some(output) = &result.output {
        // A checker's message seldom shows it, as a comparison's detail does.
        if result.finding.detail.is_empty() {
            excerpt("Output", output, false);
        }
        section(
            &format!("The whole output is in {}", printable::path(output)),
            "",
        );
    }
}
