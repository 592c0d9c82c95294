//! The library that solutions vendor.
//!
//! `judge bundle` copies the items that a solution uses into the file to submit, so a
//! solution pays only for what it calls. The algorithms use `std` alone and compile on
//! Rust 1.70, in editions 2021 and 2024.
//!
//! Without the feature `solvers`, the parts of `input` that only their formats need go unused.

#![warn(missing_docs)]
#![cfg_attr(not(feature = "solvers"), allow(unused))]

pub mod bits;
pub mod command_line;
pub mod counters;
#[cfg(feature = "solvers")]
pub mod cover;
pub mod dlx;
pub mod input;
mod invalid_utf8;
pub mod output;
#[cfg(feature = "solvers")]
pub mod queens;
pub mod random;
#[cfg(feature = "solvers")]
pub mod repeated_cover;
#[doc(hidden)]
pub mod rule;
#[cfg(feature = "solvers")]
pub mod sudoku;
pub mod tools;
#[cfg(feature = "solvers")]
mod vector;
