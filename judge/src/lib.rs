//! The local judge. Its interface is the command line, which `docs/judge.md` describes.
//!
//! A case flows one way, as plain data: `workspace` and `cases` find it and build its
//! programs, `process` runs them, `trial` and `check` reach a verdict, and `report` prints.

mod archive;
mod bundle;
mod case_store;
mod cases;
mod check;
mod cleanup;
mod cli;
mod commands;
mod companion;
mod compare;
mod failure;
mod printable;
mod process;
mod report;
mod saved_text;
mod scaffold;
mod staging;
mod stress;
mod suite;
mod trial;
mod verdict;
mod workspace;

use clap::Parser;
use commands::Status;
use process::supervisor;
use std::io::Write;
use std::panic;
use std::process::ExitCode;

/// Runs this process's command line. It must be all that the binary does, since the judge
/// starts further copies of that binary to supervise solutions.
pub fn main() -> ExitCode {
    let status = if std::env::args_os()
        .nth(1)
        .is_some_and(|word| word == supervisor::ARGUMENT)
    {
        supervisor::serve().map(|()| Status::Success)
    } else {
        let command = cli::Cli::parse();
        // Printing panics when the disk is full. Whatever the cause, it is no verdict.
        panic::set_hook(Box::new(|panic| {
            let cause = panic.to_string();
            let cause = cause
                .split_once("failed printing to stdout")
                .map_or(cause.clone(), |(_, why)| {
                    format!("cannot write the output{why}")
                });
            let _ = writeln!(std::io::stderr(), "error: {}", printable::lines(&cause));
        }));
        let execute = || cleanup::install().and_then(|_guard| command.execute());
        panic::catch_unwind(execute).unwrap_or(Ok(Status::JudgeFailed))
    };
    ExitCode::from(status.unwrap_or_else(|error| {
        report::print_error(&error);
        Status::JudgeFailed
    }) as u8)
}
