//! What governs a question, whatever the method: its budgets, its threads and its progress.

use super::model::Model;
use super::office::{share_out, Progress, Search, MAX_NODES_PER_CHECK_IN};
use super::walk::Effort;
use std::ops::ControlFlow::{self, Break, Continue};

const DEFAULT_MEMORY: usize = 256 << 20;

/// A node takes longer in a larger model, so between two check-ins lie this many nodes divided by
/// the model's entries, within limits.
const NODE_ENTRIES_PER_CHECK_IN: usize = 1 << 22;
const MIN_NODES_PER_CHECK_IN: u64 = 64;

/// Is given the solutions, the nodes and the fraction done.
type Watcher<'a> = Box<dyn FnMut(u128, u64, f64) + Send + 'a>;

#[derive(Default)]
pub(super) struct Controls<'a> {
    pub effort: Effort,
    pub max_nodes: Option<u64>,
    pub out_of_budget: bool,
    pub threads: usize,
    pub memory: Option<usize>,
    pub watcher: Option<Watcher<'a>>,
}

/// Another method, which has a turn at each of a search's check-ins. It may correct the report of
/// progress, or end the search.
pub(super) type Rival<'r, 'a> =
    &'r mut (dyn FnMut(&mut Controls<'a>, &mut Progress) -> ControlFlow<()> + Send);

pub(super) fn nodes_per_check_in(model: &Model) -> u64 {
    let nodes = NODE_ENTRIES_PER_CHECK_IN / model.entries.len().max(1);
    (nodes as u64).clamp(MIN_NODES_PER_CHECK_IN, MAX_NODES_PER_CHECK_IN)
}

impl<'a> Controls<'a> {
    pub fn nodes_left(&self) -> u64 {
        self.max_nodes
            .unwrap_or(u64::MAX)
            .saturating_sub(self.effort.nodes)
    }

    pub fn thread_count(&self) -> usize {
        self.threads.max(1)
    }

    pub fn memory_limit(&self) -> usize {
        self.memory.unwrap_or(DEFAULT_MEMORY)
    }

    pub fn add_effort(&mut self, effort: Effort) {
        self.effort.nodes += effort.nodes;
        self.effort.updates += effort.updates;
    }

    /// Reports on work that is unfinished, and says whether the budget lets it go on.
    pub fn check_in(&mut self, solutions: u128, fraction: f64) -> ControlFlow<()> {
        if self.nodes_left() == 0 {
            self.out_of_budget = true;
            return Break(());
        }
        if let Some(watcher) = &mut self.watcher {
            watcher(solutions, self.effort.nodes, fraction);
        }
        Continue(())
    }

    /// Runs `search` on all threads, and returns the number of solutions that it found.
    pub fn run_search(
        &mut self,
        model: &Model,
        search: Search<'_, '_>,
        rival: Rival<'_, 'a>,
    ) -> u128 {
        let threads = search.hire.map_or(1, |_| self.thread_count());
        let interval = nodes_per_check_in(model);
        let first_interval = interval.min(self.nodes_left());
        let mut counted = Effort::default();
        let mut not_yet_counted = |total: Effort| {
            let earlier = std::mem::replace(&mut counted, total);
            Effort {
                nodes: total.nodes - earlier.nodes,
                updates: total.updates - earlier.updates,
            }
        };
        let mut supervise = |mut progress: Progress, effort| {
            self.add_effort(not_yet_counted(effort));
            rival(self, &mut progress)?;
            self.check_in(progress.solutions, progress.fraction)?;
            Continue(interval.min(self.nodes_left()))
        };
        let (solutions, effort) = share_out(search, threads, first_interval, &mut supervise);
        self.add_effort(not_yet_counted(effort));
        solutions
    }
}
