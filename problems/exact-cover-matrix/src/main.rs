//! Each column is an item and each row is an option. The library picks the engine.

use itertools::Itertools;
use proconio::input;
use shared::cover::{Model, ModelError, Solver};
use shared::input::{DenseRows, Size, Source};
use shared::output::Output;

fn main() -> Result<(), ModelError> {
    let (mut source, mut out) = (Source::stdin(), Output::stdout());
    input! { from &mut source, (n, m): Size, rows: with DenseRows(n, m) }
    source.finish();
    let mut model = Model::new(m, 0)?;
    for row in rows {
        model.add_option(row)?;
    }
    let mut solver = Solver::automatic(&model);
    match solver.first() {
        Some(cover) => writeln!(out, "{}", cover.iter().map(|row| row + 1).join(" ")),
        None => writeln!(out, "No Solution!"),
    }
    solver.effort().report();
    Ok(())
}
