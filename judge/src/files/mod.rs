//! Reading the user's files, and writing beside them without losing any.

pub mod destination;
pub mod inspect;
pub mod mirror;
mod place;
pub mod saved_text;
pub mod staging;
pub mod turn;
pub mod user_folders;

pub use place::Version;
