//! From a program and a case to a verdict.

mod batch;
pub mod check;
mod doubts;
pub mod failure;
mod named_files;
mod rules;
pub mod scoring;
mod trial;
mod verdict;

pub use batch::judge_until;
pub use doubts::Doubts;
pub use named_files::NamedFiles;
pub use rules::Rules;
pub use scoring::score;
pub use trial::output_file;
pub use verdict::{CaseResult, Finding, Mark, Status, Verdict};
