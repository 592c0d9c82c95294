//! How a problem is to be judged, as plain data.

mod file;
mod values;

pub use file::*;
pub use values::*;
