//! Deciding whether an output is right.

mod cursor;
mod diff;
pub mod interpreter;
mod matching;
pub mod tool;
pub mod unanswered;

use crate::saved_text;
use crate::verdict::{Finding, Verdict};
use anyhow::{Context, Result};
use matching::Mismatch;
use std::fs::File;
use std::path::Path;

/// The tolerance of [`Mode::Floats`] where none is given.
pub const DEFAULT_TOLERANCE: f64 = 1e-6;

/// The ways to compare an output with an answer file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// The whole text, apart from carriage returns, spaces at line ends and blank lines at the end
    #[default]
    Default,
    /// Byte for byte
    Exact,
    /// The words between any white space
    Tokens,
    /// As tokens, with a tolerance where the answer has a decimal number
    Floats,
}

#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    pub mode: Mode,
    /// Absolute, or relative where the answer is larger than 1.
    pub tolerance: f64,
}

impl Comparison {
    /// Compares two files in constant memory. `spare` is a path that it may write to.
    pub fn check(&self, output: &Path, answer: &Path, spare: &Path) -> Result<Finding> {
        let check = || -> std::io::Result<Finding> {
            let mut answer = answer;
            let mut mismatch = self.first_mismatch(output, answer)?;
            // Trying the answer as it stands first is faster, and tidying can then never
            // turn a right output into a wrong one.
            if mismatch.is_some() && self.mode != Mode::Exact && saved_text::may_be_untidy(answer)?
            {
                saved_text::tidy_copy(answer, spare)?;
                answer = spare;
                mismatch = self.first_mismatch(output, answer)?;
            }
            match mismatch {
                Some(mismatch) => diff::describe(output, answer, mismatch),
                None => Ok(Finding::new(Verdict::Accepted, "")),
            }
        };
        check().with_context(|| format!("cannot compare the output with {answer:?}"))
    }

    fn first_mismatch(&self, output: &Path, answer: &Path) -> std::io::Result<Option<Mismatch>> {
        matching::first_mismatch(self, File::open(output)?, File::open(answer)?)
    }
}
