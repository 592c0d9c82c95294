//! Finding the rule that has changed an answer.
//!
//! That switching a rule changes an answer does not show that it is the wrong one: a sound rule
//! can steer the search past another's mistake. So the input is shrunk until its true answer can
//! be had. Then rules are switched off for as long as the answer stays wrong, and those that
//! remain are to blame.

use super::{Ablation, Set};
use crate::compare::measure::Samples;
use crate::compare::options::Options;
use crate::compare::record::{Cell, Effect, RuleFinding, Unsound};
use crate::files::inspect;
use crate::judging::{Finding, Verdict};
use crate::plan::{Draw, Sizes};
use crate::process::Program;
use crate::stress::{self, Counterexample, Culprit, Harness, Reference, Rounds, Standing};
use crate::terminal::{printable, progress};
use anyhow::Result;
use std::fs;
use std::time::{Duration, Instant};

/// After so many inputs that led to no rule, the rest are left in doubt.
const MOST_IN_VAIN: usize = 3;
/// A candidate may take this many times as long as the input that is being shrunk, or else
const SLACK: f64 = 4.0;
/// this long.
const SHORTEST_LIMIT: Duration = Duration::from_millis(100);
const LINES_SHOWN: usize = 12;

pub struct Inquiry<'a> {
    ablation: &'a Ablation<'a>,
    harness: Harness<'a>,
    options: &'a Options,
    samples: &'a Samples,
    /// The sets of rules that have been found to give a wrong answer.
    convicted: Vec<Set>,
    deadline: Instant,
}

/// Two contenders that disagree on an input. If it has an answer, the first is the wrong one.
#[derive(Clone, Copy)]
struct Clash {
    case: usize,
    sets: [Set; 2],
    slower_ms: f64,
}

impl<'a> Inquiry<'a> {
    pub fn new(
        ablation: &'a Ablation<'a>,
        harness: Harness<'a>,
        options: &'a Options,
        samples: &'a Samples,
    ) -> Self {
        Self {
            ablation,
            harness,
            options,
            samples,
            convicted: Vec::new(),
            deadline: Instant::now() + Duration::from_secs_f64(options.shrink_seconds.0),
        }
    }

    /// Marks the rules that are unsound, and those that change an answer but may not be.
    pub fn hold(mut self, findings: &mut [RuleFinding]) -> Result<()> {
        let (_spinner, mut in_vain) = (progress::spinner("Shrinking"), Vec::new());
        while in_vain.len() < MOST_IN_VAIN
            && let Some(clash) = (self.clashes().into_iter()).find(|it| !in_vain.contains(&it.case))
        {
            let found = self.investigate(clash)?;
            let Some((culprits, unsound)) = found.filter(|it| !self.convicted.contains(&it.0))
            else {
                in_vain.push(clash.case);
                continue;
            };
            self.convicted.push(culprits);
            for rule in self.ablation.members(culprits) {
                findings[rule].effect = Effect::Unsound;
                findings[rule].unsound.get_or_insert(Unsound {
                    together_with: self.ablation.names(culprits ^ 1 << rule),
                    ..unsound.clone()
                });
            }
        }
        for Clash { case, sets, .. } in self.clashes() {
            let switched = sets[0] ^ sets[1];
            let finding = &mut findings[switched.trailing_zeros() as usize];
            if switched.is_power_of_two() && finding.unsound.is_none() {
                finding.effect = Effect::Unclear;
                let name = || self.samples.inputs[case].case.name.clone();
                finding.changes_answer_on.get_or_insert_with(name);
            }
        }
        Ok(())
    }

    /// Those that no convicted rule explains, from the simplest to settle.
    fn clashes(&self) -> Vec<Clash> {
        let is_wrong = |cell: &Cell| cell.verdict.is_some_and(Verdict::may_be_a_bug);
        let is_explained = |set: Set| self.convicted.iter().any(|&it| set & it == it);
        let mut clashes = Vec::new();
        for case in 0..self.samples.inputs.len() {
            let cells = self.samples.cells.iter().map(|cells| &cells[case]);
            let runs: Vec<(Set, &Cell)> = self.ablation.sets.iter().copied().zip(cells).collect();
            if runs.iter().any(|&(set, cell)| set == 0 && is_wrong(cell))
                && self.ablation.unlisted.is_empty()
            {
                continue;
            }
            for &(set, cell) in runs.iter().filter(|run| !is_explained(run.0)) {
                let opposes = |&&(other, rival): &&(Set, &Cell)| match cell.side {
                    Some(_) => {
                        rival.side.is_some() && rival.side != cell.side && !is_explained(other)
                    }
                    None => is_wrong(cell) && rival.passed(),
                };
                clashes.extend(runs.iter().filter(opposes).map(|&(other, rival)| Clash {
                    case,
                    sets: [set, other],
                    slower_ms: cell.cpu_ms.max(rival.cpu_ms),
                }));
            }
        }
        let key = |it: &Clash| {
            (
                (it.sets[0] ^ it.sets[1]).count_ones(),
                it.sets[0].count_ones(),
            )
        };
        clashes.sort_by(|a, b| {
            key(a)
                .cmp(&key(b))
                .then(a.slower_ms.total_cmp(&b.slower_ms))
        });
        clashes
    }

