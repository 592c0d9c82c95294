//! Exits with 0 if standard input is a problem in Knuth's format, and else with 1.

#[allow(dead_code)] // Only reading is needed here.
#[path = "../src/format.rs"]
mod format;

use shared::input::Reader;
use std::process::ExitCode;

fn main() -> ExitCode {
    match format::Instance::read(Reader::stdin()) {
        Ok(_) => ExitCode::SUCCESS,
        Err(refusal) => {
            eprintln!("{refusal}");
            ExitCode::FAILURE
        }
    }
}
