//! Exits with 0 if standard input is one or more well-formed cases, and with 1 if not.

use shared::input::{Reader, Refusal};
use std::process::ExitCode;

fn validate(mut reader: Reader) -> Result<(), Refusal> {
    loop {
        let (n, m) = reader.matrix_size()?;
        reader.sparse_rows(n, m)?;
        if reader.at_end()? {
            return Ok(());
        }
    }
}

fn main() -> ExitCode {
    match validate(Reader::stdin()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(refusal) => {
            eprintln!("{refusal}");
            ExitCode::FAILURE
        }
    }
}
