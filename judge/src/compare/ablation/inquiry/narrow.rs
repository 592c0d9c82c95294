//! Telling which of several rules is the wrong one, on an input that shows it plainly.
//!
//! An unsound rule often needs a sound one to go wrong on one input, since the search otherwise
//! finds a second way to what was cut off. On a rarer input it needs none.

use super::Inquiry;
use crate::compare::ablation::Set;
use crate::judging::{Finding, Verdict};
use crate::plan::Draw;
use crate::stress::{self, Texts};
use anyhow::Result;
use std::time::Instant;

const MOST_ROUNDS: u64 = 10_000;
/// Fewer, since the rule to blame is known by then.
const MOST_ROUNDS_TO_EXPOSE: u64 = 500;
/// The size falls at each time-out, and rises again after so many rounds with none.
const CALM: u64 = 50;

impl Inquiry<'_> {
    /// Looks for an input on which `culprits` less one are wrong too. Returns those, and makes
    /// that input the current one.
    pub(super) fn narrow(&mut self, culprits: Set, deadline: Instant) -> Result<Option<Set>> {
        let members = self.ablation.members(culprits);
        let subsets = Vec::from_iter(members.map(|it| culprits ^ 1 << it));
        self.hunt(culprits, &subsets, MOST_ROUNDS, deadline)
    }

    /// Other rules may hide the mistake of the `culprits` on the current input, and `judge run`
    /// has them on. So this looks for an input on which they do not, starting from `draw`.
    pub(super) fn expose(&mut self, culprits: Set, draw: Draw) -> Result<Option<Finding>> {
        let (all, before) = (self.ablation.sets[0], Texts::of(&self.harness.case)?);
        let (sound, deadline) = (all & !culprits, Instant::now() + self.time_left() / 4);
        self.draw = draw;
        if self
            .hunt(culprits, &[sound, all], MOST_ROUNDS_TO_EXPOSE, deadline)?
            .is_some()
        {
            let pair = [self.program(all), self.ablation.unpruned()];
            self.shrink(pair, [1, self.draw.size], self.time_left() / 2)?;
            if self.run(sound).verdict == Verdict::Accepted
                && let Some(finding) = self.failure(all)
            {
                return Ok(Some(finding));
            }
        }
        self.harness.restore(&before)?;
        Ok(None)
    }

    /// Looks for an input on which one of `subsets` is wrong, among generated ones and mutants of
    /// the current one. Returns that set, and makes that input the current one.
    fn hunt(
        &mut self,
        culprits: Set,
        subsets: &[Set],
        rounds: u64,
        deadline: Instant,
    ) -> Result<Option<Set>> {
        let (before, programs) = (Texts::of(&self.harness.case)?, self.harness.programs);
        let mut parent = String::from_utf8(before.input.clone()).ok();
        parent.take_if(|_| programs.validator.is_none());
        let (mut most, mut rng) = (self.draw.size, fastrand::Rng::with_seed(self.draw.seed));
        for round in (0..rounds).take_while(|_| Instant::now() < deadline) {
            self.hurry(true);
            let may_mutate = round % 2 == 0 || programs.generator.is_none();
            let parent = parent.as_mut().filter(|_| may_mutate);
            let mutant = parent.as_ref().map(|text| stress::mutant(text, &mut rng));
            let fresh = Draw {
                seed: self.draw.seed.wrapping_add(round),
                size: rng.u64((2 * most).div_ceil(3)..=most),
            };
            let fault = match &mutant {
                Some(mutant) => {
                    self.harness.set_input(mutant.as_bytes())?;
                    self.harness.validate()?
                }
                None if programs.generator.is_some() => self.harness.generate(fresh)?,
                None => break,
            };
            match fault.map_or_else(|| self.compare(subsets), |_| Ok(Verdict::Unchecked))? {
                Verdict::TimeLimit if mutant.is_none() => most = (fresh.size * 4 / 5).max(1),
                verdict if verdict.may_be_a_bug() => {
                    let is_settled =
                        self.harness.validate()?.is_none() && self.find_answer(culprits)?;
                    let mut subsets = subsets.iter().copied().filter(|_| is_settled);
                    if let Some(subset) = subsets.find(|&set| self.failure(set).is_some()) {
                        self.draw = if mutant.is_some() { self.draw } else { fresh };
                        return Ok(Some(subset));
                    }
                }
                // The walk keeps to inputs on which all of them together are wrong.
                Verdict::Accepted if mutant.is_some() && self.failure(culprits).is_some() => {
                    parent
                        .into_iter()
                        .zip(mutant)
                        .for_each(|(old, new)| *old = new);
                }
                _ if round % CALM == CALM - 1 => most = (most + 1).min(self.draw.size),
                _ => {}
            }
        }
        self.hurry(false);
        self.harness.restore(&before)?;
        Ok(None)
    }

    /// The first verdict other than `AC` that the searches with `sets` get, with the first one's
    /// output for the answer. That is quicker than to ask the search with no rules.
    fn compare(&mut self, sets: &[Set]) -> Result<Verdict> {
        let rivals = &sets[usize::from(!self.is_interactive())..];
        if !self.is_interactive() && !self.ask(self.program(sets[0]))? {
            return Ok(Verdict::TimeLimit);
        }
        let mut verdicts = rivals.iter().map(|&set| self.run(set).verdict);
        Ok((verdicts.find(|&it| it != Verdict::Accepted)).unwrap_or(Verdict::Accepted))
    }
}
