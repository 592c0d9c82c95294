//! What it takes to debug a failure where it appears: its input, its trace and its output.

use super::style::DIM;
use crate::cases::Case;
use crate::files::inspect;
use crate::judging::{CaseResult, Verdict};
use crate::terminal::printable;
use anstream::println;

/// How much of a failed case's input, and of its standard error, the table shows.
const SHOWN_LINES: usize = 10;
const SHOWN_INPUT_BYTES: usize = 512;

pub fn print(case: &Case, result: &CaseResult) {
    let section = |title: &str, text: &str| {
        println!("      {DIM}{title}{DIM:#}");
        text.lines().for_each(|line| println!("        {line}"));
    };
    let start = inspect::start_of(&case.input, SHOWN_INPUT_BYTES as u64 + 1);
    let text = String::from_utf8_lossy(&start);
    let is_whole = start.len() <= SHOWN_INPUT_BYTES && text.lines().count() <= SHOWN_LINES;
    let title = match is_whole {
        true if start.is_empty() => "The input is empty.".to_owned(),
        true => "Input:".to_owned(),
        false if case.is_temporary() => "The start of the input:".to_owned(),
        false => format!("The start of {}:", printable::path(&case.input)),
    };
    section(&title, &printable::first_lines(&text, SHOWN_LINES));
    // A crash's detail is the end of standard error already.
    if result.verdict() == Verdict::WrongAnswer && !result.stderr.trim().is_empty() {
        section(
            "Standard error:",
            &printable::last_lines(&result.stderr, SHOWN_LINES),
        );
    }
    if let Some(output) = &result.output {
        section(
            &format!("The whole output is in {}", printable::path(output)),
            "",
        );
    }
}
