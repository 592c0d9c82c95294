//! A quick search for the covers whose reduced costs add up to little.
//!
//! The options are in order of reduced cost, so those that a node can still afford are the first so
//! many, and one mask drops the rest. That is a weak bound, but a node takes a hundredth of the time
//! of a strong one.

use super::claims::Claims;
use super::column_counts::{ColumnCounts, Portable};
use super::fitting_claims;
use super::table::{for_common, merge, words_for, Table};
use crate::bits::BitSet;
use crate::cover::model::Model;
use crate::vector::Instructions;

/// Reduced costs are scaled to whole numbers up to this.
pub const MAX_COST: usize = 1023;

/// Is given a cover's options, and returns the most that a further one may cost, if any is wanted.
pub type Reporter<'a> = &'a mut dyn FnMut(&[usize]) -> Option<usize>;

/// A [`Bounded`] with any way to count columns.
pub trait BoundedSearch: Send {
    /// Sets the problem: these items, and these options with their reduced costs, in ascending order.
    /// Returns a figure in proportion to the time that a node takes.
    fn load(&mut self, items: &[usize], options: &[(usize, usize)]) -> usize;

    /// Reports the covers that have the option at `place`. Returns whether `nodes` were enough,
    /// and lowers that by those it took.
    fn search_below(&mut self, place: usize, nodes: &mut usize, report: Reporter<'_>) -> bool;
}

/// A search, unless the model is too large or has multiplicities.
pub fn bounded_search(model: &Model) -> Option<Box<dyn BoundedSearch + '_>> {
    let claims = fitting_claims(model).filter(|_| !model.has_multiplicities())?;
    Some(match Instructions::best() {
        Instructions::Portable => Box::new(Bounded::new(claims, Portable)),
        #[cfg(target_arch = "x86_64")]
        Instructions::Avx2(proof) => Box::new(Bounded::new(claims, super::avx2::Tiled::new(proof))),
    })
}

struct Bounded<'a, C> {
    claims: Claims<'a>,
    table: Table,
    counts: C,
    states: Vec<u64>,
    /// By place, and for each cost, the number of options that cost no more.
    costs: Vec<usize>,
    affordable: Vec<usize>,
    /// The most that a cover may cost.
    slack: Option<usize>,
    /// Each is a depth, an option's place, and the total with that option.
    untried: Vec<(usize, usize, usize)>,
    path: Vec<usize>,
}

impl<'a, C> Bounded<'a, C> {
    fn new(claims: Claims<'a>, counts: C) -> Self {
        Self {
            claims,
            table: Table::default(),
            counts,
            states: Vec::new(),
            costs: Vec::new(),
            affordable: Vec::new(),
            slack: None,
            untried: Vec::new(),
            path: Vec::new(),
        }
    }
}

impl<C: ColumnCounts> BoundedSearch for Bounded<'_, C> {
    fn load(&mut self, items: &[usize], options: &[(usize, usize)]) -> usize {
        self.table.items = items.to_vec();
        (self.costs, self.table.options) = options.iter().copied().unzip();
        self.table.fill(&self.claims);
        self.table.start_states(&mut self.states);
        self.counts.prepare(&self.table);
        self.affordable.clear();
        for (place, &cost) in self.costs.iter().enumerate() {
            self.affordable.resize(cost, place);
        }
        self.affordable.resize(MAX_COST + 1, options.len());
        self.slack = Some(MAX_COST);
        super::forecast::node_cost(options.len(), items.len())
    }

    fn search_below(&mut self, place: usize, nodes: &mut usize, report: Reporter<'_>) -> bool {
        let table = &self.table;
        let (words, width) = (table.option_words, table.state_words);
        self.untried.clear();
        self.untried.push((0, place, self.costs[place]));
        self.counts.accelerate(
            #[inline(always)]
            || {
                while let Some((depth, place, total)) = self.untried.pop() {
                    let Some(slack) = self.slack.and_then(|slack| slack.checked_sub(total)) else {
                        continue;
                    };
                    if *nodes == 0 {
                        return false;
                    }
                    *nodes -= 1;
                    self.path.truncate(depth);
                    self.path.push(table.options[place]);
                    let (parent, state) =
                        self.states[depth * width..][..2 * width].split_at_mut(width);
                    let (live, uncovered) = state.split_at_mut(words);
                    // The words of options that are too dear are never read again.
                    let affordable = self.affordable[slack];
                    let live = &mut live[..words_for(affordable)];
                    live.copy_from_slice(&parent[..live.len()]);
                    live[live.len() - 1] &= BitSet::below(affordable - 64 * (live.len() - 1)).0;
                    uncovered.copy_from_slice(&parent[words..]);
                    for &claim in self.claims.of_option(table.options[place]) {
                        let removed = table.removed_by_claim(claim);
                        merge(live, removed, |kept, gone| kept & !gone);
                        merge(uncovered, &removed[words..], |kept, gone| kept & !gone);
                    }
                    if uncovered.iter().all(|&word| word == 0) {
                        self.slack = report(&self.path);
                        continue;
                    }
                    let (count, item) = self.counts.scarcest(table, words, live, uncovered);
                    if count > 0 {
                        let start = self.untried.len();
                        for_common(live, table.column(item), |place| {
                            self.untried
                                .push((depth + 1, place, total + self.costs[place]));
                        });
                        self.untried[start..].reverse();
                    }
                }
                true
            },
        )
    }
}
