//! Accepts cases within HUST 1017's limits.

use shared::input::Refusal;
use shared::tools::validator;

fn main() {
    validator::run(|mut reader| loop {
        let (n, m) = reader.matrix_size()?;
        if n.min(m) < 1 || n.max(m) > 1000 {
            let cause = "N and M must be from 1 to 1000";
            return Err(Refusal::new(reader.line(), cause));
        }
        if reader.sparse_rows(n, m)?.iter().any(|row| row.len() > 100) {
            return Err(Refusal::new(0, "a row has more than 100 columns"));
        }
        if reader.at_end()? {
            return Ok(());
        }
    })
}
