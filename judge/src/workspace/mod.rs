//! Where solutions come from, and how they are built.

pub mod build;
pub mod file_build;
mod languages;
mod manifest;
mod mentions;
pub mod outside;
mod problem;
mod root;
pub mod rust_file;
mod shortcut;
mod slim;
pub mod vendored;

pub use languages::Language;
pub use problem::{Binary, Problem, Role, Solution, package_name};
pub use root::Workspace;
