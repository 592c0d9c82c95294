//! Where solutions come from, and how they are built.

pub mod build;
mod problem;
mod root;

pub use problem::{Binary, Problem, Role, Solution};
pub use root::Workspace;
