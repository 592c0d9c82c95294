//! How a problem is to be judged, as plain data.

mod edit;
mod file;
mod merge;
pub mod sites;
mod subtasks;
mod values;

pub use edit::add_to_file;
pub use file::*;
pub use merge::{Merger, OwnTools};
pub use subtasks::{Passing, Rule, Subtask};
pub use values::*;
