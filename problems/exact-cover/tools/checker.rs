//! Accepts any exact cover, and `NO` where the answer has it too.

mod cover_check;

use cover_check::{judge_case, read_cases, read_rows};
use shared::tools::checker;

fn main() {
    checker::run(|input, output, answer| {
        for (matrix, case) in input.read_with(read_cases)?.iter().zip(1..) {
            let label = format!("case {case}: ");
            judge_case(&label, output, answer, |file| {
                let Some(chosen) = read_rows(case, file)? else {
                    return Ok(false);
                };
                let verdict = matrix.check_cover(&chosen, false).map(|()| true);
                verdict.map_err(|cause| file.fault(format!("{label}{cause}")))
            })?;
        }
        Ok(())
    })
}
