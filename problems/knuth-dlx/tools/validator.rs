//! Exits with 0 if standard input is a problem in Knuth's format, and else with 1.

use shared::cover::Instance;
use shared::input::Reader;
use std::process::ExitCode;

fn main() -> ExitCode {
    match Instance::read(Reader::stdin()) {
        Ok(_) => ExitCode::SUCCESS,
        Err(refusal) => {
            eprintln!("{refusal}");
            ExitCode::FAILURE
        }
    }
}
