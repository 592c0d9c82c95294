//! From names and flags to plain data: programs, rules and cases.
//!
//! A command says what it wants in a [`Draft`], and gets a [`Plan`]. From there on a program is
//! a program, wherever it came from.

mod assembly;
mod cases;
mod cast;
pub mod choose;
mod draft;
mod generator;
mod home;
mod include;
mod limits;
mod overview;
pub mod pruning;
mod rules;
mod site;
mod source;
mod statement;
mod tools;

pub use assembly::{Entry, Plan, build_all};
pub use cases::CaseArgs;
pub use cast::{CastArgs, HelperArgs};
pub use draft::Draft;
pub use generator::{Draw, Generator, Sizes, random_seed};
pub use home::Home;
pub use overview::Overview;
pub use rules::RuleArgs;
pub use source::Source;
pub use statement::{left_unscored, with_own_tools};
