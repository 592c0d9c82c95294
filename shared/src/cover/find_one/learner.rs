//! Conflict-driven search, as in a SAT solver, on the items and options themselves.

use super::activity::{Activity, Preference};
use super::analysis::Analysis;
use super::literal::{Conflict, Literal, Reason};
use super::nogoods::Nogoods;
use super::trail::Trail;
use crate::cover::budget::Budget;
use crate::cover::model::Model;

/// The conflicts in the shortest run between two restarts.
const SHORTEST_RUN: u64 = 40;
/// A preference holds for a turn of this many runs. The first turns prefer likely options, except with
/// multiplicities, where the odds are rough. Then one turn in three is for proving that there is no
/// solution.
const RUNS_PER_TURN: u64 = 8;
const LIKELY_TURNS: usize = 3;
/// Whoever asks for several solutions usually expects fewer, so then all runs after these are for proving.
const LIKELY_RUNS_FOR_SEVERAL: u64 = 3;
/// The nogoods that are stored before half are forgotten, and what each forgetting adds to that.
const FIRST_CAPACITY: usize = 500;
const CAPACITY_STEP: usize = 50;
/// With this many literals in its nogoods, the search restarts and forgets at once.
const MAX_STORED_LITERALS: usize = 1 << 21;

pub struct Learner<'a> {
    pub trail: Trail<'a>,
    nogoods: Nogoods,
    analysis: Analysis,
    activity: Activity,
    /// How many of the trail's literals the nogoods have been told of.
    propagated: usize,
    /// A conflict that is yet to be learnt from.
    state: Result<(), Conflict>,
    runs: u64,
    conflicts_left: u64,
    capacity: usize,
    /// The solutions that have been found and not yet collected, and whether none is left to find.
    pub solutions: Vec<Vec<usize>>,
    pub is_exhausted: bool,
}

impl<'a> Learner<'a> {
    /// A search of the model, unless propagation shows at once that it has no solution.
    pub fn new(model: &'a Model, seed: u64) -> Option<Self> {
        let trail = Trail::new(model)?;
        Some(Self {
            nogoods: Nogoods::default(),
            analysis: Analysis::new(model.option_count()),
            activity: Activity::new(&trail, &trail.groups(), seed),
            trail,
            propagated: 0,
            state: Ok(()),
            runs: 1,
            conflicts_left: SHORTEST_RUN,
            capacity: FIRST_CAPACITY,
            solutions: Vec::new(),
            is_exhausted: false,
        })
    }

    /// Searches on until its work reaches `deadline`, or it has `limit` solutions, or none is left.
    pub fn resume(&mut self, deadline: u64, limit: usize, budget: &mut Budget<'_>) {
        while self.trail.work < deadline && self.solutions.len() < limit && !self.is_exhausted {
            if let Err(conflict) = self.state.and_then(|()| self.propagate()) {
                let Some(&last_decision) = self.trail.decisions.last() else {
                    self.is_exhausted = true;
                    return;
                };
                self.activity
                    .offer_target(&self.trail.literals[..last_decision]);
                self.analysis.explain(conflict, &self.trail, &self.nogoods);
                self.activity.bump(&self.analysis, self.trail.model);
                self.conflicts_left = self.conflicts_left.saturating_sub(1);
                self.learn();
                continue;
            }
            if self.conflicts_left == 0 || self.nogoods.literals.len() > MAX_STORED_LITERALS {
                self.restart(limit);
            }
            if let Some(option) = self.activity.decide(&mut self.trail) {
                if budget.enter_node().is_none() {
                    return;
                }
                self.decide(Literal::taken(option));
            } else if self.drop_optional() {
                self.leave_solution();
            }
        }
    }

    fn decide(&mut self, literal: Literal) {
        self.trail.decisions.push(self.trail.literals.len());
        self.state = self.trail.assign(literal, Reason::None);
    }

    /// Once no item needs an option, drops those for which there is still room. Returns whether
    /// that went without a conflict, which the nogood of an earlier solution may cause.
    fn drop_optional(&mut self) -> bool {
        let model = self.trail.model;
        for option in (0..model.option_count()).filter(|&it| model.has_primary(it)) {
            if self.trail.is_open(option) && self.state.is_ok() {
                self.decide(Literal::dropped(option));
                self.state = self.state.and_then(|()| self.propagate());
            }
        }
        self.state.is_ok()
    }

    /// Applies the rules and the nogoods until neither finds more.
    fn propagate(&mut self) -> Result<(), Conflict> {
        loop {
            self.trail.take_forced()?;
            if self.propagated == self.trail.literals.len() {
                return Ok(());
            }
            while let Some(&literal) = self.trail.literals.get(self.propagated) {
                self.propagated += 1;
                self.nogoods.notify(literal, &mut self.trail)?;
            }
        }
    }

    /// Stores the analysis's nogood, and jumps back to the first level at which it applies.
    fn learn(&mut self) {
        let second = self.analysis.nogood.get(1);
        self.backjump(second.map_or(0, |&literal| self.trail.level_of(literal)));
        let Analysis { nogood, glue, .. } = &self.analysis;
        let reason = self.nogoods.add(nogood, *glue);
        self.state = self.trail.assign(nogood[0].opposite(), reason);
    }

    /// Keeps the solution on the trail, and rules out the decisions that led to it.
    fn leave_solution(&mut self) {
        let (literals, decisions) = (&self.trail.literals, &self.trail.decisions);
        self.solutions.push(self.trail.taken().collect());
        if decisions.is_empty() {
            self.is_exhausted = true;
            return;
        }
        self.analysis.nogood = decisions.iter().rev().map(|&at| literals[at]).collect();
        self.analysis.glue = 0;
        self.learn();
    }

    fn restart(&mut self, limit: usize) {
        self.backjump(0);
        self.runs += 1;
        let turn = (self.runs / RUNS_PER_TURN) as usize;
        let model = self.trail.model;
        let is_past_likely = turn >= LIKELY_TURNS || model.has_multiplicities();
        if limit > 1 && self.runs > LIKELY_RUNS_FOR_SEVERAL {
            self.activity.prefer(Preference::Active, model);
        } else if self.runs % RUNS_PER_TURN == 1 && is_past_likely {
            let preference = match turn % 3 {
                1 => Preference::Active,
                _ => Preference::Targeted,
            };
            self.activity.prefer(preference, model);
        }
        // 1 2 1 4 1 2 1 8…: as in Luby's schedule, each length of run gets the same total time.
        self.conflicts_left = SHORTEST_RUN << self.runs.trailing_zeros();
        if self.nogoods.all.len() > self.capacity
            || self.nogoods.literals.len() > MAX_STORED_LITERALS
        {
            self.nogoods.forget_half(&self.trail);
            self.capacity += CAPACITY_STEP;
        }
    }

    fn backjump(&mut self, level: usize) {
        self.trail.backjump(level);
        self.propagated = self.propagated.min(self.trail.literals.len());
    }
}
