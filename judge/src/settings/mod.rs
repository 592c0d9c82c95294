//! How a problem is to be judged, as plain data.

mod edit;
mod file;
mod merge;
pub mod sites;
mod subtasks;
mod values;

pub use edit::record_import;
pub use file::*;
pub use merge::{Merged, Origin};
pub use subtasks::{Passing, Rule, Subtask};
pub use values::*;
