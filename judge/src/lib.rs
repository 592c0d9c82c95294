//! The local judge. Its interface is the command line, which `docs/judge.md` describes.

mod bundle;
mod commands;

use clap::Parser;
use std::process::ExitCode;

#[derive(Parser)]
enum Command {
    Bundle(commands::bundle::Args),
}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    let Command::Bundle(args) = Command::parse();
    match commands::bundle::run(&args) {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
