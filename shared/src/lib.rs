//! The library that solutions vendor.
//!
//! `judge bundle` copies the items that a solution uses into the file to submit, so a
//! solution pays only for what it calls. The algorithms use `std` alone and compile on
//! Rust 1.70, in editions 2021 and 2024.

#![warn(missing_docs)]
// Some of the reading serves only the solvers' formats.
#![cfg_attr(not(feature = "solvers"), allow(unused))]

pub mod bits;
pub mod command_line;
pub mod counters;
#[cfg(feature = "solvers")]
pub mod cover;
pub mod output;
#[cfg(feature = "solvers")]
pub mod queens;
pub mod random;
#[cfg(feature = "solvers")]
pub mod repeated_cover;
mod stray;
#[cfg(feature = "solvers")]
pub mod sudoku;
#[path = "input/mod.rs"]
mod text;
pub mod tools;
#[cfg(feature = "solvers")]
mod vector;

/// Reading input as people save it, and refusing what is broken or ambiguous.
///
/// A [`Source`](input::Source) feeds numbers and words to `input!`, and a
/// [`Reader`](input::Reader) gives the lines of any stream. A method that returns a
/// [`Refusal`](input::Refusal) never ends the process; the `input!` types and
/// [`OrRefuse`](input::OrRefuse) do, with one line on standard error and status 2.
///
/// Each puzzle's formats lie beside its model, in [`sudoku::read`] and [`cover::read`].
pub mod input {
    // The formats import `text`, and only this joins them to it, so no import runs in a circle.
    #[cfg(feature = "solvers")]
    #[doc(no_inline)]
    pub use crate::cover::read::{DenseRows, Size, SparseRows};
    #[cfg(feature = "solvers")]
    #[doc(no_inline)]
    pub use crate::sudoku::read::{Batch, Grids, Grids16, Puzzle, PuzzleLines, Sudoku, Symbols};
    pub use crate::text::{quote, warn, Checked, Index, OrRefuse, Reader, Refusal, Source, Within};
}
