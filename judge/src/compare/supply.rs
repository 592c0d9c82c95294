//! Generated inputs, each with an answer to check the entries by.
//!
//! The reference gives the answers, as in a stress test. Here inputs may outgrow it, so once it
//! breaks a limit the entries take its place, in their order.

use super::contender::Contender;
use super::record::{Cell, Generated};
use crate::cases::Case;
use crate::judging::Verdict;
use crate::plan::Draw;
use crate::process::{Program, Runner};
use crate::stress::{Cast, Culprit, Fault, Rig};
use crate::workspace::Role;
use anyhow::{Error, Result, anyhow};
use std::collections::{BTreeMap, VecDeque};

/// A case, with its origin if it was generated.
pub struct Input {
    pub case: Case,
    pub draw: Option<Draw>,
    answered_by: Option<Answerer>,
}

impl Input {
    pub fn stored(case: &Case) -> Self {
        Self {
            case: case.clone(),
            draw: None,
            answered_by: None,
        }
    }

    pub fn size(&self) -> Option<u64> {
        self.draw.map(|draw| draw.size)
    }
}

#[derive(Clone)]
struct Answerer {
    name: String,
    /// Its place among the contenders, if it only stands in for a reference.
    stand_in: Option<usize>,
    program: Program,
}

pub struct Supply<'a> {
    rig: Rig<'a>,
    /// Its folder holds the inputs and the answers.
    runner: Runner,
    /// Those that have not failed yet, from the most trusted.
    answerers: VecDeque<Answerer>,
    /// Whether the reference is no entry, so that no table would show its faults.
    reference_is_apart: bool,
    next_seed: u64,
}

impl<'a> Supply<'a> {
    /// With `wants_answers` false, only a checker or an interactor can check the entries.
    pub fn new(
        cast: &'a Cast<'a>,
        contenders: &[Contender],
        first_seed: u64,
        wants_answers: bool,
    ) -> Result<Self> {
        let source = cast.plan.draft.helpers.get(&Role::Reference);
        let reference = source.zip(cast.reference.clone());
        let reference = reference.map(|(source, program)| Answerer {
            name: source.name.clone(),
            stand_in: None,
            program,
        });
        let is_reference = |entry: &Contender| source.is_some_and(|it| it.name == entry.name);
        let others = contenders.iter().enumerate();
        let others = others.filter(|(_, entry)| !is_reference(entry));
        let stand_ins = others.filter_map(|(who, entry)| {
            Some(Answerer {
                name: entry.name.clone(),
                stand_in: Some(who),
                program: entry.program.clone().ok()?,
            })
        });
        let answerers = reference.into_iter().chain(stand_ins);
        Ok(Self {
            rig: Rig::new(cast)?,
            runner: Runner::start()?,
            answerers: answerers.filter(|_| wants_answers).collect(),
            reference_is_apart: !contenders.iter().any(is_reference),
            next_seed: first_seed,
        })
    }

    /// A fresh input of this size. It is an error if a helper is at fault.
    pub fn draw(&mut self, size: u64) -> Result<Input> {
        let seed = self.next_seed;
        self.next_seed = seed.wrapping_add(1);
        let (draw, name) = (Draw { seed, size }, format!("size-{size}-seed-{seed}"));
        let input = self.runner.scratch(&format!("{name}.in"));
        self.rig.case = Case::new(name, input, None);
        if let Some(fault) = self.rig.generate(draw)? {
            return Err(self.blame(draw, fault));
        }
        if let Some(fault) = self.rig.validate()? {
            return Err(self.blame(draw, fault));
        }
        Ok(Input {
            answered_by: self.answer(draw)?,
            case: self.rig.case.clone(),
            draw: Some(draw),
        })
    }

    /// Gives the current case the answer of the first program that can give one.
    fn answer(&mut self, draw: Draw) -> Result<Option<Answerer>> {
        while let Some(answerer) = self.answerers.front().cloned() {
            let Some(fault) = self.ask(&answerer.program)? else {
                return Ok(Some(answerer));
            };
            let verdict = fault.finding.verdict;
            let is_outgrown = matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
                || fault.finding.mark().points > 0.0;
            if answerer.stand_in.is_none() && self.reference_is_apart && !is_outgrown {
                return Err(self.blame(draw, fault));
            }
            self.answerers.pop_front();
            self.rig.case.answer = None;
        }
        Ok(None)
    }

    fn ask(&mut self, program: &Program) -> Result<Option<Fault>> {
        let (rules, input) = (&self.rig.cast.rules, &self.rig.case.input);
        let answer = input.with_extension("out");
        let files = [input.as_path(), &answer];
        let (_, failure) = (rules.files).run(&mut self.runner, program, &rules.limits, files)?;
        if let Some(finding) = failure {
            let culprit = Culprit::Helper(Role::Reference);
            return Ok(Some(Fault { culprit, finding }));
        }
        self.rig.case.answer = Some(answer);
        self.rig.check_reference(false)
    }

    fn blame(&self, draw: Draw, Fault { culprit, finding }: Fault) -> Error {
        let cast = self.rig.cast;
        let who = match culprit {
            Culprit::Helper(role) => {
                format!(
                    "the {} ({})",
                    role.name(),
                    cast.plan.draft.helpers[&role].name
                )
            }
            _ => "the judging".to_owned(),
        };
        anyhow!(
            "{who} is at fault: {} {finding}\nTo make that input again: {}",
            finding.verdict,
            cast.generator.command(draw)
        )
    }
}

/// An entry that gave an answer always agrees with it, so it is accepted only if another is too.
pub fn discount_own_answers(inputs: &[Input], cells: &mut [Vec<Cell>]) {
    for (case, input) in inputs.iter().enumerate() {
        let is_accepted = |&who: &usize| cells[who][case].verdict == Some(Verdict::Accepted);
        let accepted: Vec<usize> = (0..cells.len()).filter(is_accepted).collect();
        if let Some(who) = input.answered_by.as_ref().and_then(|by| by.stand_in)
            && accepted == [who]
        {
            cells[who][case].verdict = Some(Verdict::Unchecked);
            cells[who][case].message = "no reference and no other entry confirms them".into();
        }
    }
}

pub fn describe(inputs: &[Input], seed: u64, cut_short: bool) -> Generated {
    let mut answers = BTreeMap::new();
    for answerer in inputs.iter().flat_map(|input| &input.answered_by) {
        *answers.entry(answerer.name.clone()).or_default() += 1;
    }
    Generated {
        seed,
        answers,
        cut_short,
    }
}
