//! Repeated cover: the fewest rows that cover each column at least once. A local search finds
//! a small cover, and a branch and bound with Lagrangian bounds improves it or proves it least.

use itertools::Itertools;
use proconio::input;
use shared::counters;
use shared::input::{Size, Source, SparseRows};
use shared::output::Output;
use shared::repeated_cover::{Matrix, MatrixError};

fn main() -> Result<(), MatrixError> {
    let (mut source, mut out) = (Source::stdin(), Output::stdout());
    while source.has_next() {
        input! { from &mut source, (n, m): Size, rows: with SparseRows(n, m) }
        let mut matrix = Matrix::new(m)?;
        for row in rows {
            matrix.add_row(row)?;
        }
        let Some(cover) = matrix.solve() else {
            writeln!(out, "NO");
            continue;
        };
        let rows = cover.rows().iter().map(|row| row + 1);
        writeln!(
            out,
            "{}",
            [cover.rows().len()].into_iter().chain(rows).join(" ")
        );
        counters::report("nodes", cover.nodes());
    }
    Ok(())
}
