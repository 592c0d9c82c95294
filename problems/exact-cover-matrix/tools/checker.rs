//! Accepts any exact cover, and `No Solution!` where the answer has it too.

#[path = "../../exact-cover/tools/cover_check.rs"]
#[allow(dead_code)] // The rest reads the sparse format.
mod cover_check;

use cover_check::{judge_case, Matrix};
use shared::tools::checker::{self, Fault, Tokens};

fn read_claim(matrix: &Matrix, file: &mut Tokens) -> Result<bool, Fault> {
    if file.peek() == Some("No") {
        file.read::<String>("No")?;
        return match file.read::<String>("\"Solution!\"")?.as_str() {
            "Solution!" => Ok(false),
            _ => Err(file.fault("expected \"No Solution!\"")),
        };
    }
    let mut chosen = Vec::new();
    while file.peek().is_some() {
        chosen.push(file.read("a row")?);
    }
    let verdict = matrix.check_cover(&chosen, false);
    verdict.map(|()| true).map_err(|cause| file.fault(cause))
}

fn main() {
    checker::run(|input, output, answer| {
        let matrix = input.read_with(|mut reader| {
            let (rows, columns) = reader.dense_matrix()?;
            Ok(Matrix { rows, columns })
        })?;
        judge_case("", output, answer, |file| read_claim(&matrix, file))
    })
}
