//! Sharing time with Algorithm X. Turns are measured in work done, never by a clock, so that a
//! search repeats exactly.

use super::learner::{Learner, Record};
use super::refuter::Refuter;
use crate::cover::model::Model;
use crate::cover::walk::Walk;
use std::ops::ControlFlow::{self, Break, Continue};

/// The nodes in a turn of Algorithm X. Its first has one more for each item, so that easy models
/// never set up anything else.
pub const TURN: u64 = 1024;
/// The learner's first turn has this much work for each entry of the model, up to a limit. A few
/// runs are often enough where Algorithm X was only unlucky.
const OPENING_PER_ENTRY: u64 = 32;
const MAX_OPENING: u64 = 2_000_000;
/// The learner's work for each node of Algorithm X, which is worth about 25: when the learner
/// leads, and when it follows.
const LEADING: u64 = 400;
const FOLLOWING: u64 = 2;
/// With more options than this to an item, nogoods are too long for the learner to lead.
const MAX_CHOICES: usize = 12;
/// Nor does it lead if Algorithm X did this part of its tree while its nodes last doubled.
const GOOD_PACE: f64 = 0.002;
/// Each way to refute gets one unit of work for this many of the learner's.
const REFUTING_RATIO: u64 = 8;

/// What runs between the turns of Algorithm X.
pub struct Others<'a> {
    pub learner: Learner<'a>,
    refuter: Refuter,
    has_few_choices: bool,
    /// The work that the learner may have done by the end of this turn.
    deadline: u64,
    /// The nodes of Algorithm X when they last doubled, and the part of its tree that was done.
    milestone: (u64, f64),
    has_good_pace: bool,
}

impl<'a> Others<'a> {
    pub fn new(model: &'a Model, opening: &[usize], seed: u64) -> Option<Self> {
        let learner = Learner::new(model, opening, seed)?;
        let groups = learner.trail.groups();
        let required = || groups.iter().filter(|group| group.required);
        let choices: usize = required().map(|group| group.options.len()).sum();
        Some(Self {
            learner,
            has_few_choices: choices <= MAX_CHOICES * required().count(),
            refuter: Refuter::new(groups, model.option_count()),
            deadline: MAX_OPENING.min(OPENING_PER_ENTRY * model.entries.len() as u64),
            milestone: (0, 1.0),
            has_good_pace: false,
        })
    }

    pub fn take_turn(&mut self, walk: &mut Walk<'_>, record: Record<'_>) -> ControlFlow<()> {
        let nodes = walk.effort.nodes;
        walk.checkpoint = nodes + TURN;
        if nodes >= 2 * self.milestone.0 {
            let done = part_done(walk);
            self.has_good_pace = done - self.milestone.1 > GOOD_PACE;
            self.milestone = (nodes, done);
        }
        let leads = self.has_few_choices && !self.has_good_pace;
        self.deadline += TURN * if leads { LEADING } else { FOLLOWING };
        self.learner.resume(self.deadline, record)?;
        let deadline = self.deadline / REFUTING_RATIO;
        if self.refuter.refutes_by_numbering(deadline) || self.refuter.refutes_by_scaling(deadline)
        {
            return Break(());
        }
        Continue(())
    }
}

/// The part of the tree that is done, if a node's branches are equally large.
fn part_done(walk: &Walk<'_>) -> f64 {
    walk.forks.iter().rfold(0.0, |below, fork| {
        let finished = fork.all.len().saturating_sub(fork.untried.len() + 1);
        (finished as f64 + below) / fork.all.len() as f64
    })
}
