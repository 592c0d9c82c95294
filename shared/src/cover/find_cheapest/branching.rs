//! The guide of the branch and bound: it prunes by duals, and follows the linear program.
//!
//! Duals take long to improve, and a small subtree is searched sooner without. So each branch
//! first goes to a bounded search on bit sets, for about as long as its duals would take, and
//! becomes a node only if that is too little.

use super::duals::{Duals, Snapshot};
use super::incumbent::{Incumbent, ROUNDING};
use crate::cover::model::Model;
use crate::cover::search::bitsets::bounded::{bounded_search, BoundedSearch, MAX_COST};
use crate::cover::search::guided::Guide;
use crate::cover::search::Partial;

/// The passes over a node's duals. They end early if `PATIENCE` more pairs like the last would
/// not prune it.
const MIN_PASSES: usize = 4;
const MAX_PASSES: usize = 20;
const PATIENCE: f64 = 8.0;

/// Even an option whose reduced cost is the whole gap counts this much, since it must be tried.
const LEAST_WEIGHT: f64 = 0.05;

/// In the bounded search's units of time: what a node takes however small its table, what each branch may
/// take for each entry that duals would visit, and what counts as one update.
const BOUNDED_NODE_COST: usize = 20;
const BOUNDED_TIME_PER_ENTRY: usize = 40;
const BOUNDED_TIME_PER_UPDATE: usize = 10;

/// The bounded search's table has a bit for each item and option, which a sparse model does not repay.
const MAX_TABLE_BITS_PER_ENTRY: usize = 256;

/// The snapshots on the way down hold at most about this many figures.
const MAX_SNAPSHOT_FIGURES: usize = 1 << 20;

pub struct DualBound<'a> {
    duals: Duals,
    incumbent: &'a Incumbent<'a>,
    target: u128,
    /// The depth and the duals of each fork on the way down, and some spare ones after them.
    snapshots: Vec<(usize, Snapshot)>,
    forks: usize,
    bounded: Option<Box<dyn BoundedSearch + 'a>>,
}

impl<'a> DualBound<'a> {
    pub fn new(model: &'a Model, duals: Duals, incumbent: &'a Incumbent<'a>, target: u128) -> Self {
        Self {
            duals,
            incumbent,
            target,
            snapshots: Vec::new(),
            forks: 0,
            bounded: bounded_search(model),
        }
    }

    /// What the rest of a cover may cost.
    fn allowance(incumbent: &Incumbent<'_>, target: u128, partial: &Partial<'_>) -> Option<f64> {
        let exactly = incumbent
            .most_wanted(target)?
            .checked_sub(partial.cost_so_far())?;
        Some(exactly as f64 * (1.0 + ROUNDING))
    }

    /// Bans the options that would pass `allowance`, and returns a bound, unless that passes it.
    fn tighten(&mut self, partial: &mut Partial<'_>, allowance: f64) -> Option<f64> {
        self.duals.prepare(partial);
        let (mut bound, mut earlier) = (0.0, f64::MIN);
        for pass in 1..=MAX_PASSES {
            bound = self.duals.improve(partial);
            partial.updates += self.duals.live_options().len() as u64;
            if bound > allowance {
                return None;
            }
            if pass % 2 == 0 {
                if pass >= MIN_PASSES && bound + PATIENCE * (bound - earlier).abs() < allowance {
                    break;
                }
                earlier = bound;
            }
        }
        for &option in self.duals.live_options() {
            if bound + self.duals.reduced_cost(option) > allowance {
                partial.ban_option(option);
            }
        }
        Some(bound)
    }

    /// As `tighten`, starting from the duals of the fork above, which suit better than a cousin's.
    fn tighten_fork(&mut self, partial: &mut Partial<'_>, allowance: f64) -> Option<f64> {
        if let Some((_, above)) = self.snapshots[..self.forks].last() {
            self.duals.restore_from(above);
        }
        let bound = self.tighten(partial, allowance)?;
        if self.forks * (partial.model.items + partial.model.option_count()) < MAX_SNAPSHOT_FIGURES
        {
            if self.forks == self.snapshots.len() {
                self.snapshots.push(Default::default());
            }
            let (depth, snapshot) = &mut self.snapshots[self.forks];
            *depth = partial.taken().len();
            self.duals.save_to(snapshot);
            self.forks += 1;
        }
        Some(bound)
    }

