//! Recognising an interpreter's own failure on standard error.
//!
//! Python, Java, Node.js, Perl and the shells fail with exit status 1 or 2, which a checker
//! uses for a wrong answer. Only the message tells the two apart.

/// Whether the script was missing, did not parse, or lacked a module.
pub fn could_not_start(stderr: &str) -> bool {
    const OPENINGS: [&str; 8] = [
        "SyntaxError: ",
        "IndentationError: ",
        "TabError: ",
        "ImportError: ",
        "ModuleNotFoundError: ",
        "Error: Could not find or load main class",
        "BEGIN failed--",
        "Can't open perl script",
    ];
    const AFTER_NAME: [&str; 5] = [
        ": can't open file '",
        ": No module named ",
        ": 0: cannot open ",
        ": Syntax error: ",
        ": syntax error near unexpected token",
    ];
    has_line_opening(stderr, &OPENINGS) || AFTER_NAME.iter().any(|phrase| stderr.contains(phrase))
}

/// Whether the script could not start, or ended in an exception that it did not catch.
pub fn crashed(stderr: &str) -> bool {
    const OPENINGS: [&str; 3] = [
        "Traceback (most recent call last)",
        "Exception in thread ",
        "Node.js v",
    ];
    could_not_start(stderr) || has_line_opening(stderr, &OPENINGS)
}

fn has_line_opening(text: &str, openings: &[&str]) -> bool {
    text.lines()
        .any(|line| openings.iter().any(|opening| line.starts_with(opening)))
}
