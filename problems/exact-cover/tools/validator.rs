//! Exits with 0 if standard input holds cases within HUST 1017's limits, and else with 1.

use shared::input::{Reader, Refusal};
use std::process::ExitCode;

fn validate(reader: &mut Reader<'_>) -> Result<(), Refusal> {
    loop {
        let (n, m) = reader.matrix_size()?;
        if n.min(m) < 1 || n.max(m) > 1000 {
            return Err(Refusal::new(
                reader.line(),
                "N and M must be from 1 to 1000",
            ));
        }
        if reader.sparse_rows(n, m)?.iter().any(|row| row.len() > 100) {
            return Err(Refusal::new(0, "a row has more than 100 columns"));
        }
        if reader.at_end()? {
            return Ok(());
        }
    }
}

fn main() -> ExitCode {
    match validate(&mut Reader::stdin()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(refusal) => {
            eprintln!("{refusal}");
            ExitCode::FAILURE
        }
    }
}
