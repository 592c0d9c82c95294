//! Judging solutions on their cases, once or on every save, or on a pasted input.

mod checked;
mod declared;
mod outputs;
pub mod pasted;
mod session;
mod watch;

pub use session::{Options, once, watched};
