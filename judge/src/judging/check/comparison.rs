//! Comparing an output with an answer file.

use super::diff;
use super::matching::{self, Comparison, Mismatch, Unit};
use super::number::Closeness;
use crate::files::saved_text;
use crate::judging::verdict::{Finding, Verdict};
use crate::settings::Mode;
use anyhow::{Context, Result, bail};
use std::fs::File;
use std::path::Path;

/// The tolerances that a wrong answer is tried with, from the tightest.
const USUAL_TOLERANCES: [f64; 5] = [1e-6, 1e-5, 1e-4, 1e-3, 1e-2];

impl Comparison {
    /// `tolerance` is for [`Mode::Floats`], and `kattis_flags` for [`Mode::Kattis`].
    pub fn new(mode: Mode, tolerance: f64, kattis_flags: &[String]) -> Result<Self> {
        let (unit, closeness) = match mode {
            Mode::Exact => (Unit::Bytes, None),
            Mode::Default => (Unit::Lines, None),
            Mode::Tokens => (Unit::Tokens, None),
            Mode::Floats => (Unit::Tokens, Some(Closeness::of_decimals(tolerance))),
            Mode::Kattis => return Self::of_kattis(kattis_flags),
        };
        Ok(Self {
            unit,
            ignore_case: false,
            closeness,
        })
    }

    /// Kattis's default validator, given these flags.
    fn of_kattis(flags: &[String]) -> Result<Self> {
        let (mut unit, mut ignore_case, mut closeness) = (Unit::Tokens, true, None);
        let mut flags = flags.iter();
        while let Some(flag) = flags.next() {
            match flag.as_str() {
                "case_sensitive" => ignore_case = false,
                "space_change_sensitive" => unit = Unit::SpacedTokens,
                "float_tolerance" | "float_absolute_tolerance" | "float_relative_tolerance" => {
                    let error = flags.next().and_then(|word| word.parse().ok());
                    let error = error.filter(|error| (0.0..f64::INFINITY).contains(error));
                    let error = error.with_context(|| format!("{flag} needs a number after it"))?;
                    let closeness = closeness.get_or_insert(Closeness::OF_EQUAL_NUMBERS);
                    if !flag.contains("relative") {
                        closeness.absolute = error;
                    }
                    if !flag.contains("absolute") {
                        closeness.relative = error;
                    }
                }
                _ => bail!("Kattis's default validator has no flag {flag:?}"),
            }
        }
        Ok(Self {
            unit,
            ignore_case,
            closeness,
        })
    }

    /// Compares two files in constant memory. `spare` is a path that it may write to.
    pub fn check(&self, output: &Path, answer: &Path, spare: &Path) -> Result<Finding> {
        let check = || -> std::io::Result<Finding> {
            let mut answer = answer;
            let mut mismatch = self.first_mismatch(output, answer)?;
            // Trying the answer as it stands first is faster, and tidying can then never
            // turn a right output into a wrong one.
            if mismatch.is_some() && self.unit != Unit::Bytes && saved_text::may_be_untidy(answer)?
            {
                saved_text::tidy_copy(answer, spare)?;
                answer = spare;
                mismatch = self.first_mismatch(output, answer)?;
            }
            match mismatch {
                Some(mismatch) => Ok(diff::describe(output, answer, mismatch)?
                    .with_detail(self.remedy(output, answer).unwrap_or_default())),
                None => Ok(Finding::new(Verdict::Accepted, "")),
            }
        };
        check().with_context(|| format!("cannot compare the output with {answer:?}"))
    }

    /// Names the least change of settings that would have passed a wrong output.
    fn remedy(&self, output: &Path, answer: &Path) -> Option<String> {
        let passes = |other: Self| {
            other != *self && matches!(other.first_mismatch(output, answer), Ok(None))
        };
        let unit = if self.unit == Unit::Bytes {
            Unit::Lines
        } else {
            self.unit
        };
        let tokens = Self {
            unit: Unit::Tokens,
            ..*self
        };
        let within = |tolerance: f64| Self {
            closeness: Some(Closeness::of_decimals(tolerance)),
            ..tokens
        };
        let [.., loosest] = USUAL_TOLERANCES;
        let (what, flag, key) = if !passes(Self {
            ignore_case: true,
            ..within(loosest)
        }) {
            // Most wrong answers end here, after one more look at their first difference.
            return None;
        } else if passes(Self { unit, ..*self }) {
            (
                "the ends of lines",
                "--compare default".into(),
                "compare = \"default\"".into(),
            )
        } else if passes(tokens) {
            (
                "white space",
                "--compare tokens".into(),
                "compare = \"tokens\"".into(),
            )
        } else if unit == self.unit
            && passes(Self {
                ignore_case: true,
                ..*self
            })
        {
            (
                "letter case",
                "--ignore-case".into(),
                "ignore_case = true".into(),
            )
        } else {
            let tolerance = USUAL_TOLERANCES
                .into_iter()
                .find(|&error| passes(within(error)))?;
            (
                "rounding",
                format!("--tolerance {tolerance:e}"),
                format!("tolerance = {tolerance:e}"),
            )
        };
        Some(format!(
            "They differ only in {what}. If the problem allows that, use {flag}, or {key} in problem.toml."
        ))
    }

    fn first_mismatch(&self, output: &Path, answer: &Path) -> std::io::Result<Option<Mismatch>> {
        matching::first_mismatch(self, File::open(output)?, File::open(answer)?)
    }
}
