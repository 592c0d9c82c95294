//! What every engine does alike: counting effort and handing over solutions.

use std::ops::ControlFlow::{self, Break, Continue};

/// The work that searches took.
///
/// ```
/// use shared::cover::{Branching, Model, Solver};
///
/// let mut model = Model::new(1, 0)?;
/// model.add_option([0])?;
/// let mut solver = Solver::dancing_links(&model, Branching::FewestOptions);
/// solver.count();
/// assert_eq!(solver.effort().nodes, 2);
/// # Ok::<(), shared::cover::ModelError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// The nodes of the search tree: its root, and one for each option tried.
    pub nodes: u64,
    /// The removals from linked lists, which only Dancing Links makes.
    pub updates: u64,
}

impl Effort {
    /// Passes the figures to [`crate::counters::report`].
    pub fn report(self) {
        crate::counters::report("nodes", self.nodes);
        if self.updates > 0 {
            crate::counters::report("updates", self.updates);
        }
    }
}

/// Receives each solution, and may stop the search.
pub(super) type Visitor<'a> = &'a mut dyn FnMut(&[usize]) -> ControlFlow<()>;

/// An engine.
pub(super) trait Explore {
    /// Finds every solution that extends `walk.path`, whose options do not conflict, until
    /// `walk` says to stop.
    fn explore(&mut self, walk: &mut Walk<'_>) -> ControlFlow<()>;
}

/// The state of one search, apart from the engine's own.
pub(super) struct Walk<'a> {
    /// The options taken so far.
    pub path: Vec<usize>,
    pub effort: Effort,
    /// The search stops rather than let `effort.nodes` pass this.
    pub max_nodes: u64,
    pub out_of_budget: bool,
    pub solutions: u128,
    /// `None` when solutions are only counted.
    pub visitor: Option<Visitor<'a>>,
}

impl Walk<'_> {
    /// Counts a node, if the budget allows one more.
    #[inline]
    pub fn enter_node(&mut self) -> ControlFlow<()> {
        if self.effort.nodes >= self.max_nodes {
            self.out_of_budget = true;
            return Break(());
        }
        self.effort.nodes += 1;
        Continue(())
    }

    /// Takes `path` as a solution.
    #[inline]
    pub fn solution_found(&mut self) -> ControlFlow<()> {
        self.solutions += 1;
        match &mut self.visitor {
            Some(visitor) => visitor(&self.path),
            None => Continue(()),
        }
    }
}
