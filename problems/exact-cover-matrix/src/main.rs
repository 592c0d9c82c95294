//! Each column is an item and each row is an option.

use shared::cover::{read, Model, ModelError, Solver};
use shared::output::print_each;

fn main() -> Result<(), ModelError> {
    #[cfg(not(submission))]
    shared::command_line::no_flags(
        "Covers a matrix exactly: N M, then N rows of M entries 0 or 1.",
    );
    let (rows, columns) = read::dense_matrix();
    let mut model = Model::new(columns, 0)?;
    for row in rows {
        model.add_option(row)?;
    }
    let mut solver = Solver::automatic(&model);
    let answer = match solver.first() {
        Some(cover) => Vec::from_iter(cover.iter().map(|row| (row + 1).to_string())).join(" "),
        None => "No Solution!".into(),
    };
    print_each([answer].iter());
    #[cfg(not(submission))]
    solver.effort().report();
    Ok(())
}
