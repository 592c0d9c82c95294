//! Telling an interpreter's own failure from a script's rejection.
//!
//! Python, Java, Node.js, Perl and the shells fail with exit status 1 or 2, which a checker uses
//! for a wrong answer, so only standard error tells the two apart. A rejection may quote any
//! words of the solution's. What counts is therefore where the words stand: at the very start,
//! or beside the name of the script, which no solution knows.

use crate::process::Program;
use std::path::Path;

/// The statuses with which a shell says that it could not run a command.
pub const NOT_RUN: [i32; 2] = [126, 127];
/// How an interpreter's report opens when it names no script.
const OPENINGS: [&str; 4] = [
    "Traceback (most recent call last):",
    "Exception in thread \"",
    "Error: Could not find or load main class",
    "Can't open perl script",
];
/// What shows that a line with the script's name is the interpreter's.
const BESIDE_NAME: [&str; 9] = [
    ": cannot create ",
    ": : No such file or directory",
    "File \"",
    ": can't open file '",
    ": No module named ",
    ": cannot open ",
    ": Syntax error: ",
    ": syntax error near unexpected token",
    "compilation aborted at ",
];
/// How a Python script that asserts and converts as it reads says that its input is bad.
const COMPLAINTS: [&str; 7] = [
    "AssertionError",
    "ValueError",
    "EOFError",
    "IndexError",
    "StopIteration",
    "Exception",
    "RuntimeError",
];

/// Whether `text` complains of how the program was called.
pub fn is_usage(text: &str) -> bool {
    text.get(..6)
        .is_some_and(|word| word.eq_ignore_ascii_case("usage:"))
}

/// Whether `tool` could not start, or ended in an exception that it did not catch. `output` is
/// the start of the text that it may be quoting.
pub fn crashed(tool: &Program, stderr: &str, output: &str) -> bool {
    let words = tool.words().skip(1).chain(tool.words().take(1));
    let names = words.filter_map(|word| Path::new(word).file_name()?.to_str());
    let names: Vec<&str> = names.filter(|name| !name.starts_with('-')).collect();
    let names_script = |line: &str| {
        let mut words = line.split(['/', ' ', ':', '"', '\'', '(']);
        words.any(|word| names.contains(&word))
            || names
                .iter()
                .any(|name| name.contains(' ') && line.contains(name))
    };
    let is_report = |(index, line): (usize, &str)| {
        let opens = index == 0
            && (is_usage(line) || OPENINGS.iter().any(|opening| line.starts_with(opening)));
        let is_placed =
            BESIDE_NAME.iter().any(|phrase| line.contains(phrase)) && names_script(line);
        // Node.js signs its report on the last line.
        let is_signed = line.starts_with("Node.js v") && stderr.trim_end().ends_with(line);
        (opens || is_placed || is_signed) && !output.contains(line.trim())
    };
    stderr.lines().enumerate().any(is_report)
}

/// As [`crashed`], for a validator, which may well reject its input by a failed assertion.
pub fn validator_crashed(validator: &Program, stderr: &str) -> bool {
    let mut report = stderr
        .lines()
        .skip_while(|line| !line.starts_with(OPENINGS[0]))
        .skip(1);
    let exception = report
        .find(|line| !line.starts_with(' '))
        .and_then(|line| line.split(':').next());
    match exception {
        Some(name) => {
            name.ends_with("Error") && !COMPLAINTS.contains(&name) && !name.contains("Valid")
        }
        None => crashed(validator, stderr, "") && !stderr.starts_with(OPENINGS[1]),
    }
}
