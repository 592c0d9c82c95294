//! Branch and bound on the exact linear relaxation, which wins where that is nearly a cover already,
//! as in crew scheduling.
//!
//! A node solves the relaxation and drops the options whose reduced cost is too high. Several
//! branches get a few pivots each way, and the one that raises the bound most is used (strong
//! branching). The search dives to a leaf, and then takes up the lowest bound.

use super::dividing::{fractional_branches, Pseudocosts};
use super::incumbent::{Incumbent, ROUNDING};
use super::simplex::{Simplex, Status, TOLERANCE};
use crate::cover::budget::Budget;
use crate::cover::model::Model;
use crate::random::Rng;

/// A pivot takes time in proportion to the square of the items, so there may be only this many.
const MAX_ITEMS: usize = 1500;

/// The pivots between two looks at the budget. Each counts as a node.
const PIVOTS_PER_CHECK_IN: usize = 16;

/// Strong branching tries this many branches, with this many pivots each way.
const TRIED_BRANCHES: usize = 8;
const TRIAL_PIVOTS: usize = 20;

/// Copying this many bytes is one unit of work.
const BYTES_PER_WORK: usize = 16;

pub struct LinearSearch<'a> {
    incumbent: &'a Incumbent<'a>,
    /// The nodes that are left. The last is being solved.
    open: Vec<Simplex<'a>>,
    max_open: usize,
    pseudocosts: Pseudocosts,
    pub is_past_root: bool,
    /// A copy of the root from when it was solved, for the caller to take.
    pub solved_root: Option<Simplex<'a>>,
    pub work: u64,
}

impl<'a> LinearSearch<'a> {
    /// A search, unless the model has colours or is too large.
    pub fn new(incumbent: &'a Incumbent<'a>, budget: &Budget<'_>) -> Option<Self> {
        let model = incumbent.model;
        let max_open = budget.memory / Simplex::bytes(model);
        (!model.has_colours() && model.items <= MAX_ITEMS && max_open > 0).then(|| Self {
            incumbent,
            open: vec![Simplex::new(
                model,
                incumbent.unit as f64,
                &mut Rng::new(budget.seed),
            )],
            max_open,
            pseudocosts: Pseudocosts::default(),
            is_past_root: false,
            solved_root: None,
            work: 0,
        })
    }

    /// About the least that a better solution could cost.
    pub fn bound(&self) -> f64 {
        self.open
            .iter()
            .map(|node| node.objective)
            .fold(f64::MAX, f64::min)
    }

    /// Searches on until its work reaches `deadline`, or the root is solved. Returns whether the
    /// incumbent is proved to be the cheapest, or `None` if rounding or memory has made it give up.
    pub fn resume(&mut self, deadline: u64, budget: &mut Budget<'_>) -> Option<bool> {
        while let Some(cutoff) = self.cutoff() {
            let Some(node) = self.open.last_mut() else {
                break;
            };
            if self.work >= deadline
                || self.solved_root.is_some()
                || budget.check_in(0, 0.0).is_break()
            {
                return Some(false);
            }
            budget.effort.nodes += PIVOTS_PER_CHECK_IN as u64;
            match node.solve(PIVOTS_PER_CHECK_IN, cutoff, &mut self.work) {
                Status::Unfinished => {}
                Status::Lost => return None,
                Status::Pruned => self.close_node(),
                Status::Optimal => self.expand(cutoff)?,
            }
        }
        Some(true)
    }

    /// The most that a better solution may cost, unless there can be none.
    fn cutoff(&self) -> Option<f64> {
        Some(self.incumbent.most_wanted(self.incumbent.total)? as f64 * (1.0 + ROUNDING))
    }

    /// Goes on with the lowest bound, or with the latest node where memory runs short.
    fn close_node(&mut self) {
        self.open.pop();
        let bound = self.bound();
        if let Some(place) = self.open.iter().position(|node| node.objective == bound) {
            if 2 * self.open.len() < self.max_open {
                self.open[place..].rotate_left(1);
            }
        }
    }

    /// Closes or divides the last node, which is solved.
    fn expand(&mut self, cutoff: f64) -> Option<()> {
        let (model, node) = (self.incumbent.model, self.open.last_mut()?);
        if !std::mem::replace(&mut self.is_past_root, true) {
            self.solved_root = Some(node.clone());
        }
        let mut branches = fractional_branches(model, node);
        if branches.is_empty() {
            let mut cover = node.options.clone();
            cover.retain(|&option| node.share(option) > 0.5);
            is_cover(model, &cover).then(|| self.incumbent.offer(&cover))?;
            let (cutoff, node) = (self.cutoff().unwrap_or(f64::MIN), self.open.last()?);
            return (node.proven_bound(&node.duals, 1.0, |_, _| ()) > cutoff)
                .then(|| self.close_node());
        }
        let mut reduced_costs = Vec::new();
        let bound = node.proven_bound(&node.duals, 1.0, |_, cost| reduced_costs.push(cost));
        let mut reduced_costs = reduced_costs.into_iter();
        node.fix(|_| (bound + reduced_costs.next()?.max(0.0) > cutoff).then_some(false));

        let (node, mut best) = (self.open.pop()?, (f64::MIN, Vec::new()));
        self.pseudocosts.keep_best(&mut branches, TRIED_BRANCHES);
        for (branch, share) in branches {
            let (mut gains, mut children) = ([0.0; 2], Vec::new());
            for holds in [false, true] {
                let mut child = node.clone();
                self.work += (Simplex::bytes(model) / BYTES_PER_WORK) as u64;
                child.fix(|option| branch.decides(holds, option, model));
                let status = child.solve(TRIAL_PIVOTS, cutoff, &mut self.work);
                gains[usize::from(holds)] =
                    (child.objective.min(cutoff) - node.objective).max(TOLERANCE);
                match status {
                    Status::Lost => return None,
                    Status::Pruned => {}
                    Status::Optimal | Status::Unfinished => children.push(child),
                }
            }
            self.pseudocosts.record((branch, share), gains);
            let is_decisive = children.len() < 2;
            if is_decisive || gains[0] * gains[1] > best.0 {
                best = (gains[0] * gains[1], children);
            }
            if is_decisive {
                break;
            }
        }
        if best.1.is_empty() {
            self.open.push(node);
            self.close_node();
        }
        self.open.extend(best.1);
        (self.open.len() <= self.max_open).then_some(())
    }
}

fn is_cover(model: &Model, options: &[usize]) -> bool {
    let mut counts = vec![0; model.items];
    for entry in options.iter().flat_map(|&option| model.entries_of(option)) {
        counts[entry.item as usize] += 1;
    }
    counts.iter().enumerate().all(|(item, count)| {
        let (least, most) = model.multiplicity(item);
        (least..=most).contains(count)
    })
}
