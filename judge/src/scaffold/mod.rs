//! The files that a new workspace, problem, variant or tool starts with.

mod additions;
mod init;
pub mod names;

pub use additions::{Added, Scaffold, Statement, add};
pub use init::init;
