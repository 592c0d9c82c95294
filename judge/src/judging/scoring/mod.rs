//! From the marks of a run's cases to its score, by the problem's rules.

mod groups;
mod total;

pub use groups::{FULL_SCORE, Scoring};
pub use total::{SubtaskTotal, Total, score};
