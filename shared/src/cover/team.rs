//! Visiting solutions on several threads.

use super::office::{share_out, Progress, Search, SharedVisitor, MAX_NODES_PER_CHECK_IN};
use super::solver::suitable_engine;
use super::walk::Effort;
use super::Model;
use std::ops::ControlFlow::{self, Continue};

/// Visits a [`Model`]'s solutions on one or more threads, each with its own copy of the engine
/// that [`Solver::automatic`](super::Solver::automatic) picks. Every other question is better put
/// to a solver, which can [use threads](super::Solver::use_threads) too.
///
/// ```
/// use shared::cover::{Model, Team};
///
/// let mut model = Model::new(10, 0)?;
/// for item in (0..10).chain(0..10) {
///     model.add_option([item])?;
/// }
/// let mut team = Team::new(&model, 2);
/// team.watch(|progress| eprintln!("{:.0}%", 100.0 * progress.fraction));
/// assert_eq!(team.count_up_to(u128::MAX), 1024);
/// assert_eq!(team.count_up_to(100), 100);
/// # Ok::<(), shared::cover::ModelError>(())
/// ```
pub struct Team<'a> {
    model: &'a Model,
    threads: usize,
    watcher: Option<Box<dyn FnMut(Progress) + Send + 'a>>,
    effort: Effort,
}

impl<'a> Team<'a> {
    /// A team of up to `threads` threads. The caller's own is one of them, so 0 acts as 1.
    pub fn new(model: &'a Model, threads: usize) -> Self {
        Self {
            model,
            threads: threads.max(1),
            watcher: None,
            effort: Effort::default(),
        }
    }

    /// Has `watcher` called every few thousand nodes. It holds up the search, so keep it quick.
    pub fn watch(&mut self, watcher: impl FnMut(Progress) + Send + 'a) {
        self.watcher = Some(Box::new(watcher));
    }

    /// The number of solutions, or `limit` if there are at least that many.
    pub fn count_up_to(&mut self, limit: u128) -> u128 {
        self.search_together(limit, None).min(limit)
    }

    /// As [`for_each`](super::Solver::for_each) on a solver. Calls never overlap, and none follows
    /// one that breaks. With more than one thread, the order differs from run to run.
    pub fn for_each(&mut self, mut visit: impl FnMut(&[usize]) -> ControlFlow<()> + Send) {
        self.search_together(u128::MAX, Some(&mut visit));
    }

    /// The effort of all this team's searches so far.
    pub fn effort(&self) -> Effort {
        self.effort
    }

    fn search_together(&mut self, limit: u128, visitor: Option<SharedVisitor<'_>>) -> u128 {
        let model = self.model;
        let Some(root) = model.opening() else {
            return 0;
        };
        let hire = || suitable_engine(model);
        let search = Search {
            root,
            engine: &mut *hire(),
            hire: Some(&hire),
            limit,
            visitor: visitor.map(|visitor| visitor as _),
        };
        let mut report = |progress, _| {
            if let Some(watcher) = &mut self.watcher {
                watcher(progress);
            }
            Continue(MAX_NODES_PER_CHECK_IN)
        };
        let (solutions, effort) =
            share_out(search, self.threads, MAX_NODES_PER_CHECK_IN, &mut report);
        self.effort.nodes += effort.nodes;
        self.effort.updates += effort.updates;
        solutions
    }
}
