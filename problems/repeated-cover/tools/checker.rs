//! Accepts any cover with as few rows as the answer's, and `NO` where there is no cover.
//!
//! Only the minimum's size is taken on trust. An answer that is no cover, or that the output
//! beats, is the answer file's fault.

#[path = "../../exact-cover/tools/cover_check.rs"]
#[allow(dead_code)] // The rest judges exact covers.
mod cover_check;

use cover_check::{read_cases, read_rows, Matrix};
use shared::tools::checker::{self, Fault, Tokens};
use std::cmp::Ordering;

/// Reads and checks a cover, and returns its size, or `None` for a true `NO`.
fn read_size(matrix: &Matrix, case: usize, file: &mut Tokens) -> Result<Option<usize>, Fault> {
    let size = match read_rows(case, file)? {
        Some(chosen) => matrix
            .check_cover(&chosen, true)
            .map(|()| Some(chosen.len())),
        None => match matrix.check_cover(&Vec::from_iter(1..=matrix.rows.len()), true) {
            Ok(()) => Err("NO, but every column is in some row".into()),
            Err(_) => Ok(None),
        },
    };
    size.map_err(|cause| file.fault(format!("case {case}: {cause}")))
}

fn main() {
    checker::run(|input, output, answer| {
        for (matrix, case) in input.read_with(read_cases)?.iter().zip(1..) {
            let least = read_size(matrix, case, answer)?;
            let Some((least, found)) = least.zip(read_size(matrix, case, output)?) else {
                continue;
            };
            let (culprit, cause) = match found.cmp(&least) {
                Ordering::Equal => continue,
                Ordering::Greater => (output, format!("{found} rows, but {least} are enough")),
                Ordering::Less => (
                    answer,
                    format!("{least} rows, but the output needs only {found}"),
                ),
            };
            return Err(culprit.fault(format!("case {case}: {cause}")));
        }
        match answer.peek() {
            Some(_) => Err(answer.fault("it has more cases than the input")),
            None => Ok(()),
        }
    })
}
