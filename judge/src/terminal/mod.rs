//! What any step may need of a terminal: text that is safe to show, and signs of life.

pub mod printable;
pub mod progress;
