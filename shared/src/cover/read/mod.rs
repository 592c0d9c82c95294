//! The formats of cover problems: 0/1 matrices, and Knuth's text.

mod knuth;
mod matrix;

pub use knuth::Instance;
pub use matrix::{sparse_matrices, DenseRows, Size, SparseRows};
