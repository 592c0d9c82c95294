//! What Cargo and rustc say in JSON, as far as the judge needs it.
//!
//! The crate `cargo_metadata` reads every field, which makes the judge's build a tenth longer.

mod messages;
mod metadata;

pub use messages::{Artifact, BuildScript, Diagnostic, Message, Span};
pub use metadata::{Dependency, Metadata, Package, Target};
