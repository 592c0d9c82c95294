//! Running programs under limits, and measuring them.
//!
//! The judge starts no solution itself. A [`Runner`] starts a *supervisor*, a fresh copy of
//! the judge's binary that does nothing else, for two reasons:
//!
//! - A child's peak memory, as `wait4` reports it, starts from its parent's. The supervisor
//!   stays small, whatever the judge has held.
//! - However the judge ends, the supervisor notices and ends the solution's processes.

mod capture;
mod child;
pub mod cleanup;
mod converse;
pub mod disk;
mod events;
mod interact;
mod measures;
mod program;
mod request;
mod runner;
pub mod signals;
pub mod supervisor;
#[allow(unsafe_code)]
mod sys;

pub use converse::converse;
pub use measures::{End, Limits, MIB, Outcome, Stop, mebibytes, milliseconds};
pub use program::{OFF_VARIABLE, Program, fill};
pub use runner::Runner;
pub use sys::{largest_stack_bytes, user_id};
