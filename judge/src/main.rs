//! The local judge. Its interface is the command line, which `docs/judge.md` describes.
//!
//! A case flows one way, as plain data: `plan` finds it and builds its programs, `process` runs
//! them, `judging` reaches a verdict, and `report` prints.

mod bundle;
mod cases;
mod commands;
mod companion;
mod compare;
mod files;
mod import;
mod judging;
mod plan;
mod process;
mod report;
mod run;
mod scaffold;
mod settings;
mod sort;
mod stress;
mod submit;
mod terminal;
mod toolchain;
mod workspace;

use judging::Status;
use process::{cleanup, supervisor};
use std::panic;
use std::process::ExitCode;

/// The judge starts further copies of this binary to supervise solutions.
fn main() -> ExitCode {
    let first_word = std::env::args_os().nth(1);
    let status = if first_word.is_some_and(|word| word == supervisor::ARGUMENT) {
        supervisor::serve().map(|()| Status::Success)
    } else {
        // The installed judge does not unwind.
        panic::set_hook(Box::new(|panic| {
            report::print_panic(panic);
            cleanup::exit(Status::JudgeFailed as i32)
        }));
        cleanup::install().and_then(|_guard| commands::execute())
    };
    ExitCode::from(status.unwrap_or_else(|error| {
        report::print_error(&error);
        Status::JudgeFailed
    }) as u8)
}
