//! Visiting every solution, on one thread or several.

use super::budget::{Budget, Effort, Progress, Threads};
use super::model::Model;
use super::search::{fastest_engine, EngineMaker, Search, Visitor};
use std::ops::ControlFlow;

/// The threads that work on a [`Model`], and their budget. Every [`Solver`](super::Solver) has a
/// team. On its own, a team can only visit the solutions.
///
/// ```
/// use shared::cover::{Model, Team};
/// use std::ops::ControlFlow;
///
/// let mut model = Model::new(10, 0)?;
/// for item in (0..10).chain(0..10) {
///     model.add_option([item])?;
/// }
/// let mut solutions = 0;
/// Team::new(&model, 2).for_each(|_options| {
///     solutions += 1;
///     ControlFlow::Continue(())
/// });
/// assert_eq!(solutions, 1024);
/// # Ok::<(), shared::cover::ModelError>(())
/// ```
pub struct Team<'a> {
    pub(super) model: &'a Model,
    pub(super) budget: Budget<'a>,
}

impl<'a> Team<'a> {
    /// A team of up to `threads` threads. The caller's own is one of them, so 0 acts as 1.
    pub fn new(model: &'a Model, threads: usize) -> Self {
        let mut budget = Budget::unlimited();
        budget.threads = Threads::up_to(threads);
        Self { model, budget }
    }

    /// Has `watcher` called every 64 to 2,048 nodes. It holds up the search, so keep it quick.
    pub fn watch(&mut self, watcher: impl FnMut(Progress) + Send + 'a) {
        self.budget.watcher = Some(Box::new(watcher));
    }

    /// Calls `visit` with each solution until it breaks, always on the calling thread. With more
    /// than one thread, the order differs from run to run.
    pub fn for_each(&mut self, mut visit: impl FnMut(&[usize]) -> ControlFlow<()>) {
        self.search(fastest_engine, Some(&mut visit));
    }

    /// The effort of all this team's searches so far.
    pub fn effort(&self) -> Effort {
        self.budget.effort
    }

    /// Searches with an engine for each thread, and returns the number of solutions found.
    pub(super) fn search(
        &mut self,
        make_engine: EngineMaker,
        visitor: Option<Visitor<'_>>,
    ) -> u128 {
        let spawn = || make_engine(self.model);
        let mut engine = spawn();
        let mut search = Search::new(self.model, &mut *engine, Some(&spawn));
        search.visitor = visitor.map(|visitor| visitor as _);
        search.run(&mut self.budget).solutions
    }
}
