//! `judge run` and `judge list`: a fixture for each verdict and each way to reach it.

mod cases;
mod checking;
mod explaining;
mod interactive;
mod limits;
#[path = "../support/mod.rs"]
mod support;
mod workspace;
