//! What all reports share: colours, errors, warnings and JSON.

use crate::judging::{Finding, Verdict};
use crate::terminal::printable;
use anstyle::{AnsiColor, Style};
use std::fmt::Display;
use std::io::{self, Write};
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

/// The verdict in its colour, then the message.
pub fn headline(finding: &Finding) -> String {
    let (style, verdict) = (style_of(finding.verdict), finding.verdict);
    format!("{style}{verdict}{style:#} {}", finding.message)
        .trim_end()
        .to_owned()
}

/// Copies `text` to standard output as it is: `println!` would strip escape sequences from it.
pub fn print_text(mut text: impl io::Read) -> anyhow::Result<()> {
    match io::copy(&mut text, &mut io::stdout()).and_then(|_| io::stdout().flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            anyhow::bail!("cannot write the output: {error}")
        }
        _ => Ok(()),
    }
}

/// If standard error is full, the exit status must still tell.
pub fn print_error(error: &anyhow::Error) {
    let text = printable::lines(&format!("{error:#}"));
    let _ = writeln!(anstream::stderr(), "{BAD}error:{BAD:#} {text}");
}

/// Printing panics when the disk is full. Whatever the cause, it is no verdict.
pub fn print_panic(panic: &std::panic::PanicHookInfo) {
    let cause = panic.to_string();
    let cause = match cause.split_once("failed printing to stdout") {
        Some((_, why)) => format!("cannot write the output{why}"),
        None => cause,
    };
    let _ = writeln!(io::stderr(), "error: {}", printable::lines(&cause));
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
