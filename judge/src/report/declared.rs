//! Whether the cases have caught a variant that is wrong or slow on purpose.

use super::style::{Format, print_error};
use crate::judging::{CaseResult, Verdict};
use crate::terminal::printable;
use anstream::println;
use anyhow::anyhow;

/// `catch` is the first result with the `expected` verdict.
pub fn expectation(name: &str, expected: Verdict, catch: Option<&CaseResult>, format: Format) {
    match catch {
        Some(result) if format == Format::Table => {
            let case = printable::line(&result.case);
            println!("  {expected} is expected of it, and {case} catches it");
        }
        Some(_) => {}
        None => print_error(&anyhow!(
            "{name} is expected to get {expected}, but no case catches it: `judge stress` can find one"
        )),
    }
}
