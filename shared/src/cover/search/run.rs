//! Running an engine under a budget. Every so many nodes it checks in, which is when effort
//! is counted, progress is reported and other methods have their turn.

use super::walk::{Engine, Findings, Visitor, Walk};
use crate::cover::budget::{Budget, Threads};
use crate::cover::model::Model;
use std::ops::ControlFlow::{self, Break, Continue};

/// A node takes longer in a larger model. So the nodes between two check-ins are this number
/// divided by the model's entries, within limits.
const NODE_ENTRIES_PER_CHECK_IN: usize = 1 << 22;
const MIN_NODES_PER_CHECK_IN: u64 = 64;
const MAX_NODES_PER_CHECK_IN: u64 = 2048;

pub fn nodes_per_check_in(model: &Model) -> u64 {
    let nodes = NODE_ENTRIES_PER_CHECK_IN / model.entries.len().max(1);
    (nodes as u64).clamp(MIN_NODES_PER_CHECK_IN, MAX_NODES_PER_CHECK_IN)
}

/// Makes an engine for one more thread.
pub type Spawn<'s, 'm> = &'s (dyn Fn() -> Box<dyn Engine + 'm> + Sync);

/// Hears at each check-in what has been found and what part is done, and may stop the search.
type Supervisor<'s> = &'s mut dyn FnMut(Findings, &mut f64, &mut Budget<'_>) -> ControlFlow<()>;

/// A search of a model's whole tree.
pub struct Search<'s, 'm> {
    pub model: &'m Model,
    /// The calling thread's engine, and the source of the others', if there can be others.
    pub engine: &'s mut dyn Engine,
    pub spawn: Option<Spawn<'s, 'm>>,
    /// The search may stop once it has found this many solutions.
    pub limit: u128,
    /// It is called on the calling thread only.
    pub visitor: Option<Visitor<'s>>,
}

impl<'s, 'm> Search<'s, 'm> {
    /// A search that counts every solution.
    pub fn new(model: &'m Model, engine: &'s mut dyn Engine, spawn: Option<Spawn<'s, 'm>>) -> Self {
        Self {
            model,
            engine,
            spawn,
            limit: u128::MAX,
            visitor: None,
        }
    }

    pub fn run(self, budget: &mut Budget<'_>) -> Findings {
        self.supervised(budget, &mut |_, _, _| Continue(()))
    }

    pub fn supervised(self, budget: &mut Budget<'_>, supervisor: Supervisor<'_>) -> Findings {
        let Some(root) = self.model.opening().filter(|_| self.limit > 0) else {
            return Findings::default();
        };
        let mut lead = Lead {
            findings: Findings::default(),
            limit: self.limit,
            interval: nodes_per_check_in(self.model),
            budget,
            supervisor,
        };
        match (lead.budget.threads, self.spawn) {
            (Threads::Many(threads), Some(spawn)) => self.shared(root, threads, spawn, &mut lead),
            _ => self.alone(root, &mut lead),
        }
        lead.findings
    }

    fn alone(self, path: Vec<usize>, lead: &mut Lead<'_, '_>) {
        let checkpoint = lead.next_interval();
        let mut check_in = |walk: &mut Walk<'_>| {
            lead.add(std::mem::take(&mut walk.findings));
            walk.checkpoint = lead.check_in(1.0 - walk.unfinished())?;
            Continue(())
        };
        let mut walk = Walk {
            path,
            visitor: self.visitor.map(|visitor| visitor as _),
            checkpoint,
            on_checkpoint: Some(&mut check_in),
            ..Walk::default()
        };
        let _ = self.engine.explore(&mut walk);
        let last = walk.findings;
        lead.add(last);
    }
}

/// The calling thread's account of a search, on however many threads that runs.
pub struct Lead<'l, 'b> {
    findings: Findings,
    limit: u128,
    interval: u64,
    budget: &'l mut Budget<'b>,
    supervisor: Supervisor<'l>,
}

impl Lead<'_, '_> {
    pub fn add(&mut self, findings: Findings) {
        self.findings += findings;
        self.budget.effort += findings.effort;
    }

    pub fn next_interval(&self) -> u64 {
        self.interval.min(self.budget.nodes_left())
    }

    /// Stops a search of which `fraction` is done, or gives the nodes until its next check-in.
    pub fn check_in(&mut self, fraction: f64) -> ControlFlow<(), u64> {
        if self.findings.solutions >= self.limit {
            return Break(());
        }
        let mut fraction = fraction.max(0.0);
        (self.supervisor)(self.findings, &mut fraction, self.budget)?;
        self.budget.check_in(self.findings.solutions, fraction)?;
        Continue(self.next_interval())
    }
}
