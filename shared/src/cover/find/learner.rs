//! Conflict-driven search, as in a SAT solver, on the items and options themselves.

use super::analysis::Analysis;
use super::facts::{Conflict, Fact, Reason};
use super::guide::Guide;
use super::nogoods::Nogoods;
use super::trail::Trail;
use crate::cover::model::Model;
use crate::cover::walk::Walk;
use std::ops::ControlFlow::{self, Break, Continue};

/// The conflicts in the shortest run between two restarts.
const SHORTEST_RUN: u64 = 50;
/// The nogoods that are stored before half are forgotten, and what each forgetting adds to that.
const FIRST_CAPACITY: usize = 500;
const CAPACITY_STEP: usize = 50;
/// With this many facts in its nogoods, the search restarts and forgets at once.
const MAX_STORED_FACTS: usize = 1 << 21;

pub struct Learner<'a> {
    pub trail: Trail<'a>,
    nogoods: Nogoods,
    analysis: Analysis,
    guide: Guide,
    /// How many of the trail's facts the nogoods have been told of.
    notified: usize,
    /// A conflict that is yet to be learnt from.
    state: Result<(), Conflict>,
    runs: u64,
    conflicts_left: u64,
    capacity: usize,
    pub guesses: u64,
}

impl<'a> Learner<'a> {
    /// A search for the solutions that have `opening`, unless the two rules show there is none.
    pub fn new(model: &'a Model, opening: &[usize], seed: u64) -> Option<Self> {
        let trail = Trail::new(model, opening)?;
        Some(Self {
            nogoods: Nogoods::default(),
            analysis: Analysis::new(model.option_count()),
            guide: Guide::new(&trail, &trail.groups(), seed),
            trail,
            notified: 0,
            state: Ok(()),
            runs: 1,
            conflicts_left: SHORTEST_RUN,
            capacity: FIRST_CAPACITY,
            guesses: 0,
        })
    }

    /// Searches on until its work reaches `deadline`. Breaks if no solution is left, or none is wanted.
    pub(super) fn resume(&mut self, deadline: u64, walk: &mut Walk<'_>) -> ControlFlow<()> {
        while self.trail.work < deadline {
            if let Err(conflict) = self.state.and_then(|()| self.deduce()) {
                if self.trail.guesses.is_empty() {
                    return Break(());
                }
                self.analysis.explain(conflict, &self.trail, &self.nogoods);
                self.guide.blame(&self.analysis.items);
                self.conflicts_left = self.conflicts_left.saturating_sub(1);
                self.learn();
                continue;
            }
            if self.conflicts_left == 0 || self.nogoods.facts.len() > MAX_STORED_FACTS {
                self.restart();
            }
            let Some(option) = self.guide.guess(&mut self.trail) else {
                self.leave_solution(walk)?;
                continue;
            };
            self.guesses += 1;
            self.trail.guesses.push(self.trail.facts.len());
            self.state = self.trail.establish(Fact::taken(option), Reason::None);
        }
        Continue(())
    }

    /// Applies the rules and the nogoods until neither finds more.
    fn deduce(&mut self) -> Result<(), Conflict> {
        loop {
            self.trail.take_forced()?;
            if self.notified == self.trail.facts.len() {
                return Ok(());
            }
            while let Some(&fact) = self.trail.facts.get(self.notified) {
                self.notified += 1;
                self.nogoods.notify(fact, &mut self.trail)?;
            }
        }
    }

    /// Stores the analysis's nogood, and jumps back to the first level at which it applies.
    fn learn(&mut self) {
        let second = self.analysis.nogood.get(1);
        self.go_back(second.map_or(0, |&fact| self.trail.level_of(fact)));
        let Analysis { nogood, glue, .. } = &self.analysis;
        let reason = self.nogoods.add(nogood, *glue);
        self.state = self.trail.establish(nogood[0].opposite(), reason);
    }

    /// Hands over the solution on the trail, and rules out the guesses that led to it.
    fn leave_solution(&mut self, walk: &mut Walk<'_>) -> ControlFlow<()> {
        let Trail { facts, guesses, .. } = &self.trail;
        let taken = facts.iter().filter(|fact| fact.is_taken());
        if let Some(visit) = &mut walk.visitor {
            visit(&Vec::from_iter(taken.map(|fact| fact.option())))?;
        }
        if guesses.is_empty() {
            return Break(());
        }
        self.analysis.nogood = guesses.iter().rev().map(|&at| facts[at]).collect();
        self.analysis.glue = 0;
        self.learn();
        Continue(())
    }

    fn restart(&mut self) {
        self.go_back(0);
        self.runs += 1;
        // 1 2 1 4 1 2 1 8…: as in Luby's schedule, each length of run gets the same total time.
        self.conflicts_left = SHORTEST_RUN << self.runs.trailing_zeros();
        if self.nogoods.all.len() > self.capacity || self.nogoods.facts.len() > MAX_STORED_FACTS {
            self.nogoods.forget_half(&self.trail);
            self.capacity += CAPACITY_STEP;
        }
    }

    fn go_back(&mut self, level: usize) {
        self.trail.go_back(level);
        self.notified = self.notified.min(self.trail.facts.len());
    }
}
