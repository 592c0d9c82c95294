//! Reading input as people save it, and refusing what is broken or ambiguous.
//!
//! A [`Source`] feeds numbers and words to `input!`, and a [`Reader`] gives the lines of any
//! stream. A method that returns a [`Refusal`] never ends the process; the `input!` types and
//! [`OrRefuse`] do, with one line on standard error and status 2.
//!
//! Nothing here knows a puzzle. Those formats are in `sudoku::read` and `cover::read`.

pub(crate) mod decode;
mod plain;
mod reader;
mod refusal;
mod source;
pub(crate) mod words;

pub use plain::read_plain;
pub use reader::Reader;
pub use refusal::{quote, warn, OrRefuse, Refusal};
pub use source::{Checked, Index, Source, Within};

/// Zero-width spaces and Ctrl-Z. The first is also what a byte-order mark decodes to.
pub(crate) const INVISIBLE: [char; 3] = ['\u{feff}', '\u{200b}', '\x1a'];
