//! What every engine does alike: keeping its place in the tree, counting effort and handing
//! over solutions.

use crate::cover::budget::Effort;
use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::{AddAssign, Range};

/// Forks below this many hold too little of the tree to show in a report of progress.
const FORKS_MEASURED: usize = 64;

/// What a search has found, and what that took.
#[derive(Clone, Copy, Default)]
pub struct Findings {
    pub solutions: u128,
    pub effort: Effort,
}

impl AddAssign for Findings {
    fn add_assign(&mut self, more: Self) {
        self.solutions += more.solutions;
        self.effort += more.effort;
    }
}

/// Receives each solution, and may stop the search.
pub type Visitor<'a> = &'a mut dyn FnMut(&[usize]) -> ControlFlow<()>;

/// A way to search.
pub trait Engine: Send {
    /// Finds every solution that extends `walk.path`, whose options do not conflict, until
    /// `walk` says to stop.
    fn explore(&mut self, walk: &mut Walk<'_>) -> ControlFlow<()>;
}

/// Looks in on a search that has reached its checkpoint, and stops it or sets the next one.
type CheckIn<'a> = &'a mut dyn FnMut(&mut Walk<'_>) -> ControlFlow<()>;

/// A node on the way from the root, with the options that may be tried there.
pub struct Fork {
    /// The length of the path to the node.
    pub depth: usize,
    /// Where its options lie in `Walk::branches`.
    pub all: Range<usize>,
    pub untried: Range<usize>,
}

/// The state of one search, apart from the engine's own. The untried branches are kept here so
/// that, whatever the engine, they can be measured for progress or given to another thread.
#[derive(Default)]
pub struct Walk<'a> {
    /// The options taken so far.
    pub path: Vec<usize>,
    pub forks: Vec<Fork>,
    /// Each is an option, and the number that the engine knows it by.
    pub branches: Vec<(usize, usize)>,
    pub findings: Findings,
    /// `None` when solutions are only counted.
    pub visitor: Option<Visitor<'a>>,
    /// The number of nodes at which `on_checkpoint` is called. Without that, the search stops.
    pub checkpoint: u64,
    pub on_checkpoint: Option<CheckIn<'a>>,
}

impl Walk<'_> {
    /// Gets ready for a search below `path`.
    pub fn start_at(&mut self, path: Vec<usize>) {
        self.path = path;
        self.forks.clear();
        self.branches.clear();
    }

    /// The part of the tree that is yet to be searched, if the branches of a fork are all as large.
    pub fn unfinished(&self) -> f64 {
        let (mut share, mut untried) = (1.0, 0.0);
        for fork in self.forks.iter().take(FORKS_MEASURED) {
            share /= fork.all.len() as f64;
            untried += share * fork.untried.len() as f64;
        }
        untried + share
    }

    /// Counts a node, if the search may go on.
    #[inline(always)]
    pub fn enter_node(&mut self) -> ControlFlow<()> {
        if self.findings.effort.nodes >= self.checkpoint {
            self.pass_checkpoint()?;
        }
        self.findings.effort.nodes += 1;
        Continue(())
    }

    #[cold]
    pub fn pass_checkpoint(&mut self) -> ControlFlow<()> {
        let Some(check_in) = self.on_checkpoint.take() else {
            return Break(());
        };
        let flow = check_in(self);
        self.on_checkpoint = Some(check_in);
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
        self.findings.solutions += 1;
        match &mut self.visitor {
            Some(visitor) => visitor(&self.path),
            None => Continue(()),
        }
    }
}
