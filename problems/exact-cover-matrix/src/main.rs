//! Each column is an item and each row is an option. The library picks the engine.

use itertools::Itertools;
use shared::cover::{read, Model, ModelError, Solver};
use shared::output::Output;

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
    let mut out = Output::stdout();
    match solver.first() {
        Some(cover) => writeln!(out, "{}", cover.iter().map(|row| row + 1).join(" ")),
        None => writeln!(out, "No Solution!"),
    }
    solver.effort().report();
    Ok(())
}
