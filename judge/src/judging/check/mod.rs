//! Deciding whether an output is right.

mod comparison;
mod cursor;
mod diff;
mod interpreter;
mod matching;
pub mod tool;
pub mod unanswered;
pub mod validator;

pub use matching::Comparison;
