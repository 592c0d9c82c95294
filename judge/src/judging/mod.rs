//! From a program and a case to a verdict.

mod batch;
pub mod check;
pub mod failure;
mod trial;
mod verdict;

pub use batch::judge_all;
pub use trial::{Rules, output_file};
pub use verdict::{CaseResult, Finding, Status, Verdict, score};
