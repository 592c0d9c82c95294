//! Finding the rule that has changed an answer.
//!
//! That switching a rule changes an answer does not show that it is the wrong one: a sound rule
//! can steer the search past another's mistake. So the input is shrunk until its true answer can
//! be had. Then rules are switched off for as long as the answer stays wrong, and those that
//! remain are to blame.

mod narrow;

use super::{Ablation, Set};
use crate::compare::measure::Samples;
use crate::compare::options::Options;
use crate::compare::record::{Cell, Effect, RuleFinding, Unsound};
use crate::judging::{Finding, Verdict};
use crate::plan::{Draw, Sizes};
use crate::process::Program;
use crate::sort;
use crate::stress::{Counterexample, Culprit, Harness, Reference, Standing, Texts};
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
/// An input is shrunk up to so many times, each with seeds that are this much further on.
const SHRINKS: usize = 5;
const FRESH_SEEDS: u64 = 1000;
const LINES_SHOWN: usize = 12;

pub struct Inquiry<'a> {
    ablation: &'a Ablation<'a>,
    harness: Harness<'a>,
    options: &'a Options,
    samples: &'a Samples,
    /// The sets of rules that have been found to give a wrong answer.
    convicted: Vec<Set>,
    deadline: Instant,
    /// What the current input was generated from, before any cut.
    draw: Draw,
    short_limit: Duration,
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
            draw: Draw { seed: 0, size: 1 },
            short_limit: SHORTEST_LIMIT,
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
        let is_explained = |set: Set| self.convicted.iter().any(|&it| it & !set == 0);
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
        sort::by(&mut clashes, |a, b| {
            key(a)
                .cmp(&key(b))
                .then(a.slower_ms.total_cmp(&b.slower_ms))
        });
        clashes
    }

    /// The rules to blame for `clash`, and the saved input that shows it.
    fn investigate(&mut self, clash: Clash) -> Result<Option<(Set, Unsound)>> {
        let input = &self.samples.inputs[clash.case];
        let original = Texts::of(&input.case)?;
        self.harness.case.terms = input.case.terms.clone();
        self.harness.case.terms.time_limit = None;
        self.harness.restore(&original)?;
        self.draw = input.draw.unwrap_or(Draw {
            seed: 0,
            size: self.options.size.most,
        });
        let draw = self.draw;
        self.short_limit =
            Duration::from_secs_f64(SLACK * clash.slower_ms / 1e3).max(SHORTEST_LIMIT);
        let Some(clash) = self.settle(clash, &original)? else {
            return Ok(None);
        };
        let [one, other] = clash.sets;
        let Some(wrong) = clash
            .sets
            .into_iter()
            .find(|&set| self.failure(set).is_some())
        else {
            return Ok(None);
        };
        let (mut wrong, mut culprits) = self.minimise(wrong, one ^ other ^ wrong);
        let deadline = Instant::now() + self.time_left() * 7 / 8;
        while culprits.count_ones() > 1
            && let Some(fewer) = self.narrow(culprits, deadline)?
        {
            (wrong, culprits) = (fewer, fewer);
        }
        let pair = [self.program(wrong), self.ablation.unpruned()];
        self.shrink(pair, [1, self.draw.size], self.time_left() / 2)?;

        let Some(mut finding) = self.failure(wrong).filter(|_| culprits != 0) else {
            return Ok(None);
        };
        if (culprits != wrong || !self.ablation.unlisted.is_empty()) && !self.fails_alone(culprits)
        {
            return Ok(None);
        }
        let mut off = Vec::new();
        if self.failure(self.ablation.sets[0]).is_none() {
            match self.expose(culprits, draw)? {
                Some(plain) => finding = plain,
                None => off = self.ablation.names(!wrong),
            }
        }
        let (plan, case) = (self.harness.programs.plan, &self.harness.case);
        let text = fs::read(&case.input)?;
        let saved = match input.draw.is_none() && text == original.input {
            true => Ok(input.case.name.clone()),
            false => (self.options.saving.save(plan, case, "stress")).map(|saved| saved.0),
        };
        let unsound = Unsound {
            together_with: Vec::new(),
            off,
            input: printable::first_lines(&String::from_utf8_lossy(&text), LINES_SHOWN),
            finding: format!("{} {finding}", finding.verdict),
            error: saved.as_ref().err().map(|error| format!("{error:#}")),
            case: saved.ok(),
        };
        Ok(Some((culprits, unsound)))
    }

    /// Shrinks `original`, the input of `first`, until its true answer can be had. Returns a clash
    /// on that input.
    fn settle(&mut self, first: Clash, original: &Texts) -> Result<Option<Clash>> {
        let mut tried = None;
        // A pair that differs in a sound rule may hardly ever disagree again, so the pairs take turns.
        let mut pairs = self.clashes();
        pairs.retain(|it| it.case == first.case && it.sets[0] == self.ablation.sets[0]);
        pairs.retain(|it| it.sets != first.sets && (it.sets[0] ^ it.sets[1]).is_power_of_two());
        pairs.push(first);
        let (mut clash, mut pairs) = (first, pairs.into_iter().cycle());
        for attempt in 1..=SHRINKS {
            let ([one, other], size) = (clash.sets, self.draw.size);
            // Tiny inputs seldom show a mistake, and nearly as large ones are no easier to settle.
            let sizes = match attempt {
                SHRINKS => [1, size],
                _ => [size.isqrt(), (size / 2).max(size.isqrt())],
            };
            self.shrink(
                [self.program(one), self.program(other)],
                sizes,
                self.time_left() / 5,
            )?;
            let input = fs::read(&self.harness.case.input)?;
            if input == original.input && original.answer.is_some() {
                break;
            } else if tried.as_ref() != Some(&input) && self.find_answer(one ^ other)? {
                return Ok(Some(clash));
            } else if 2 * input.len() > original.input.len() {
                self.harness.set_input(&original.input)?;
                clash = pairs.next().unwrap_or(first);
            }
            tried = Some(input);
            self.draw.seed = self.draw.seed.wrapping_add(FRESH_SEEDS);
        }
        self.harness.restore(original)?;
        Ok(original.answer.as_ref().map(|_| first))
    }

    /// Shrinks the current input for as long as the `solution` disagrees with the `reference`. If it
    /// does not, the case stays as it is. The generator's sizes owe nothing to `--size`, since the
    /// search with no rules finishes only on small inputs.
    fn shrink(
        &mut self,
        [solution, reference]: [Program; 2],
        [least, most]: [u64; 2],
        time: Duration,
    ) -> Result<()> {
        let before = Texts::of(&self.harness.case)?;
        self.harness.solution = solution;
        self.refer_to(reference);
        self.hurry(true);
        match self.harness.judge(false)? {
            Err(fault)
                if fault.culprit == Culprit::Solution && fault.finding.verdict.may_be_a_bug() =>
            {
                let start = Draw {
                    size: most,
                    ..self.draw
                };
                let mut found = Counterexample::take(&self.harness, start, fault.finding)?;
                found.shrink(&mut self.harness, Sizes { least, most }, time)?;
                if found.draw != start {
                    self.draw = found.draw;
                }
            }
            _ => self.harness.restore(&before)?,
        }
        self.hurry(false);
        Ok(())
    }

    /// Gives the current input its true answer, and returns whether that could be had.
    ///
    /// The search with no rules gives it, if it finishes. If not, the search starts with all but
    /// the `suspects`. Its answer is taken for true once it stays the same whichever one more rule
    /// is switched off, for then no one rule can have made it wrong.
    fn find_answer(&mut self, suspects: Set) -> Result<bool> {
        self.hurry(false);
        if self.is_interactive() || self.ask(self.ablation.unpruned())? {
            return Ok(true);
        }
        let mut set = self.ablation.sets[0] & !suspects;
        while set != 0 && self.ablation.unlisted.is_empty() && self.ask(self.program(set))? {
            let fewer = self.ablation.members(set).map(|rule| set ^ 1 << rule);
            let mut verdicts = fewer.map(|fewer| (fewer, self.run(fewer).verdict));
            match verdicts.find(|it| it.1 != Verdict::Accepted) {
                None => return Ok(true),
                Some((fewer, Verdict::WrongAnswer)) => set = fewer,
                Some(_) => break,
            }
        }
        Ok(false)
    }

    /// Sets the time limit of the runs: a short one where there are many, or else the problem's.
    fn hurry(&mut self, is_in_a_hurry: bool) {
        let limits = &mut self.harness.rules.limits;
        limits.grace = Duration::ZERO;
        limits.cpu = match is_in_a_hurry {
            true => self.short_limit,
            false => self.short_limit.max(self.harness.programs.rules.limits.cpu),
        };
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

    fn is_interactive(&self) -> bool {
        self.harness.rules.interactor.is_some()
    }

    fn program(&self, set: Set) -> Program {
        self.ablation.program_with(set)
    }

    fn refer_to(&mut self, program: Program) {
        let reference = Reference {
            name: String::new(),
            program,
            standing: Standing::Unpruned,
        };
        self.harness.reference = (!self.is_interactive()).then_some(reference);
        self.harness.reach = u64::MAX;
    }

    /// Makes the output of `program` the current answer, and returns whether it gave one.
    fn ask(&mut self, program: Program) -> Result<bool> {
        self.refer_to(program);
        self.harness.answer()?;
        Ok(self.harness.case.answer.is_some())
    }

    fn run(&mut self, set: Set) -> Finding {
        self.harness.solution = self.program(set);
        (self.harness.solve())
            .map_or_else(|fault| fault.finding, |verdict| Finding::new(verdict, ""))
    }

    fn failure(&mut self, set: Set) -> Option<Finding> {
        Some(self.run(set)).filter(|finding| finding.verdict.may_be_a_bug())
    }

    /// Whether `set` is wrong with every other rule off, listed or not. If not, it may only have
    /// exposed the mistake of another.
    fn fails_alone(&mut self, set: Set) -> bool {
        let off = [self.ablation.names(!set), self.ablation.unlisted.clone()].concat();
        self.harness.solution = self.ablation.program.with_rules_off(&off);
        (self.harness.solve()).is_err_and(|fault| fault.finding.verdict.may_be_a_bug())
    }

    fn time_left(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }
}
