//! The files that a new workspace, problem, variant or tool starts with.

mod additions;
mod contests;
mod init;
mod lone;
mod names;
mod naming;
mod shipped;
pub mod upgrade;

pub use additions::{Added, Scaffold, Statement, add};
pub use init::init;
pub use lone::{Lone, Template};
pub use naming::name_for;
