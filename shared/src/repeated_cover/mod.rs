//! Repeated cover, or minimum set cover: the fewest rows that cover each column at least once.
//!
//! [`Matrix::solve`] finds a cover and proves that none is smaller. [`Matrix::cover_by_at_most`]
//! asks only whether so many rows are enough, which is often far quicker.
//!
//! ```
//! use shared::repeated_cover::Matrix;
//!
//! // How few kings guard a 7 × 7 board? A row is a king, and its columns are what it guards.
//! let mut matrix = Matrix::new(49)?;
//! for king in 0..49usize {
//!     let is_near = |square: &usize| {
//!         (square / 7).abs_diff(king / 7) <= 1 && (square % 7).abs_diff(king % 7) <= 1
//!     };
//!     matrix.add_row((0..49).filter(is_near))?;
//! }
//! let cover = matrix.solve().expect("every square can be guarded");
//! assert_eq!(cover.rows().len(), 9);
//! # Ok::<(), shared::repeated_cover::MatrixError>(())
//! ```
//!
//! # How it works
//!
//! The search is a branch and bound. At each node it asks whether the open columns can be
//! covered by the rows *allowed*: so few that the cover would beat the best one known. A row's
//! *gain* is the number of open columns that it covers.
//!
//! | File | Job |
//! |---|---|
//! | `questions` | Sets the search up for the fewest rows, or for few enough |
//! | `search` | Branches on one row, in or out, and solves independent parts apart |
//! | `residual` | What is left at a node; takes forced rows, drops dominated rows and columns |
//! | `relaxation` | The bound, from the linear program's dual; it also guides branching |
//! | `endgame` | The last few rows, on bit masks, where a cheaper bound from the gains is enough |
//! | `local` | A local search, which usually finds the minimum long before it is proved |
//! | `sweep` | Merging partial covers along a tree, where the matrix is narrow |
//! | `side`, `lists` | The data structures |

mod endgame;
mod lists;
mod local;
mod matrix;
mod questions;
mod relaxation;
mod residual;
mod search;
mod side;
mod sweep;

pub use matrix::{Cover, Matrix, MatrixError};
