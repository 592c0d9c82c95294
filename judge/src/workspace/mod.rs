//! Where solutions come from, and how they are built.

pub mod build;
mod cargo;
mod compile;
pub mod file_build;
mod freshness;
mod inputs;
mod languages;
mod lock;
mod lone;
mod manifest;
mod needs;
mod on_site;
mod options;
pub mod outside;
mod problem;
mod root;
pub mod rust_file;
mod solvers;
mod trimmed;
pub mod vendored;
mod view;

pub use cargo::target_flag;
pub use languages::Language;
pub use options::{BuildArgs, SiteMarks};
pub use problem::{Binary, Problem, Role, Solution, package_name};
pub use root::Workspace;
