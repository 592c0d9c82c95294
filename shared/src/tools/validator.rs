//! A validator: it exits with 0 if standard input is valid, and else with 1 and the cause.
//!
//! ```no_run
//! shared::tools::validator::run(|mut reader| {
//!     reader.within("n", 1..=100)?;
//!     reader.finish()
//! });
//! ```

use crate::input::{warn, Reader, Refusal};

const ABOUT: &str = "Exits with 0 if standard input is a valid case, and else with 1.";

/// Calls `validate` with standard input, and exits if it refuses.
pub fn run(validate: impl FnOnce(Reader) -> Result<(), Refusal>) {
    crate::command_line::no_flags(ABOUT);
    if let Err(refusal) = validate(Reader::stdin()) {
        warn(0, refusal);
        std::process::exit(1)
    }
}
