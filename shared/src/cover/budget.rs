//! What a question may use, whatever the method: nodes, memory and threads. It also carries the
//! seed, and the one report of progress.

use std::fmt;
use std::ops::AddAssign;
use std::ops::ControlFlow::{self, Break, Continue};

const DEFAULT_MEMORY: usize = 256 << 20;

/// Each thread has a copy of the engine, and no machine gains from more.
const MAX_THREADS: usize = 256;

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
    /// The nodes of the search tree: its root, and one for each option tried. A decision of the
    /// learner is a node, and so is each class of merged partial solutions that is extended.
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

impl AddAssign for Effort {
    fn add_assign(&mut self, more: Self) {
        self.nodes += more.nodes;
        self.updates += more.updates;
    }
}

/// How far a search has come. A question may take several searches, such as one for each
/// independent part of the model, and then `solutions` and `fraction` start again with each.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The solutions found so far.
    pub solutions: u128,
    /// The nodes visited so far.
    pub nodes: u64,
    /// A guess at the part of the search that is done, from 0 to 1.
    pub fraction: f64,
}

/// A question needed more nodes than [`Solver::within`](super::Solver::within) allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OutOfBudget;

impl fmt::Display for OutOfBudget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the search ran out of budget")
    }
}

impl std::error::Error for OutOfBudget {}

/// How many threads may work on a question, the caller's own included.
#[derive(Clone, Copy)]
pub enum Threads {
    One,
    Many(usize),
}

impl Threads {
    pub fn up_to(count: usize) -> Self {
        match count {
            0 | 1 => Self::One,
            _ => Self::Many(count.min(MAX_THREADS)),
        }
    }

    pub fn count(self) -> usize {
        match self {
            Self::One => 1,
            Self::Many(count) => count,
        }
    }
}

/// Every method counts its effort here, and asks here whether it may go on.
pub struct Budget<'a> {
    pub effort: Effort,
    /// The value of `effort.nodes` at which work stops.
    max_nodes: u64,
    /// Whether that has stopped any work, whose answer then means nothing.
    pub cut_short: bool,
    /// The bytes for merged partial solutions, and for the linear search's open nodes.
    pub memory: usize,
    pub threads: Threads,
    pub seed: u64,
    pub watcher: Option<Box<dyn FnMut(Progress) + Send + 'a>>,
}

/// The state of a budget before [`Budget::tighten`].
pub struct OuterLimit {
    max_nodes: u64,
    cut_short: bool,
}

impl Budget<'_> {
    pub fn of_nodes(max_nodes: u64) -> Self {
        Self {
            effort: Effort::default(),
            max_nodes,
            cut_short: false,
            memory: DEFAULT_MEMORY,
            threads: Threads::One,
            seed: 0,
            watcher: None,
        }
    }

    pub fn unlimited() -> Self {
        Self::of_nodes(u64::MAX)
    }

    #[inline]
    pub fn nodes_left(&self) -> u64 {
        self.max_nodes.saturating_sub(self.effort.nodes)
    }

    /// Counts a node. `None` means that there is no room for it.
    #[inline]
    pub fn enter_node(&mut self) -> Option<()> {
        self.cut_short |= self.nodes_left() == 0;
        self.effort.nodes += u64::from(!self.cut_short);
        (!self.cut_short).then_some(())
    }

    /// Reports on work that is unfinished, and says whether it may go on.
    pub fn check_in(&mut self, solutions: u128, fraction: f64) -> ControlFlow<()> {
        self.cut_short |= self.nodes_left() == 0;
        if self.cut_short {
            return Break(());
        }
        if let Some(watcher) = &mut self.watcher {
            watcher(Progress {
                solutions,
                nodes: self.effort.nodes,
                fraction,
            });
        }
        Continue(())
    }

    /// Allows at most `nodes` more, until [`Budget::restore`].
    pub fn tighten(&mut self, nodes: u64) -> OuterLimit {
        let inner = self.effort.nodes + nodes.min(self.nodes_left());
        OuterLimit {
            max_nodes: std::mem::replace(&mut self.max_nodes, inner),
            cut_short: std::mem::take(&mut self.cut_short),
        }
    }

    /// Goes back to the outer limit, and tells whether the inner one was enough.
    pub fn restore(&mut self, outer: OuterLimit) -> Result<(), OutOfBudget> {
        let was_enough = !self.cut_short;
        self.cut_short = outer.cut_short || (self.cut_short && self.max_nodes >= outer.max_nodes);
        self.max_nodes = outer.max_nodes;
        was_enough.then_some(()).ok_or(OutOfBudget)
    }
}
