//! Telling the user what is wrong with their input, and where.

use crate::invalid_utf8;
use std::fmt::{self, Display};
use std::io::Write;

const LONGEST_QUOTE: usize = 40;

/// Why the input cannot be read: a line and a cause.
///
/// ```
/// use shared::input::{quote, Refusal};
///
/// let refusal = Refusal::new(3, format!("unknown item {}", quote("y")));
/// assert_eq!(refusal.to_string(), r#"line 3: unknown item "y""#);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    line: usize,
    cause: String,
}

impl Refusal {
    /// Lines count from 1; with 0 the message names none. Pass any of the user's text in
    /// `cause` through [`quote`].
    pub fn new(line: usize, cause: impl Display) -> Self {
        let cause = cause.to_string();
        Self { line, cause }
    }

    /// The refusal of an input that holds nothing to read.
    pub fn empty() -> Self {
        Self::new(0, "the input is empty")
    }

    /// The line at fault, or 0 if there is none.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Sends the answers so far, prints the refusal on standard error and exits with status 2.
    pub fn exit(&self) -> ! {
        self.print();
        std::process::exit(2)
    }

    pub(crate) fn ended(line: usize, what: impl Display) -> Self {
        Self::new(line, format!("expected {what}, but the input ends"))
    }

    pub(crate) fn with_hint(mut self, hint: &str) -> Self {
        self.cause += "; ";
        self.cause += hint;
        self
    }

    fn print(&self) {
        crate::output::flush();
        // `eprintln!` would panic if standard error were closed.
        let _ = std::io::stderr().write_all(format!("{self}\n").as_bytes());
    }
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.line > 0 {
            write!(f, "line {}: ", self.line)?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Refusal {}

/// The `unwrap` for a [`Refusal`].
///
/// ```
/// use shared::input::{OrRefuse, Reader};
///
/// let mut reader = Reader::new(&b"hello\n"[..]);
/// assert_eq!(reader.next_line().or_refuse(), Some((1, "hello")));
/// ```
pub trait OrRefuse<T> {
    /// The value, or else [`Refusal::exit`].
    fn or_refuse(self) -> T;
}

impl<T> OrRefuse<T> for Result<T, Refusal> {
    fn or_refuse(self) -> T {
        self.unwrap_or_else(|refusal| refusal.exit())
    }
}

/// Prints `line N: message` on standard error, after the answers so far, and carries on.
pub fn warn(line: usize, message: impl Display) {
    Refusal::new(line, message).print();
}

/// The user's text, fit for a message: in quotes, escaped and cut to 40 characters.
///
/// ```
/// assert_eq!(shared::input::quote("a\x1b[2J"), r#""a\u{1b}[2J""#);
/// ```
pub fn quote(text: &str) -> String {
    let shown: String = text.chars().take(LONGEST_QUOTE).collect();
    let cut = if shown.len() < text.len() { "..." } else { "" };
    if shown.contains(|c| invalid_utf8::byte(c).is_some()) {
        let bytes = invalid_utf8::to_bytes(&shown);
        return format!("\"{}\"{cut} (not UTF-8)", bytes.escape_ascii());
    }
    format!("{shown:?}{cut}")
}
