//! What a submission reads with: a site sends its own format, and all of it at once.

/// What `parse` makes of standard input. If nothing, the process ends with status 2 and says
/// that it `expected` something else.
pub fn read<T>(expected: &str, parse: impl FnOnce(&str) -> Option<T>) -> T {
    let text = std::io::read_to_string(std::io::stdin()).unwrap_or_default();
    parse(&text).unwrap_or_else(|| {
        eprintln!("expected {expected}");
        std::process::exit(2)
    })
}

/// The words of `text`. Old test data may hold a byte-order mark or a Ctrl-Z.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || c == '\u{feff}' || c == '\x1a';
    text.split(is_gap).filter(|word| !word.is_empty())
}
