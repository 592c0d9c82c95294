//! Deciding when a smaller table is worth making, from the subtrees seen so far.

use super::table::{words_for, Table};

/// What repacking costs for each live option, and at the least, in the units of `node_cost`.
const REPACK_COST: usize = 14;
const REPACK_SETUP: usize = 20 * REPACK_COST;
/// Repacking also clears a row for each claim, and this many words cost one unit.
const WORDS_CLEARED: usize = 8;
/// A new table must save at least one part in this many, which keeps the recursion shallow.
const LEAST_SAVING: usize = 4;

/// Each new subtree makes up one part in this many of a running average.
const MEMORY: usize = 8;
/// A larger subtree counts as this many nodes, so that one giant is soon forgotten.
const MAX_SUBTREE: usize = 1 << 20;
/// Forks with this many branches or more are alike.
const MANY_BRANCHES: usize = 4;
/// The options of this many items are counted at once.
const BLOCK: usize = 16;

/// In proportion to the time that a node takes in a table of this size: a pass over the options
/// for each block of items, and one more to take an option.
#[inline(always)]
pub fn node_cost(options: usize, items: usize) -> usize {
    words_for(options) * ((items + BLOCK - 1) / BLOCK + 1)
}

/// Forks are of one *kind* if they have as many uncovered items and about as many branches.
pub struct Forecast {
    /// The nodes visited so far.
    nodes: usize,
    /// For each kind of fork, the usual number of nodes below it, times `MEMORY`.
    subtrees: Vec<usize>,
    /// For each open fork, its kind and the value that `nodes` had.
    open: Vec<(usize, usize)>,
}

impl Forecast {
    pub fn new(items: usize) -> Self {
        Self {
            nodes: 0,
            subtrees: vec![0; MANY_BRANCHES * (items + 1)],
            open: Vec::new(),
        }
    }

    /// Forgets the forks that a stopped search left open.
    pub fn restart(&mut self) {
        self.open.clear();
    }

    #[inline(always)]
    pub fn add_nodes(&mut self, nodes: usize) {
        self.nodes = self.nodes.wrapping_add(nodes);
    }

    /// Starts to measure a fork, and returns the number of nodes that it is likely to lead to.
    #[inline(always)]
    pub fn open_fork(&mut self, items: usize, branches: usize) -> usize {
        let kind = MANY_BRANCHES * items + branches.min(MANY_BRANCHES) - 1;
        self.open.push((kind, self.nodes));
        self.subtrees[kind] / MEMORY
    }

    #[inline(always)]
    pub fn close_fork(&mut self) {
        if let Some((kind, start)) = self.open.pop() {
            let usual = &mut self.subtrees[kind];
            *usual = *usual - *usual / MEMORY + self.nodes.wrapping_sub(start).min(MAX_SUBTREE);
        }
    }
}

/// Whether `nodes` nodes would save more in a table of `options` and `items` than it costs to
/// make.
#[inline(always)]
pub fn repacking_pays(table: &Table, options: usize, items: usize, nodes: usize) -> bool {
    let old = node_cost(table.options.len(), table.items.len());
    let saving = old - node_cost(options, items);
    let clearing = table.claims * words_for(options) / WORDS_CLEARED;
    let price = REPACK_SETUP + REPACK_COST * options + clearing;
    LEAST_SAVING * saving >= old && nodes.saturating_mul(saving) > price
}