    /// The rules to blame for `clash`, and the saved input that shows it.
    fn investigate(&mut self, clash: Clash) -> Result<Option<(Set, Unsound)>> {
        let (ablation, input) = (self.ablation, &self.samples.inputs[clash.case]);
        let original = fs::read(&input.case.input)?;
        self.harness.case.terms = input.case.terms.clone();
        self.harness.case.terms.time_limit = None;
        self.harness.set_input(&original)?;
        let mut draw = input.draw.unwrap_or(Draw {
            seed: 0,
            size: self.options.size.most,
        });
        let limit = Duration::from_secs_f64(SLACK * clash.slower_ms / 1e3).max(SHORTEST_LIMIT);
        self.shrink(
            clash.sets[0],
            ablation.program_with(clash.sets[1]),
            &mut draw,
            limit,
        )?;

        let mut is_original = fs::read(&self.harness.case.input)? == original;
        let known = input.case.answer.as_ref().map(fs::read).transpose()?;
        let is_settled = (is_original && known.is_some()) || self.find_answer(clash.sets)?;
        if let Some(answer) = known.filter(|_| is_original || !is_settled) {
            self.harness.set_input(&original)?;
            self.harness.set_answer(&answer)?;
            is_original = true;
        } else if !is_settled {
            return Ok(None);
        }
        let Some(wrong) = clash
            .sets
            .into_iter()
            .find(|&set| self.failure(set).is_some())
        else {
            return Ok(None);
        };
        let (mut wrong, mut culprits) = self.minimise(wrong, clash.sets[0] ^ clash.sets[1] ^ wrong);
        if culprits.count_ones() > 1
            && let Some(single) = self.wrong_alone(culprits, &mut draw)?
        {
            (wrong, culprits, is_original) = (single, single, false);
        }
        let Some(Finding {
            verdict,
            message,
            detail,
            ..
        }) = self.failure(wrong).filter(|_| culprits != 0)
        else {
            return Ok(None);
        };
        let (plan, case) = (self.harness.programs.plan, &self.harness.case);
        let saved = match is_original && input.draw.is_none() {
            true => Ok(input.case.name.clone()),
            false => (self.options.saving.save(plan, case, "stress")).map(|saved| saved.0),
        };
        let text = inspect::start_of(&case.input, 64 << 10);
        let unsound = Unsound {
            together_with: Vec::new(),
            input: printable::first_lines(&String::from_utf8_lossy(&text), LINES_SHOWN),
            finding: format!("{verdict} {message}\n{detail}")
                .trim_end()
                .to_owned(),
            error: saved.as_ref().err().map(|error| format!("{error:#}")),
            case: saved.ok(),
        };
        Ok(Some((culprits, unsound)))
    }

    /// Shrinks the current input for half of the time that is left, while the search with `set`
    /// disagrees with `reference`.
    fn shrink(
        &mut self,
        set: Set,
        reference: Program,
        draw: &mut Draw,
        limit: Duration,
    ) -> Result<()> {
        self.harness.solution = self.ablation.program_with(set);
        self.refer_to(reference);
        self.harness.rules.limits.cpu = limit;
        self.harness.rules.limits.grace = Duration::ZERO;
        if let Err(fault) = self.harness.judge(false)?
            && fault.culprit == Culprit::Solution
            && fault.finding.verdict.may_be_a_bug()
        {
            let mut found = Counterexample::take(&self.harness, *draw, fault.finding)?;
            let time = self.time_left() / 2;
            found.shrink(&mut self.harness, up_to(*draw), time)?;
            *draw = found.draw;
        }
        self.harness.rules.limits.cpu = self.harness.programs.rules.limits.cpu.max(limit);
        Ok(())
    }

