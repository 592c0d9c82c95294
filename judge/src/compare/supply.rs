//! Generated inputs, with the reference's answers as far as it can give them.
//!
//! Here inputs may outgrow the reference, so once it breaks a limit it is asked no more. If it is
//! not trusted, its output is only one more voice beside the entries'.

use super::contender::Contender;
use super::record::Generated;
use crate::cases::Case;
use crate::plan::Draw;
use crate::process::Runner;
use crate::stress::{Harness, Programs, Standing};
use anyhow::Result;
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

/// A case, with its origin if it was generated.
pub struct Input {
    pub case: Case,
    pub draw: Option<Draw>,
    /// The name and the output of a reference that is neither trusted nor an entry.
    pub opinion: Option<(String, PathBuf)>,
    pub answered_by: Option<String>,
}

impl Input {
    pub fn stored(case: &Case) -> Self {
        Self {
            case: case.clone(),
            draw: None,
            opinion: None,
            answered_by: None,
        }
    }

    pub fn size(&self) -> Option<u64> {
        self.draw.map(|draw| draw.size)
    }
}

pub struct Supply<'a> {
    harness: Harness<'a>,
    /// Its folder holds the inputs and the answers.
    runner: Runner,
    /// Whether the reference is no entry, so that no table would show its faults.
    reference_is_apart: bool,
    next_seed: u64,
}

impl<'a> Supply<'a> {
    /// With `wants_answers` false, only a checker or an interactor can check the entries.
    pub fn new(
        programs: &'a Programs<'a>,
        contenders: &[Contender],
        first_seed: u64,
        wants_answers: bool,
    ) -> Result<Self> {
        let mut harness = Harness::new(programs)?;
        let is_reference = |name: &str| {
            programs
                .reference
                .as_ref()
                .is_some_and(|it| it.name == name)
        };
        let is_apart = !(contenders.iter()).any(|entry| is_reference(&entry.solution.source.name));
        // An entry has its voice already.
        (harness.reference)
            .take_if(|it| !wants_answers || (it.standing == Standing::Peer && !is_apart));
        Ok(Self {
            harness,
            runner: Runner::start()?,
            reference_is_apart: is_apart,
            next_seed: first_seed,
        })
    }

    /// A fresh input of this size. It is an error if a helper is at fault.
    pub fn draw(&mut self, size: u64) -> Result<Input> {
        let seed = self.next_seed;
        self.next_seed = seed.wrapping_add(1);
        let (draw, name) = (Draw { seed, size }, format!("size-{size}-seed-{seed}"));
        let file = self.runner.scratch(&format!("{name}.in"));
        self.harness.case = Case::new(name, file, None);
        self.harness.generate_valid(draw)?;
        let mut input = Input::stored(&self.harness.case);
        input.draw = Some(draw);
        if let Some((answer, reference)) = self.answer(draw)?.zip(self.harness.reference.as_ref()) {
            let name = reference.name.clone();
            match reference.standing {
                Standing::Peer => input.opinion = Some((name, answer)),
                _ => (input.case.answer, input.answered_by) = (Some(answer), Some(name)),
            }
        }
        Ok(input)
    }

    fn answer(&mut self, draw: Draw) -> Result<Option<PathBuf>> {
        let harness = &mut self.harness;
        if let Some(fault) = harness.answer()?.or(harness.check_reference(false)?) {
            let is_excused = fault.is_outgrown() || fault.finding.mark().points > 0.0;
            if self.reference_is_apart && !is_excused {
                return Err(harness.blame(draw, fault));
            }
            harness.reference = None;
            return Ok(None);
        }
        let kept = harness.case.input.with_extension("out");
        let keep = |answer: &PathBuf| fs::rename(answer, &kept).map(|()| kept.clone());
        Ok(harness.case.answer.as_ref().map(keep).transpose()?)
    }
}

pub fn describe(inputs: &[Input], seed: u64, cut_short: bool) -> Generated {
    let mut answers = BTreeMap::new();
    for name in inputs.iter().flat_map(|input| &input.answered_by) {
        *answers.entry(name.clone()).or_default() += 1;
    }
    Generated {
        seed,
        answers,
        cut_short,
    }
}
