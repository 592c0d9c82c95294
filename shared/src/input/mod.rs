//! Reading input as people save it, and refusing what is broken or ambiguous.
//!
//! | To read | Use |
//! |---|---|
//! | Numbers and words, through `input!` | [`Source`] with [`Checked`], [`Within`], [`Index`] |
//! | A 0/1 matrix, through `input!` | [`Source`] with [`Size`], [`SparseRows`], [`DenseRows`] |
//! | 9×9 grids in any layout, through `input!` | [`Grids`] with [`Sudoku`] |
//! | 9×9 puzzles, one a line, quickly | [`PuzzleLines`] |
//! | 16×16 grids | [`Grids16`] |
//! | Lines | [`Reader`] |
//!
//! Every reader stands on a [`Reader`], which takes any [`std::io::Read`] and deals with
//! encodings and line ends. A method that returns a [`Refusal`] never ends the process; the
//! `input!` types and [`OrRefuse`] do, with one line on standard error and status 2.

mod decode;
mod grid_line;
mod grid_rows;
mod grids;
mod grids16;
mod matrix;
mod puzzle_lines;
mod reader;
mod refusal;
mod source;
mod words;

pub use grids::{Grids, Puzzle, Sudoku};
pub use grids16::{Grids16, Symbols};
pub use matrix::{DenseRows, Size, SparseRows};
pub use puzzle_lines::{Batch, PuzzleLines};
pub use reader::Reader;
pub use refusal::{quote, warn, OrRefuse, Refusal};
pub use source::{Checked, Index, Source, Within};
