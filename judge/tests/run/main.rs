//! `judge run` and `judge list`: a fixture for each verdict and each way to reach it.

mod blame;
mod cargo;
mod cases;
mod checking;
mod explaining;
mod files;
mod interactive;
mod languages;
mod limits;
mod stale;
#[path = "../support/mod.rs"]
mod support;
mod workspace;
