//! Making a failing input smaller, while it stays valid and fails in the same way.

use super::cuts;
use super::rig::{Culprit, Fault, Rig};
use crate::judging::{Finding, Verdict};
use crate::plan::{Draw, Sizes};
use anyhow::Result;
use std::fs;
use std::time::{Duration, Instant};

/// How many seeds are tried at each smaller size.
const SEEDS: u64 = 60;
/// Cutting takes many times an input's size in memory, and too long to be of use.
const LARGEST_TO_CUT: usize = 4 << 20;

/// An input on which the solution fails.
pub struct Counterexample {
    pub input: Vec<u8>,
    /// The reference's output.
    pub answer: Option<Vec<u8>>,
    pub finding: Finding,
    /// What the generator made it from, before any cut.
    draw: Draw,
}

impl Counterexample {
    /// Takes the input that `rig` has just judged.
    pub fn take(rig: &Rig, draw: Draw, finding: Finding) -> Result<Self> {
        Ok(Self {
            input: fs::read(&rig.case.input)?,
            answer: rig.case.answer.as_ref().map(fs::read).transpose()?,
            finding,
            draw,
        })
    }

    /// Shrinks it for about `time` at most, and returns whether the search ran to its end.
    pub fn shrink(&mut self, rig: &mut Rig, sizes: Sizes, time: Duration) -> Result<bool> {
        let start = Instant::now();
        if rig.cast.validator.is_none() {
            return self.redraw(rig, sizes, start + time);
        }
        self.redraw(rig, sizes, start + time / 3)?;
        self.cut(rig, start + time)
    }

    /// Asks the generator for smaller inputs. Each seed is tried at all sizes before the next
    /// is at any, so that a search that runs out of time has still covered the range.
    fn redraw(&mut self, rig: &mut Rig, sizes: Sizes, deadline: Instant) -> Result<bool> {
        let first_seed = self.draw.seed;
        for seed in (0..SEEDS).map(|step| first_seed.wrapping_add(step)) {
            let mut size = sizes.least;
            while size <= self.draw.size {
                if Instant::now() >= deadline {
                    return Ok(false);
                }
                let draw = Draw { seed, size };
                if rig.generate(draw)?.is_none()
                    && rig.case.input.metadata()?.len() < self.input.len() as u64
                {
                    self.adopt_if_alike(rig, draw)?;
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

    fn cut(&mut self, rig: &mut Rig, deadline: Instant) -> Result<bool> {
        let text = match String::from_utf8(self.input.clone()) {
            Ok(text) if text.len() <= LARGEST_TO_CUT => text,
            _ => return Ok(true),
        };
        // An error of `None` means that the time is up.
        let ended = cuts::minimise(
            &text,
            &mut |candidate: &str| -> Result<bool, Option<anyhow::Error>> {
                if Instant::now() >= deadline {
                    return Err(None);
                }
                rig.set_input(candidate.as_bytes())?;
                Ok(rig.validate()?.is_none() && self.adopt_if_alike(rig, self.draw)?)
            },
        );
        match ended {
            Ok(()) => Ok(true),
            Err(None) => Ok(false),
            Err(Some(error)) => Err(error),
        }
    }

    fn adopt_if_alike(&mut self, rig: &mut Rig, draw: Draw) -> Result<bool> {
        match rig.judge(false)? {
            Err(Fault {
                culprit: Culprit::Solution,
                finding,
            }) if manner(&finding) == manner(&self.finding) => {
                *self = Self::take(rig, draw, finding)?;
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
