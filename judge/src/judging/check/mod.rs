//! Deciding whether an output is right.

mod comparison;
mod cursor;
mod diff;
pub mod interpreter;
mod matching;
pub mod tool;
pub mod unanswered;

pub use matching::Comparison;
