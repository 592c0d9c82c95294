//! Deciding whether an output is right.

pub mod audit;
mod comparison;
mod credit;
mod cursor;
mod diff;
mod interpreter;
mod matching;
mod number;
mod protocols;
mod stock;
pub mod tool;
pub mod unanswered;
pub mod validator;

pub use comparison::Comparison;
pub use credit::Scale;
