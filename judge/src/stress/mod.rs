//! Looking for an input on which a solution fails, and for who is really at fault.

mod cast;
mod cuts;
mod hunt;
mod rig;
mod shrink;

pub use cast::Cast;
pub use hunt::{Ending, Options, Saved, Tally, hunt};
pub use rig::{Culprit, Fault, Rig};
