//! Test cases: finding, unpacking and storing them.

mod archive;
mod case;
mod find;
pub mod store;

pub use case::{Case, natural_key, pick};
pub use find::find;
