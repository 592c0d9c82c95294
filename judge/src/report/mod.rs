//! Everything that prints results.

pub mod comparison;
pub mod destination;
pub mod progress;
pub mod run;

use crate::printable;
use crate::verdict::Verdict;
use anstyle::{AnsiColor, Style};
use std::fmt::Display;
use std::time::Duration;
use unicode_width::UnicodeWidthStr;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();

/// The forms in which `run` and `list` print.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For people
    #[default]
    Table,
    /// JSON Lines
    Json,
}

pub fn style_of(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GOOD,
        _ if verdict.blames_solution() => BAD,
        _ => DOUBTFUL,
    }
}

pub fn print_error(error: &anyhow::Error) {
    anstream::eprintln!(
        "{BAD}error:{BAD:#} {}",
        printable::lines(&format!("{error:#}"))
    );
}

pub fn print_warning(warning: impl Display) {
    anstream::eprintln!(
        "{DOUBTFUL}warning:{DOUBTFUL:#} {}",
        printable::lines(&warning.to_string())
    );
}

/// Prints one line of JSON in which no character can steer a terminal.
pub fn print_json(value: &impl serde::Serialize) {
    let text = serde_json::to_string(value).expect("reports have only text for keys");
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if printable::steers_terminal(character) {
            safe += &format!("\\u{:04x}", u32::from(character));
        } else {
            safe.push(character);
        }
    }
    anstream::println!("{safe}");
}

/// `text` with spaces after it, up to `width` columns of a terminal.
pub fn padded(text: &str, width: usize) -> String {
    text.to_owned() + &" ".repeat(width.saturating_sub(text.width()))
}

/// Milliseconds, to the microsecond.
pub fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

pub fn mebibytes(kib: u64) -> f64 {
    kib as f64 / 1024.0
}
