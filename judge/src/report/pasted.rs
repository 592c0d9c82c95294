//! `judge try`. The solution's output goes to standard output, and all else to standard error.

use super::style::{DIM, headline, print_error, print_text, print_warning};
use crate::cases::store::{self, Stored};
use crate::files::inspect;
use crate::judging::{CaseResult, Finding};
use crate::process::{Outcome, mebibytes, milliseconds};
use crate::terminal::printable;
use anstream::{eprint, eprintln, println};
use anyhow::Result;
use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;

const MOST_BYTES_ON_TERMINAL: u64 = 64 << 10;

pub fn invite() {
    eprintln!("{DIM}Paste the input, then press Ctrl-D on an empty line.{DIM:#}");
}

pub fn invite_to_play() {
    eprintln!(
        "{DIM}You are the interactor. What you type goes to the solution; Ctrl-D ends its input.{DIM:#}"
    );
}

/// A line that the solution has flushed.
pub fn spoken(line: &[u8]) {
    println!("{}", printable::lines(&String::from_utf8_lossy(line)));
}

pub fn run(output: &Path, outcome: &Outcome, failure: Option<&Finding>) -> Result<()> {
    if io::stdout().is_terminal() {
        let (start, all) = (
            inspect::text(output, MOST_BYTES_ON_TERMINAL),
            outcome.output_bytes,
        );
        eprintln!("{DIM}Output:{DIM:#}");
        println!("{}", printable::lines(&start));
        if all > MOST_BYTES_ON_TERMINAL {
            eprintln!("{DIM}… of {all} bytes. Send it to a file to see it all.{DIM:#}");
        }
    } else {
        print_text(File::open(output)?)?;
    }
    if !outcome.stderr.is_empty() {
        let stderr = printable::lines(&outcome.stderr);
        eprintln!("{DIM}Standard error:{DIM:#}\n{stderr}");
    }
    let time = milliseconds(outcome.cpu);
    let memory = mebibytes(outcome.memory_bytes / 1024);
    eprintln!("{DIM}{time:.1} ms, {memory:.1} MiB{DIM:#}");
    // Its detail is the standard error that has just been shown.
    failure.inspect(|failure| eprintln!("{}", headline(failure)));
    Ok(())
}

pub fn exchange(result: &CaseResult) {
    println!("{}", result.transcript.as_deref().unwrap_or(""));
    finding(&result.finding);
}

pub fn finding(finding: &Finding) {
    let text = format!("{}\n{}", headline(finding), finding.detail);
    eprintln!("{}", text.trim_end());
}

/// The case's name, and whether the output is its answer.
pub fn ask_whether_to_save(has_output: bool) -> Result<Option<(String, bool)>> {
    let ask = |question: &str| -> Result<String> {
        eprint!("{question} ");
        let reply = io::stdin().lines().next().transpose()?;
        Ok(reply.unwrap_or_default().trim().to_owned())
    };
    loop {
        let name = ask("To save it as a case, type a name (Enter skips):")?;
        match store::check_name(&name) {
            _ if name.is_empty() => return Ok(None),
            Err(error) => print_error(&error),
            Ok(()) => {
                let accept =
                    has_output && ask("Is that output right? [y/N]")?.starts_with(['y', 'Y']);
                return Ok(Some((name, accept)));
            }
        }
    }
}

pub fn saved(folder: &Path, name: &str, stored: Stored, has_answer: bool) {
    let file = |kind: &str| printable::path(&folder.join(format!("{name}.{kind}")));
    let (input, answer) = (file("in"), file("out"));
    match stored {
        Stored::Added if has_answer => eprintln!("Saved {input} and {answer}"),
        Stored::Added => eprintln!("Saved {input}. Write its answer in {answer}"),
        Stored::AlreadyThere => eprintln!("It is already saved as {input}"),
        Stored::AnswerDiffers => print_warning(format!(
            "{input} is there with another answer, which was kept"
        )),
    }
}

/// The `old` answer is shown, since it is now nowhere else.
pub fn refreshed(file: &Path, old: &[u8]) {
    let old = printable::first_lines(&String::from_utf8_lossy(old), 12);
    eprintln!(
        "Replaced the answer in {}, which was:\n{old}",
        printable::path(file)
    );
}
