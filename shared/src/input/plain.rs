//! What a submission reads with: a site sends its own format, and all of it at once.

/// What `parse` makes of all of standard input. If nothing, the process ends with status 2 and
/// says that it `expected` something else. This is the reader that adds least to a submission.
///
/// ```no_run
/// let n: u32 = shared::input::read_plain("a number", |text| text.trim().parse().ok());
/// ```
pub fn read_plain<T>(expected: &str, parse: impl FnOnce(&str) -> Option<T>) -> T {
    let text = std::io::read_to_string(std::io::stdin()).unwrap_or_default();
    parse(&text.replace(super::INVISIBLE, "")).unwrap_or_else(|| {
        eprintln!("expected {expected}");
        std::process::exit(2)
    })
}
