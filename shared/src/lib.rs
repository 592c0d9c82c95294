//! The library that solutions vendor.
//!
//! `judge bundle` copies the items that a solution uses into the file to submit, so a
//! solution pays only for what it calls. The algorithms use `std` alone and compile on
//! Rust 1.70, in editions 2021 and 2024.

#![warn(missing_docs)]

pub mod bits;
pub mod counters;
pub mod cover;
pub mod input;
pub mod output;
pub mod queens;
pub mod random;
pub mod repeated_cover;
pub mod sudoku;
pub mod tools;
