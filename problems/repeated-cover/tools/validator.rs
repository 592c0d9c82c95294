//! Accepts one or more well-formed cases.

use shared::tools::validator;

fn main() {
    validator::run(|mut reader| loop {
        let (n, m) = reader.matrix_size()?;
        reader.sparse_rows(n, m)?;
        if reader.at_end()? {
            return Ok(());
        }
    })
}
