//! Bytes, lines, words and refusals. Nothing here knows a puzzle.

pub(crate) mod decode;
pub(crate) mod plain;
mod reader;
mod refusal;
pub(crate) mod source;
pub(crate) mod words;

pub use reader::Reader;
pub use refusal::{quote, warn, OrRefuse, Refusal};
pub use source::{Checked, Index, Source, Within};
