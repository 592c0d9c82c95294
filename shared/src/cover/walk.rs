//! What every engine does alike: keeping its place in the tree, counting effort and handing
//! over solutions.

use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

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
    /// The nodes of the search tree: its root, and one for each option tried. Where solutions are
    /// not visited, each class of partial solutions that is extended counts as one.
    pub nodes: u64,
    /// The removals from items' lists of options, of which bit sets make none.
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

/// Looks in on a search that has reached its checkpoint, and stops it or sets the next one.
pub(super) type Supervisor<'a> = &'a mut dyn FnMut(&mut Walk<'_>) -> ControlFlow<()>;

/// A node on the way from the root, with the options that may be tried there.
pub(super) struct Fork {
    /// The length of the path to the node.
    pub depth: usize,
    /// Where its options lie in `Walk::branches`.
    pub all: Range<usize>,
    pub untried: Range<usize>,
}

/// The state of one search, apart from the engine's own. The untried branches are kept here so
/// that, whatever the engine, they can be measured for progress or given to another thread.
#[derive(Default)]
pub(super) struct Walk<'a> {
    /// The options taken so far.
    pub path: Vec<usize>,
    pub forks: Vec<Fork>,
    /// Each is an option, and the number that the engine knows it by.
    pub branches: Vec<(usize, usize)>,
    pub effort: Effort,
    pub solutions: u128,
    /// `None` when solutions are only counted.
    pub visitor: Option<Visitor<'a>>,
    /// A number of nodes. With no supervisor, it is the end of the budget.
    pub checkpoint: u64,
    pub supervisor: Option<Supervisor<'a>>,
    pub out_of_budget: bool,
}

impl Walk<'_> {
    /// Counts a node, if the search may go on.
    #[inline(always)]
    pub fn enter_node(&mut self) -> ControlFlow<()> {
        if self.effort.nodes >= self.checkpoint {
            self.pass_checkpoint()?;
        }
        self.effort.nodes += 1;
        Continue(())
    }

    #[cold]
    fn pass_checkpoint(&mut self) -> ControlFlow<()> {
        let Some(supervisor) = self.supervisor.take() else {
            self.out_of_budget = true;
            return Break(());
        };
        let flow = supervisor(self);
        self.supervisor = Some(supervisor);
        flow
    }

    /// Makes the current node a fork, with the last `count` of `branches` to try.
    #[inline(always)]
    pub fn fork(&mut self, count: usize) {
        let all = self.branches.len() - count..self.branches.len();
        let (depth, untried) = (self.path.len(), all.clone());
        self.forks.push(Fork {
            depth,
            all,
            untried,
        });
    }

    /// Moves the path to the next branch of the last fork, and returns the engine's number for
    /// it. If none is left, the fork is dropped.
    #[inline(always)]
    pub fn next_branch(&mut self) -> Option<usize> {
        let fork = self.forks.last_mut()?;
        let Some(index) = fork.untried.next() else {
            self.branches.truncate(fork.all.start);
            self.forks.pop();
            return None;
        };
        let (option, number) = self.branches[index];
        self.path.truncate(fork.depth);
        self.path.push(option);
        Some(number)
    }

    /// Takes `path` as a solution.
    #[inline(always)]
    pub fn solution_found(&mut self) -> ControlFlow<()> {
        self.solutions += 1;
        match &mut self.visitor {
            Some(visitor) => visitor(&self.path),
            None => Continue(()),
        }
    }
}
