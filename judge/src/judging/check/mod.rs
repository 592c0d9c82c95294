//! Deciding whether an output is right.

mod comparison;
mod credit;
mod cursor;
mod diff;
mod interpreter;
mod matching;
mod number;
mod protocols;
pub mod tool;
pub mod unanswered;
pub mod validator;

pub use credit::Scale;
pub use matching::Comparison;
