//! Sharing time with Algorithm X. Turns are measured in work done, never by a clock, so that a
//! search repeats exactly.

use super::equations::Equations;
use super::learner::Learner;
use crate::cover::bitsets::bitset_engine;
use crate::cover::model::Model;
#[cfg(not(submission))]
use crate::cover::scaling::{Group, Scaling};
use crate::cover::walk::Walk;
use crate::vector::Instructions;
use std::ops::ControlFlow::{self, Break, Continue};

/// The nodes in a turn of Algorithm X. Its first has one more for each item, so that easy models
/// never set up anything else.
const TURN: u64 = 1024;
/// Algorithm X runs on bit sets, and only if at least one in this many of their bits is set.
const SPARSEST: usize = 256;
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
/// Each way to refute gets one unit of work for this many of the learner's.
const EQUATIONS_RATIO: u64 = 20;
#[cfg(not(submission))]
const SCALING_RATIO: u64 = 8;
/// Scaling gives up once a proof is this many sweeps away.
#[cfg(not(submission))]
const PATIENCE: f64 = 1e6;

/// Visits the solutions below `start`, some of them twice, and returns the nodes.
pub(super) fn take_turns(model: &Model, seed: u64, start: &mut Walk<'_>) -> u64 {
    let mut others = None;
    let mut supervise = |walk: &mut Walk<'_>| {
        let others = others.get_or_insert_with(|| Others::new(model, &start.path, seed));
        others.as_mut().map_or(Break(()), |it| it.take_turn(walk))
    };
    let mut walk = Walk {
        path: start.path.clone(),
        visitor: start.visitor.take().map(|visit| visit as _),
        checkpoint: TURN + model.primary as u64,
        ..Walk::default()
    };
    let is_dense =
        model.option_count().saturating_mul(model.primary) / SPARSEST <= model.entries.len();
    let engine = is_dense.then(|| bitset_engine(model, Instructions::best()));
    if let Some(mut engine) = engine.flatten() {
        walk.supervisor = Some(&mut supervise);
        let _ = engine.explore(&mut walk);
    } else {
        // A model that is too large or sparse for bit sets is the learner's kind.
        while supervise(&mut walk).is_continue() {}
    }
    walk.effort.nodes + others.flatten().map_or(0, |it| it.learner.guesses)
}

/// What runs between the turns of Algorithm X.
struct Others<'a> {
    learner: Learner<'a>,
    equations: Equations,
    /// A submission has no room for this proof. It finds the same answers without.
    #[cfg(not(submission))]
    scaling: (Scaling, Vec<Group>),
    work_per_node: u64,
    /// The work that the learner may have done by the end of this turn.
    deadline: u64,
}

impl<'a> Others<'a> {
    fn new(model: &'a Model, opening: &[usize], seed: u64) -> Option<Self> {
        let learner = Learner::new(model, opening, seed)?;
        let groups = learner.trail.groups();
        let choices: usize = groups.iter().map(|group| group.options.len()).sum();
        let leads = choices <= MAX_CHOICES * groups.len();
        Some(Self {
            learner,
            work_per_node: if leads { LEADING } else { FOLLOWING },
            equations: Equations::new(&groups, model.option_count()),
            #[cfg(not(submission))]
            scaling: (Scaling::new(model.option_count(), PATIENCE), groups),
            deadline: MAX_OPENING.min(OPENING_PER_ENTRY * model.entries.len() as u64),
        })
    }

    fn take_turn(&mut self, walk: &mut Walk<'_>) -> ControlFlow<()> {
        walk.checkpoint = walk.effort.nodes + TURN;
        self.deadline += TURN * self.work_per_node;
        self.learner.resume(self.deadline, walk)?;
        #[cfg(not(submission))]
        if self
            .scaling
            .0
            .refute(&self.scaling.1, self.deadline / SCALING_RATIO)
        {
            return Break(());
        }
        if self.equations.refute(self.deadline / EQUATIONS_RATIO) {
            Break(())
        } else {
            Continue(())
        }
    }
}
