//! Test cases: finding, unpacking and storing them, and reading the packages that they come in.

mod archive;
mod case;
mod find;
mod links;
mod named;
pub mod package;
mod pairing;
pub mod store;
mod words;

pub use case::{Case, Index, Terms, natural_key, pick};
pub use find::{is_zip, list_files};
pub use named::Named;
pub use package::Package;
