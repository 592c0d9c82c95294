//! Accepts any exact cover, and `NO` where the answer has it too.

mod cover_check;

use cover_check::{judge_case, read_input, Matrix};
use shared::input::{Reader, Refusal};
use shared::tools::checker::{self, Fault, Tokens};

fn read_cases(reader: &mut Reader<'_>) -> Result<Vec<Matrix>, Refusal> {
    let mut cases = Vec::new();
    while cases.is_empty() || !reader.at_end()? {
        let (n, columns) = reader.matrix_size()?;
        let rows = reader.sparse_rows(n, columns)?;
        cases.push(Matrix { rows, columns });
    }
    Ok(cases)
}

fn read_claim(matrix: &Matrix, case: usize, file: &mut Tokens) -> Result<bool, Fault> {
    if file.peek() == Some("NO") {
        return file.read::<String>("NO").map(|_| false);
    }
    let count: usize = file.read(&format!("a count or NO for case {case}"))?;
    let what = format!("one of the {count} rows of case {case}");
    let chosen: Result<Vec<usize>, _> = (0..count).map(|_| file.read(&what)).collect();
    match matrix.check_cover(&chosen?) {
        Ok(()) => Ok(true),
        Err(cause) => Err(file.fault(format!("case {case}: {cause}"))),
    }
}

fn main() {
    checker::run(|input, output, answer| {
        for (matrix, case) in read_input(input, read_cases)?.iter().zip(1..) {
            let read = |file: &mut Tokens| read_claim(matrix, case, file);
            judge_case(&format!("case {case}: "), output, answer, read)?;
        }
        Ok(())
    })
}
