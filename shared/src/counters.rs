//! Reporting search effort to `judge compare`.
//!
//! In one untimed run the judge sets `JUDGE_COUNTERS` to a file's path. A program in any
//! language may append lines of `NAME VALUE` to that file, and the judge sums them by name.
//! Nowhere else is the variable set, so a submission writes nothing.

use std::fs::{File, OpenOptions};
use std::io::Write;
use std::sync::OnceLock;

/// Adds `value` to the counter `name`, which is one word, such as `nodes` or `updates`.
///
/// Count in a local variable and report once a search ends.
///
/// ```
/// let nodes = 1234;
/// shared::counters::report("nodes", nodes);
/// ```
pub fn report(name: &str, value: u64) {
    static FILE: OnceLock<Option<File>> = OnceLock::new();
    let file = FILE.get_or_init(|| {
        let path = std::env::var_os("JUDGE_COUNTERS")?;
        OpenOptions::new().create(true).append(true).open(path).ok()
    });
    if let Some(mut file) = file.as_ref() {
        // A lost counter must not cost the solution its answer.
        let _ = file.write_all(format!("{name} {value}\n").as_bytes());
    }
}
