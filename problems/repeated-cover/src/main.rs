//! Repeated cover: the fewest rows that cover each column at least once. A local search finds
//! a small cover, and a branch and bound with Lagrangian bounds improves it or proves it least.

use itertools::Itertools;
use shared::counters;
use shared::cover::read::sparse_matrices;
use shared::output::Output;
use shared::repeated_cover::{Matrix, MatrixError};

fn main() -> Result<(), MatrixError> {
    let mut out = Output::stdout();
    for (rows, columns) in sparse_matrices() {
        let mut matrix = Matrix::new(columns)?;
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
