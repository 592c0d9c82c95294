//! All printing. Each file takes the plain data of one command.

pub mod additions;
pub mod bundle;
pub mod comparison;
pub mod declared;
pub mod generate;
pub mod import;
pub mod list;
pub mod pasted;
pub mod run;
mod score;
pub mod stress;
mod style;
mod surroundings;

pub use style::{Format, print_error, print_panic, print_text, print_warning};
