//! Dancing Links, always covering the first open column. Choosing costs nothing, but a column
//! that has run out of rows goes unnoticed until its turn comes.

use itertools::Itertools;
use proconio::input;
use shared::cover::{Branching, Model, ModelError, Solver};
use shared::input::{Size, Source, SparseRows};
use shared::output::Output;

fn main() -> Result<(), ModelError> {
    let (mut source, mut out) = (Source::stdin(), Output::stdout());
    while source.has_next() {
        input! { from &mut source, (n, m): Size, rows: with SparseRows(n, m) }
        let mut model = Model::new(m, 0)?;
        for row in rows {
            model.add_option(row)?;
        }
        let mut solver = Solver::dancing_links(&model, Branching::FirstItem);
        match solver.first() {
            Some(cover) => {
                let rows = cover.iter().map(|row| row + 1);
                writeln!(
                    out,
                    "{}",
                    std::iter::once(cover.len()).chain(rows).join(" ")
                );
            }
            None => writeln!(out, "NO"),
        }
        solver.effort().report();
    }
    Ok(())
}
