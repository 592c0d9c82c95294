//! The engine that asks a *guide* at each node of a [`Partial`]: the user's rules, the prices that
//! bound a cost, or just the fewest options.

use super::bitsets::{counting_engine, suits_bitsets};
use super::model::Model;
use super::partial::Partial;
use super::position::{search_from, Position};
use super::solver::Solver;
use super::walk::{Explore, Walk};
use std::ops::ControlFlow::{self, Continue};

/// With multiplicities, bit sets are never repacked, so they pay only for this many options.
const MAX_BITSET_OPTIONS: usize = 4096;

/// Decides what happens at a node.
pub(super) trait Guide {
    /// False if it does not matter that a solution is found twice.
    const MUST_RETRACE: bool = true;

    /// Lists the live options to try, in order, and returns whether the node is a solution.
    fn advise(&mut self, partial: &mut Partial<'_>, branches: &mut Vec<usize>) -> bool;

    /// Forgets the last search.
    fn start_afresh(&mut self) {}
}

struct Guided<'a, G> {
    partial: Partial<'a>,
    guide: G,
}

impl<G: Guide> Position for Guided<'_, G> {
    fn list_choices(&mut self, branches: &mut Vec<usize>) -> bool {
        self.guide.advise(&mut self.partial, branches)
    }

    fn retrace(&mut self, branches: &mut Vec<usize>) {
        if G::MUST_RETRACE {
            self.list_choices(branches);
        }
    }

    fn options_taken(&self) -> usize {
        self.partial.taken().len()
    }

    fn can_take(&self, option: usize) -> bool {
        self.partial.is_live_option(option)
    }

    fn step_down(&mut self, option: usize) {
        self.partial.take_live(option);
    }

    fn step_up(&mut self) -> Option<usize> {
        self.partial.undo_take()
    }

    fn rule_out(&mut self, option: usize) {
        self.partial.ban_option(option);
    }

    fn new_updates(&mut self) -> u64 {
        std::mem::take(&mut self.partial.updates)
    }
}

impl<G: Guide> Explore for Guided<'_, G> {
    fn explore(&mut self, walk: &mut Walk<'_>) -> ControlFlow<()> {
        self.partial.undo_all();
        self.guide.start_afresh();
        search_from(self, walk)
    }
}

/// The engine for a model whose options chosen in advance conflict.
struct Conflicted;

impl Explore for Conflicted {
    fn explore(&mut self, _: &mut Walk<'_>) -> ControlFlow<()> {
        Continue(())
    }
}

pub(super) fn guided_engine<'a>(
    model: &'a Model,
    guide: impl Guide + Send + 'a,
) -> Box<dyn Explore + Send + 'a> {
    match Partial::new(model) {
        Some(partial) => Box::new(Guided { partial, guide }),
        None => Box::new(Conflicted),
    }
}

/// Lists the branches on an open item, or with none, on whatever has room. Their order does not
/// depend on earlier searches, so that another thread can retrace them.
fn list_branches(partial: &Partial<'_>, item: Option<usize>, branches: &mut Vec<usize>) {
    if let Some(item) = item {
        branches.extend(partial.live_options(item));
        branches.sort_unstable();
        // The last few would leave the item with too few options.
        let others = partial.columns[item].need as usize - 1;
        branches.truncate(branches.len().saturating_sub(others));
    } else {
        for item in 0..partial.model.primary {
            branches.extend(partial.live_options(item));
        }
        branches.sort_unstable();
        branches.dedup();
    }
}

struct FewestOptions;

impl Guide for FewestOptions {
    fn advise(&mut self, partial: &mut Partial<'_>, branches: &mut Vec<usize>) -> bool {
        let item = partial.scarcest_ranked();
        list_branches(partial, item, branches);
        item.is_none()
    }
}

/// The engine for a model with multiplicities.
pub(super) fn multiplicity_engine(model: &Model) -> Box<dyn Explore + Send + '_> {
    let small = model.option_count() <= MAX_BITSET_OPTIONS && suits_bitsets(model);
    small
        .then(|| counting_engine(model))
        .flatten()
        .unwrap_or_else(|| guided_engine(model, FewestOptions))
}

struct UserRules<B, R> {
    bound: B,
    rule: R,
    least_cost: u128,
}

impl<B, R> Guide for UserRules<B, R>
where
    B: FnMut(&Partial<'_>, u128) -> bool,
    R: FnMut(&Partial<'_>) -> Option<usize>,
{
    fn advise(&mut self, partial: &mut Partial<'_>, branches: &mut Vec<usize>) -> bool {
        if !(self.bound)(partial, self.least_cost) {
            return false;
        }
        if partial.open_items().next().is_none() {
            self.least_cost = self.least_cost.min(partial.cost_so_far());
            list_branches(partial, None, branches);
            return true;
        }
        if let Some(item) = (self.rule)(partial) {
            let is_open = partial.columns.get(item).is_some_and(|it| it.need > 0);
            assert!(
                is_open,
                "the branching rule chose item {item}, which is not open"
            );
            list_branches(partial, Some(item), branches);
        }
        false
    }

    fn start_afresh(&mut self) {
        self.least_cost = u128::MAX;
    }
}

impl<'a> Solver<'a> {
    /// A solver that searches by your own rules. It answers every question by that search alone,
    /// on one thread.
    ///
    /// `bound` sees each node, with the least cost of the solutions that this search has found,
    /// which is `u128::MAX` at first. If it returns false, the node and all below it are skipped.
    /// `rule` then names the open item to branch on, or gives `None` to skip the node after all.
    /// The item's options are tried in the order they were added.
    ///
    /// ```
    /// use shared::cover::{Model, Solver};
    ///
    /// // Cut a strip of 10 cells into at most 3 pieces of at most 4 cells.
    /// let mut model = Model::new(10, 0)?;
    /// for start in 0..10 {
    ///     for end in start + 1..=10.min(start + 4) {
    ///         model.add_option(start..end)?;
    ///     }
    /// }
    /// let mut solver = Solver::with_rules(
    ///     &model,
    ///     |node, _| 4 * node.taken().len() + node.open_items().count() <= 4 * 3,
    ///     |node| node.open_items().next(),
    /// );
    /// assert_eq!(solver.count(), 6);
    /// # Ok::<(), shared::cover::ModelError>(())
    /// ```
    ///
    /// # Panics
    ///
    /// A search panics if `rule` names an item that is not open.
    pub fn with_rules(
        model: &'a Model,
        bound: impl FnMut(&Partial<'_>, u128) -> bool + Send + 'a,
        rule: impl FnMut(&Partial<'_>) -> Option<usize> + Send + 'a,
    ) -> Self {
        let guide = UserRules {
            bound,
            rule,
            least_cost: u128::MAX,
        };
        Self {
            engine: guided_engine(model, guide),
            make_engine: None,
            ..Self::around(model, |_| Box::new(Conflicted))
        }
    }
}
