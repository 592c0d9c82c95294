//! Exact cover: choose *options* so that every *item* is covered once.
//!
//! An option is a set of items. A *primary* item must be in exactly one chosen option. A
//! *secondary* item may be in at most one, or in several that all give it the same *colour*.
//! State a puzzle as a [`Model`], then ask a [`Solver`] for one solution, for their number,
//! or for each in turn.

mod links;
mod lists;
mod model;
mod ranking;
mod solver;
mod team;
mod walk;

pub use links::Branching;
pub use model::{Model, ModelError};
pub use solver::{OutOfBudget, Solver};
pub use team::{Progress, Team};
pub use walk::Effort;