    /// Gives the current input its true answer, and returns whether that could be had.
    ///
    /// The search with no rules gives it, if it finishes. If not, an answer is taken for true once
    /// it stays the same whichever one of its search's rules is switched off, for then no one rule
    /// can have made it wrong.
    fn find_answer(&mut self, sets: [Set; 2]) -> Result<bool> {
        if self.harness.rules.interactor.is_some() || self.ask(self.ablation.unpruned())? {
            return Ok(true);
        }
        // The more rules are on, the likelier a search is to finish.
        let mut set = self.ablation.sets[0] & !(sets[0] ^ sets[1]);
        while set != 0
            && self.ablation.unlisted.is_empty()
            && self.ask(self.ablation.program_with(set))?
        {
            let fewer = self.ablation.members(set).map(|rule| set ^ 1 << rule);
            let verdicts: Vec<(Set, Verdict)> =
                fewer.map(|it| (it, self.run(it).verdict)).collect();
            match verdicts.iter().find(|it| it.1 == Verdict::WrongAnswer) {
                Some(&(fewer, _)) => set = fewer,
                None => return Ok(verdicts.iter().all(|it| it.1 == Verdict::Accepted)),
            }
        }
        Ok(false)
    }

    /// Switches off each rule of `wrong` without which the answer is still wrong. Returns what
    /// remains, and those of it without which the answer is known to be right: by a run, or
    /// because it is all that the `right` set lacks.
    fn minimise(&mut self, mut wrong: Set, right: Set) -> (Set, Set) {
        loop {
            let (before, mut culprits) = (wrong, 0);
            for rule in self.ablation.members(wrong) {
                match self.run(wrong ^ 1 << rule).verdict {
                    verdict if verdict.may_be_a_bug() => wrong ^= 1 << rule,
                    Verdict::Accepted | Verdict::Unchecked => culprits |= 1 << rule,
                    _ if wrong & !right == 1 << rule => culprits |= 1 << rule,
                    _ => {}
                }
            }
            if wrong == before {
                return (wrong, culprits);
            }
        }
    }

    /// A rule that needs another to go wrong on one input often needs none on the next. This
    /// looks for such an input, and makes it the current one.
    fn wrong_alone(&mut self, culprits: Set, draw: &mut Draw) -> Result<Option<Set>> {
        if self.harness.programs.generator.is_none() {
            return Ok(None);
        }
        let case = self.harness.case.clone();
        let (input, answer) = (
            fs::read(&case.input)?,
            case.answer.map(fs::read).transpose()?,
        );
        let (limit, time) = (self.harness.rules.limits.cpu, self.time_left() / 2);
        for single in self.ablation.members(culprits).map(|rule| 1 << rule) {
            self.harness.solution = self.ablation.program_with(single);
            self.refer_to(self.ablation.unpruned());
            let rounds = Rounds {
                first_seed: draw.seed,
                sizes: up_to(*draw),
                most: 1000,
                time: time / culprits.count_ones(),
            };
            self.harness.rules.limits.cpu = SHORTEST_LIMIT;
            if let (_, Some((found, fault))) = stress::search(&mut self.harness, rounds)?
                && fault.culprit == Culprit::Solution
                && fault.finding.verdict.may_be_a_bug()
            {
                *draw = found;
                self.shrink(single, self.ablation.unpruned(), draw, 2 * SHORTEST_LIMIT)?;
                return Ok(Some(single));
            }
        }
        self.harness.rules.limits.cpu = limit;
        self.harness.set_input(&input)?;
        answer.map_or(Ok(()), |answer| self.harness.set_answer(&answer))?;
        Ok(None)
    }

    fn refer_to(&mut self, program: Program) {
        let reference = Reference {
            name: String::new(),
            program,
            standing: Standing::Unpruned,
        };
        self.harness.reference = self.harness.rules.interactor.is_none().then_some(reference);
        self.harness.reach = u64::MAX;
    }

    /// Makes the output of `program` the current answer, and returns whether it gave one.
    fn ask(&mut self, program: Program) -> Result<bool> {
        self.refer_to(program);
        self.harness.answer()?;
        Ok(self.harness.case.answer.is_some())
    }

    fn run(&mut self, set: Set) -> Finding {
        self.harness.solution = self.ablation.program_with(set);
        (self.harness.solve())
            .map_or_else(|fault| fault.finding, |verdict| Finding::new(verdict, ""))
    }

    fn failure(&mut self, set: Set) -> Option<Finding> {
        Some(self.run(set)).filter(|finding| finding.verdict.may_be_a_bug())
    }

    fn time_left(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }
}

/// The search with no rules finishes only on small inputs, so these start from the least.
fn up_to(draw: Draw) -> Sizes {
    Sizes {
        least: 1,
        most: draw.size,
    }
}
