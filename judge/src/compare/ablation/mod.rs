//! What each pruning rule of one solution is worth.
//!
//! The solution is compared with itself: with all its rules, without each, with none, and with
//! each alone. [`effects`] reads the measurements. An [`inquiry`] makes further runs, to find which
//! rule changed an answer and which does another's work.

mod effects;
mod inquiry;
mod overlap;
mod schedule;

pub use effects::{pair, shared_trees};
pub use schedule::warm_up;

use super::contender::Contender;
use super::measure::Samples;
use super::options::Options;
use super::record::{Comparison, Effect, RuleFinding};
use crate::judging::Status;
use crate::plan::{Entry, Plan, pruning};
use crate::process::Program;
use crate::sort;
use crate::stress::{Harness, Programs};
use anyhow::{Result, anyhow, bail, ensure};
use inquiry::Inquiry;

/// The rules that are on, as a bit for each.
type Set = u32;

pub struct Ablation<'a> {
    solution: &'a Entry,
    program: &'a Program,
    rules: Vec<String>,
    /// The solution's other rules, which stay on.
    unlisted: Vec<String>,
    /// The rules that the program may not have.
    unseen: Vec<String>,
    /// Those of the contenders, from the most telling.
    sets: Vec<Set>,
}

impl<'a> Ablation<'a> {
    /// With none `listed`, the rules are all that the solution declares.
    pub fn new(plan: &'a Plan, listed: &[String]) -> Result<Self> {
        let [solution] = &plan.solutions[..] else {
            bail!("--ablate measures one solution at a time");
        };
        let name = &solution.source.name;
        let program = solution.program.as_ref();
        let program = program.map_err(|_| anyhow!("no solution compiles"))?;
        ensure!(
            plan.scoring.objective.is_none(),
            "--ablate needs answers that a rule must not change, but these earn scores: \
             use --sweep instead"
        );
        let unseen = pruning::check(&solution.source, program, listed)?;
        let (mut rules, mut unlisted) = (listed.to_vec(), pruning::declared(program));
        if rules.is_empty() {
            rules.append(&mut unlisted);
        }
        unlisted.retain(|rule| !rules.contains(rule));
        ensure!(
            !rules.is_empty(),
            "{name} calls no shared::rule!: if it reads JUDGE_OFF itself, list its rules, \
             as in --ablate first,second"
        );
        ensure!(
            rules.len() <= Set::BITS as usize,
            "--ablate takes at most {} rules",
            Set::BITS
        );
        let all = Set::MAX >> (Set::BITS as usize - rules.len());
        let singles = (0..rules.len()).map(|rule| 1 << rule);
        let without = singles.clone().map(|single| all ^ single);
        let mut sets = vec![all];
        for set in without.chain([0]).chain(singles) {
            if !sets.contains(&set) {
                sets.push(set);
            }
        }
        Ok(Self {
            solution,
            program,
            rules,
            unlisted,
            unseen,
            sets,
        })
    }

    pub fn contenders(&self) -> Vec<Contender<'a>> {
        let contender = |&set: &Set| {
            let (on, off) = (self.names(set), self.names(!set));
            Contender {
                name: match (&on[..], &off[..]) {
                    (_, []) => "all rules".to_owned(),
                    (_, [rule]) => format!("without {rule}"),
                    ([rule], _) => format!("only {rule}"),
                    _ if self.unlisted.is_empty() => "no rules".to_owned(),
                    _ => "none of them".to_owned(),
                },
                program: Ok(self.program_with(set)),
                off: Some(off),
                is_reference: set == 0 && self.unlisted.is_empty(),
                ..Contender::plain(self.solution)
            }
        };
        self.sets.iter().map(contender).collect()
    }

    /// Adds the findings to `comparison`, and returns the command's status. `status` is that of
    /// the verdicts alone.
    pub fn conclude(
        &self,
        programs: &Programs,
        options: &Options,
        (samples, status): (&Samples, Status),
        comparison: &mut Comparison,
    ) -> Result<Status> {
        let order = |off: &Option<Vec<String>>| {
            (self.sets.iter()).position(|&set| off.as_ref() == Some(&self.names(!set)))
        };
        sort::by_key(&mut comparison.entries, |entry| order(&entry.off));
        comparison.problem.clone_from(&self.solution.source.name);
        let mut findings = effects::of_each(comparison, &self.rules, &self.unseen);
        let mut harness = Harness::new(programs)?;
        for rule in (0..self.rules.len())
            .filter(|&rule| findings[rule].redundant)
            .collect::<Vec<_>>()
        {
            findings[rule].covered_by = self.covering(rule, &mut harness, samples)?;
        }
        Inquiry::new(self, harness, options, samples).hold(&mut findings)?;
        let is_unsound = findings.iter().any(|it| it.effect == Effect::Unsound);
        let is_in_doubt = |it: &RuleFinding| it.may_be_misspelt || it.changes_answer_on.is_some();
        let is_in_doubt = findings.iter().any(is_in_doubt) || !comparison.disputes.is_empty();
        comparison.ablation = findings;
        Ok(match status {
            _ if is_unsound => Status::SolutionFailed,
            Status::Success if is_in_doubt => Status::JudgeFailed,
            status => status,
        })
    }

    fn names(&self, set: Set) -> Vec<String> {
        self.members(set)
            .map(|rule| self.rules[rule].clone())
            .collect()
    }

    fn members(&self, set: Set) -> impl Iterator<Item = usize> + use<> {
        (0..self.rules.len()).filter(move |rule| set >> rule & 1 == 1)
    }

    fn program_with(&self, set: Set) -> Program {
        self.program.with_rules_off(&self.names(!set))
    }

    /// The search with no rules at all.
    fn unpruned(&self) -> Program {
        (self.program).with_rules_off(&[&self.rules[..], &self.unlisted].concat())
    }
}
