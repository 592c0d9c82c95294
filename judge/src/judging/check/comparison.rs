//! Comparing an output with an answer file.

use super::diff;
use super::matching::{self, Matching, Mismatch, Unit};
use super::number::Closeness;
use super::stock::{self, Difference};
use crate::files::saved_text;
use crate::judging::verdict::{Finding, Verdict};
use crate::settings::{DEFAULT_TOLERANCE, Mode, Settings};
use anyhow::{Context, Result, bail, ensure};
use std::fs::File;
use std::io;
use std::path::Path;

/// The tolerances that a wrong answer is tried with, from the tightest.
const USUAL_TOLERANCES: [f64; 5] = [1e-6, 1e-5, 1e-4, 1e-3, 1e-2];

#[derive(Clone, Debug)]
pub struct Comparison {
    mode: Mode,
    tolerance: f64,
    ignore_case: bool,
    /// Those of Kattis's default validator, for the modes that take them.
    flags: Vec<String>,
}

impl Comparison {
    pub fn new(settings: &Settings) -> Result<Self> {
        // A tolerance alone means floats.
        let mode = settings
            .compare
            .or(settings.tolerance.map(|_| Mode::Floats))
            .unwrap_or_default();
        let ignore_case = settings.ignore_case == Some(true);
        ensure!(
            settings.tolerance.is_none() || mode == Mode::Floats,
            "a tolerance applies only to the comparison `floats`"
        );
        ensure!(
            !ignore_case || mode != Mode::Exact,
            "the comparison `exact` cannot ignore letter case"
        );
        Ok(Self {
            mode,
            tolerance: settings.tolerance.unwrap_or(DEFAULT_TOLERANCE).0,
            ignore_case,
            flags: settings.checker_args.clone().unwrap_or_default(),
        })
    }

    /// `flags` are the case's own, if it has any. `spare` is a path that it may write to.
    pub fn check(
        &self,
        [output, answer, spare]: [&Path; 3],
        flags: Option<&[String]>,
    ) -> Result<Finding> {
        let matching = self.matching(flags.unwrap_or(&self.flags))?;
        let compare = |answer: &Path| match stock::Rule::of(self.mode, &matching) {
            Some(rule) => rule.compare(output, answer, self.ignore_case),
            None => Ok(matching.first_mismatch(output, answer)?.map(Difference::At)),
        };
        let check = || -> io::Result<Finding> {
            let mut answer = answer;
            let mut difference = compare(answer)?;
            // Trying the answer as it stands first is faster, and tidying can then never
            // turn a right output into a wrong one.
            if difference.is_some()
                && self.mode != Mode::Exact
                && saved_text::may_be_untidy(answer)?
            {
                saved_text::tidy_copy(answer, spare)?;
                answer = spare;
                difference = compare(answer)?;
            }
            Ok(match difference {
                Some(Difference::At(mismatch)) => diff::describe(output, answer, mismatch)?
                    .with_detail(matching.remedy(output, answer).unwrap_or_default()),
                Some(Difference::BadAnswer(cause)) => Finding::judge_error(&cause),
                None => Finding::new(Verdict::Accepted, ""),
            })
        };
        check().with_context(|| format!("cannot compare the output with {answer:?}"))
    }

    /// For another judge's comparison, the nearest that is stricter, which tells a near miss.
    fn matching(&self, flags: &[String]) -> Result<Matching> {
        let (unit, closeness) = match self.mode {
            Mode::Default => (Unit::Lines, None),
            Mode::Tokens => (Unit::Tokens, None),
            Mode::Floats => (Unit::Tokens, Some(Closeness::of_decimals(self.tolerance))),
            Mode::FloatLines => (Unit::Bytes, Matching::of_kattis(flags)?.closeness),
            Mode::Kattis => {
                let mut matching = Matching::of_kattis(flags)?;
                matching.ignore_case |= self.ignore_case;
                return Ok(matching);
            }
            Mode::Exact | Mode::Lines | Mode::Fcmp => (Unit::Bytes, None),
            _ => (Unit::Lines, None),
        };
        Ok(Matching {
            unit,
            ignore_case: self.ignore_case,
            closeness,
        })
    }
}

impl Matching {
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

    fn first_mismatch(&self, output: &Path, answer: &Path) -> io::Result<Option<Mismatch>> {
        matching::first_mismatch(self, File::open(output)?, File::open(answer)?)
    }
}
