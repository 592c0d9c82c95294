//! Sudoku grids and their solvers.
//!
//! A *unit* is a row, a column or a box. Two cells are *peers* if they share a unit. A
//! *band* is a row of boxes and a *stack* is a column of boxes. A *given* is a digit that the
//! puzzle starts with, and a *candidate* is a digit that a blank cell could still take.

mod constraints;
pub mod generate;
mod grid;
mod masks;
pub mod nine;
pub mod read;
pub mod reduction;
pub mod regions;
pub mod sixteen;
pub mod target;

pub use grid::{Clash, Grid, Grid16, Grid9};
pub use masks::Masks;
