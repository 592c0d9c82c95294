//! The formats of cover problems: 0/1 matrices, and Knuth's text.

mod extended;
mod header;
mod knuth;
mod matrix;
mod plain;
mod rows;
mod shapes;

pub use knuth::Instance;
pub use matrix::{DenseRows, Size, SparseRows};

use crate::text;

const MAX_ROWS: usize = 2_000_000;
const MAX_COLUMNS: usize = 1_000_000;

type Rows = Vec<Vec<usize>>;

/// The sparse matrices of standard input: the rows, as [`SparseRows`] gives them, and the
/// number of columns. A refusal ends the process. A submission takes only plain numbers.
pub fn sparse_matrices() -> Box<dyn Iterator<Item = (Rows, usize)>> {
    if cfg!(submission) {
        let format = "N M, then N rows of a count and columns";
        Box::new(text::plain::read(format, plain::sparse).into_iter())
    } else {
        let mut source = text::Source::stdin();
        Box::new(std::iter::from_fn(move || {
            source.has_next().then(|| {
                proconio::input! { from &mut source, (n, m): Size, rows: with SparseRows(n, m) }
                (rows, m)
            })
        }))
    }
}

/// As [`sparse_matrices`], for an input of one dense matrix.
pub fn dense_matrix() -> (Rows, usize) {
    if cfg!(submission) {
        text::plain::read("N M, then N rows of M entries 0 or 1", plain::dense)
    } else {
        let mut source = text::Source::stdin();
        proconio::input! { from &mut source, (n, m): Size, rows: with DenseRows(n, m) }
        source.finish();
        (rows, m)
    }
}
