//! The formats of cover problems: 0/1 matrices, and Knuth's text.

mod header;
mod knuth;
mod plain;
mod rows;
mod shapes;

pub use knuth::Instance;

use crate::input::{read_plain, OrRefuse, Reader};

const MAX_ROWS: usize = 2_000_000;
const MAX_COLUMNS: usize = 1_000_000;

type Rows = Vec<Vec<usize>>;

/// The sparse matrices of standard input: the [rows](Reader::sparse_rows), and the number of
/// columns. A refusal ends the process. A submission takes only plain numbers.
pub fn sparse_matrices() -> Box<dyn Iterator<Item = (Rows, usize)>> {
    if cfg!(submission) {
        Box::new(read_plain("N M, then N rows of a count and columns", plain::sparse).into_iter())
    } else {
        let (mut reader, mut is_first) = (Reader::stdin(), true);
        Box::new(std::iter::from_fn(move || {
            if !std::mem::take(&mut is_first) && reader.at_end().or_refuse() {
                return None;
            }
            let (n, m) = reader.matrix_size().or_refuse();
            Some((reader.sparse_rows(n, m).or_refuse(), m))
        }))
    }
}

/// As [`sparse_matrices`], for an input of one dense matrix.
pub fn dense_matrix() -> (Rows, usize) {
    if cfg!(submission) {
        read_plain("N M, then N rows of M entries 0 or 1", plain::dense)
    } else {
        let mut reader = Reader::stdin();
        let matrix = reader.dense_matrix().or_refuse();
        reader.finish_stdin().or_refuse();
        matrix
    }
}