    /// The open item with the least to search, where an option counts for less the nearer its
    /// reduced cost is to `gap`.
    fn tightest_item(&self, partial: &Partial<'_>, gap: f64) -> Option<usize> {
        let size = |item: usize| {
            let (options, need) = (partial.live_options(item), partial.columns[item].need);
            if options.len() <= need as usize {
                return options.len() as f64 - f64::from(need) - 1.0;
            }
            let share = |&option: &usize| {
                (1.0 - self.duals.reduced_cost(option).max(0.0) / gap).powi(2) + LEAST_WEIGHT
            };
            options.iter().map(share).sum()
        };
        let sizes = partial.open_items().map(|item| (size(item), item));
        Some(sizes.min_by(|a, b| a.0.total_cmp(&b.0))?.1)
    }

    /// Drops the branches that the bounded search can finish.
    fn search_ahead(
        &mut self,
        partial: &mut Partial<'_>,
        bound: f64,
        gap: f64,
        branches: &mut Vec<usize>,
    ) {
        let Some(bounded) = &mut self.bounded else {
            return;
        };
        let items: Vec<usize> = partial.open_items().collect();
        let entries: usize = items.iter().map(|&it| partial.live_options(it).len()).sum();
        let table_bits = partial.model.items * (items.len() + self.duals.live_options().len());
        if table_bits > MAX_TABLE_BITS_PER_ENTRY * entries {
            return;
        }
        // Rounded down, so that the bounded search never thinks a cover dearer than it is.
        let in_steps = |reduced_cost: f64| (reduced_cost / gap * MAX_COST as f64) as usize;
        let live = self
            .duals
            .live_options()
            .iter()
            .filter(|&&it| partial.is_live(it));
        let mut options: Vec<_> = live
            .map(|&it| (in_steps(self.duals.reduced_cost(it)).min(MAX_COST), it))
            .collect();
        options.sort_unstable();
        let node_cost = bounded.load(&items, &options) + BOUNDED_NODE_COST;
        let budget = BOUNDED_TIME_PER_ENTRY * entries / node_cost;
        let mut report = |rest: &[usize]| {
            self.incumbent.offer(&[partial.taken(), rest].concat());
            let gap = Self::allowance(self.incumbent, self.target, partial)? - bound;
            (gap >= 0.0).then(|| (in_steps(gap) + 1).min(MAX_COST))
        };
        let mut spent = 0;
        branches.retain(|&option| {
            let (place, mut nodes) = (options.iter().position(|it| it.1 == option), budget);
            let finished =
                place.is_some_and(|place| bounded.search_below(place, &mut nodes, &mut report));
            spent += budget - nodes;
            !finished
        });
        partial.updates += (spent * node_cost / BOUNDED_TIME_PER_UPDATE) as u64;
    }

    fn list_branches(
        &mut self,
        partial: &mut Partial<'_>,
        branches: &mut Vec<usize>,
    ) -> Option<()> {
        let allowance = Self::allowance(self.incumbent, self.target, partial)?;
        let Some(item) = partial.scarcest_ranked() else {
            self.incumbent.offer(partial.taken());
            return None;
        };
        let spare = |partial: &Partial<'_>, item: usize| {
            partial
                .live_options(item)
                .len()
                .checked_sub(partial.columns[item].need as usize)
        };
        if spare(partial, item)? == 0 {
            branches.push(partial.live_options(item)[0]);
            return Some(());
        }
        let bound = self.tighten_fork(partial, allowance)?;
        let gap = (allowance - bound).max(f64::MIN_POSITIVE);
        let item = self.tightest_item(partial, gap)?;
        let spare = spare(partial, item)?;
        branches.extend(partial.live_options(item));
        branches.sort_unstable_by(|&a, &b| self.duals.level(b).total_cmp(&self.duals.level(a)));
        branches.truncate(spare + 1);
        self.search_ahead(partial, bound, gap, branches);
        Some(())
    }
}

impl Guide for DualBound<'_> {
    const MUST_RETRACE: bool = false;

    /// Covers go straight to the incumbent.
    fn advise(&mut self, partial: &mut Partial<'_>, branches: &mut Vec<usize>) -> bool {
        let depth = partial.taken().len();
        self.forks = self.snapshots[..self.forks].partition_point(|(above, _)| *above < depth);
        self.list_branches(partial, branches);
        false
    }
}
