//! Making a failing input smaller, while it stays valid and fails in the same way.

use super::harness::{Culprit, Fault, Harness, Texts};
use super::{cuts, shape};
use crate::judging::{Finding, Verdict};
use crate::plan::{Draw, Sizes};
use anyhow::Result;
use std::time::{Duration, Instant};

/// How many seeds are tried at each smaller size.
const SEEDS: u64 = 60;

/// An input on which the solution fails.
pub struct Counterexample {
    /// The answer is the reference's output.
    pub texts: Texts,
    pub finding: Finding,
    /// What the generator made it from, before any cut.
    pub draw: Draw,
}

impl Counterexample {
    /// Takes the input that `harness` has just judged.
    pub fn take(harness: &Harness, draw: Draw, finding: Finding) -> Result<Self> {
        Ok(Self {
            texts: Texts::of(&harness.case)?,
            finding,
            draw,
        })
    }

    /// Shrinks it for about `time` at most, and returns whether the search ran to its end. The
    /// harness is left with the result as its case.
    pub fn shrink(&mut self, harness: &mut Harness, sizes: Sizes, time: Duration) -> Result<bool> {
        let start = Instant::now();
        let is_smallest = if harness.programs.validator.is_none() {
            self.redraw(harness, sizes, start + time)?
        } else {
            self.redraw(harness, sizes, start + time / 3)?;
            // A small input that was hard for the reference says little of the cuts of another.
            harness.reach = u64::MAX;
            self.cut(harness, start + time)?
        };
        harness.restore(&self.texts)?;
        Ok(is_smallest)
    }

    /// Asks the generator for smaller inputs. Each seed is tried at all sizes before the next
    /// is at any, so that a search that runs out of time has still covered the range.
    fn redraw(&mut self, harness: &mut Harness, sizes: Sizes, deadline: Instant) -> Result<bool> {
        if harness.programs.generator.is_none() {
            return Ok(true);
        }
        let first_seed = self.draw.seed;
        for seed in (0..SEEDS).map(|step| first_seed.wrapping_add(step)) {
            let mut size = sizes.least;
            while size <= self.draw.size {
                if Instant::now() >= deadline {
                    return Ok(false);
                }
                let draw = Draw { seed, size };
                if harness.generate(draw)?.is_none()
                    && harness.case.input.metadata()?.len() < self.texts.input.len() as u64
                {
                    self.adopt_if_alike(harness, draw)?;
                }
                // The steps grow, and close in again on the size that is known to fail.
                size += size
                    .min(self.draw.size.saturating_sub(size))
                    .div_ceil(2)
                    .max(1);
            }
        }
        Ok(true)
    }

    fn cut(&mut self, harness: &mut Harness, deadline: Instant) -> Result<bool> {
        let Some(text) = shape::as_text(&self.texts.input).map(str::to_owned) else {
            return Ok(true);
        };
        // An error of `None` means that the time is up.
        let ended = cuts::minimise(
            &text,
            &mut |candidate: &str| -> Result<bool, Option<anyhow::Error>> {
                if Instant::now() >= deadline {
                    return Err(None);
                }
                harness.set_input(candidate.as_bytes())?;
                Ok(harness.validate()?.is_none() && self.adopt_if_alike(harness, self.draw)?)
            },
        );
        match ended {
            Ok(()) => Ok(true),
            Err(None) => Ok(false),
            Err(Some(error)) => Err(error),
        }
    }

    fn adopt_if_alike(&mut self, harness: &mut Harness, draw: Draw) -> Result<bool> {
        match harness.judge(false)? {
            Err(Fault {
                culprit: Culprit::Solution,
                finding,
            }) if manner(&finding) == manner(&self.finding) => {
                *self = Self::take(harness, draw, finding)?;
                Ok(true)
            }
            _ => Ok(false),
        }
    }
}

/// The verdict, and for a crash its signal, its exit status or the place of its panic. A
/// panic's message is left out, since it often holds values from the input.
fn manner(finding: &Finding) -> (Verdict, &str) {
    match finding.verdict {
        Verdict::RuntimeError => (
            finding.verdict,
            finding.message.split(": ").next().unwrap_or(""),
        ),
        verdict => (verdict, ""),
    }
}
