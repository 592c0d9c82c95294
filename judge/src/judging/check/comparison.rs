//! Comparing an output with an answer file.

use super::diff;
use super::matching::{self, Comparison, Mismatch};
use crate::files::saved_text;
use crate::judging::verdict::{Finding, Verdict};
use crate::settings::Mode;
use anyhow::{Context, Result};
use std::fs::File;
use std::path::Path;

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
