//! The bound on a cost: Lagrangian relaxation.
//!
//! Give each item any number, its *dual*. An option's *reduced cost* is its cost less its items'
//! duals. A solution collects the dual of each item once, whichever options it has, so
//!
//! ```text
//! its cost = the sum of the duals + the sum of its options' reduced costs
//!          ≥ the sum of the duals + the sum of all negative reduced costs.
//! ```
//!
//! An item that may be covered more or less often counts with whichever number makes the bound
//! lowest. An item with colours has no dual.
//!
//! The best duals give the bound of the linear program in which a *share* of each option may be
//! taken. They are approached by the augmented Lagrangian method: a pass moves each item's dual
//! until its options' shares add up to what it needs, and then lowers each share by its reduced
//! cost. The bound holds for any duals, so slow convergence cannot make it wrong.

use super::incumbent::ROUNDING;
use super::simplex::Simplex;
use crate::cover::model::{Model, UNCOLOURED};
use crate::cover::search::Partial;

/// The first duals are found in stages, after each of which `penalty` is brought nearer to its
/// part of the usual reduced cost: that of the last of the good options.
const PASSES_PER_STAGE: usize = 15;
const PENALTY_PER_REDUCED_COST: f64 = 0.3;
const MIN_STAGES: usize = 3;
const MAX_RESCALING: f64 = 8.0;
const GOOD_OPTIONS_PER_ITEM: usize = 2;

/// Stages go on while one raises the bound by this part of the usual reduced cost for each item.
const LEAST_GAIN: f64 = 0.03;

/// A dual moves this many times as far as is safe, since the next duals partly undo its effect.
const OVERSHOOT: f64 = 1.4;

#[derive(Clone)]
pub struct Duals {
    /// For each item.
    duals: Vec<f64>,
    has_dual: Vec<bool>,
    /// For each option, its share times `penalty`.
    shares: Vec<f64>,
    /// For each live option, that less its reduced cost: the share it will have after this pass.
    levels: Vec<f64>,
    /// The reduced cost that takes away a whole share in one pass. The smaller it is, the faster shares
    /// move and the slower duals do.
    penalty: f64,
    /// The items with a dual and live options, and those options.
    items: Vec<usize>,
    options: Vec<usize>,
    /// The most that the sizes of the duals have added up to since the levels were worked out.
    magnitude: f64,
}

/// Duals and shares, kept at a fork so that each of its branches starts from them.
#[derive(Default)]
pub struct Snapshot {
    duals: Vec<(usize, f64)>,
    shares: Vec<(usize, f64)>,
}

impl Duals {
    /// Duals of 0. Every cost is a multiple of `unit`.
    pub fn starting(model: &Model, unit: f64) -> Self {
        let median = *model
            .costs
            .clone()
            .select_nth_unstable(model.costs.len() / 2)
            .1 as f64;
        let mut has_dual = vec![true; model.items];
        for entry in model.entries.iter().filter(|it| it.colour != UNCOLOURED) {
            has_dual[entry.item as usize] = false;
        }
        Self {
            duals: vec![0.0; model.items],
            has_dual,
            shares: vec![0.0; model.option_count()],
            levels: vec![0.0; model.option_count()],
            penalty: median.max(unit) * PENALTY_PER_REDUCED_COST,
            items: Vec::new(),
            options: Vec::new(),
            magnitude: 0.0,
        }
    }

    /// Improves the duals and their `bound` for up to `stages` stages. Returns whether they settled.
    pub fn converge(
        &mut self,
        partial: &Partial<'_>,
        stages: usize,
        unit: f64,
        bound: &mut f64,
    ) -> bool {
        self.prepare(partial);
        (1..=stages).any(|stage| {
            let before = *bound;
            for _ in 0..PASSES_PER_STAGE {
                *bound = larger(*bound, self.improve(partial));
            }
            let factor = self.good_reduced_cost(partial).max(unit) / self.usual_reduced_cost();
            let gain = (*bound - before) / partial.model.primary as f64 / self.usual_reduced_cost();
            let is_settled =
                stage >= MIN_STAGES && gain < LEAST_GAIN && (0.5..2.0).contains(&factor);
            if !is_settled {
                self.rescale(factor.clamp(1.0 / MAX_RESCALING, MAX_RESCALING));
            }
            self.prepare(partial);
            is_settled
        })
    }

    /// Takes over the solution of the linear program.
    pub fn adopt(&mut self, partial: &Partial<'_>, solved: &Simplex<'_>, unit: f64) {
        self.duals.clone_from(&solved.duals);
        for (option, share) in self.shares.iter_mut().enumerate() {
            *share = solved.share(option).max(0.0) * self.penalty;
        }
        self.prepare(partial);
        self.rescale(self.good_reduced_cost(partial).max(unit) / self.usual_reduced_cost());
        self.prepare(partial);
    }

    /// The reduced cost that a few options for each item are below. It sets the scale of the penalty.
    fn good_reduced_cost(&self, partial: &Partial<'_>) -> f64 {
        let mut costs = Vec::from_iter(self.options.iter().map(|&it| self.reduced_cost(it)));
        let rank = (GOOD_OPTIONS_PER_ITEM * partial.model.primary).min(costs.len() - 1);
        *costs.select_nth_unstable_by(rank, f64::total_cmp).1
    }

    fn rescale(&mut self, factor: f64) {
        self.penalty *= factor;
        self.shares.iter_mut().for_each(|share| *share *= factor);
    }

    /// About the reduced cost of a good option.
    pub fn usual_reduced_cost(&self) -> f64 {
        self.penalty / PENALTY_PER_REDUCED_COST
    }

    pub fn save_to(&self, Snapshot { duals, shares }: &mut Snapshot) {
        duals.clear();
        duals.extend(self.items.iter().map(|&it| (it, self.duals[it])));
        shares.clear();
        shares.extend(self.options.iter().map(|&it| (it, self.shares[it])));
    }

    pub fn restore_from(&mut self, snapshot: &Snapshot) {
        for &(item, dual) in &snapshot.duals {
            self.duals[item] = dual;
        }
        for &(option, share) in &snapshot.shares {
            self.shares[option] = share;
        }
    }

    /// Gets ready for passes over what `partial` leaves, in which no open item is short of options.
    pub fn prepare(&mut self, partial: &Partial<'_>) {
        let model = partial.model;
        self.items.clear();
        let is_wanted = |&item: &usize| partial.columns[item].size > 0 && self.has_dual[item];
        self.items.extend((0..model.items).filter(is_wanted));
        self.options.clear();
        self.options
            .extend((0..model.option_count()).filter(|&it| partial.is_live(it)));
        for &option in &self.options {
            let duals = model
                .entries_of(option)
                .iter()
                .map(|it| self.duals[it.item as usize]);
            let reduced_cost = model.cost_of(option) as f64 - duals.sum::<f64>();
            self.levels[option] = self.shares[option] - reduced_cost;
        }
        self.magnitude = self.items.iter().map(|&item| self.duals[item].abs()).sum();
    }

    /// Improves the duals, and returns a lower bound on the cost of completing `partial`.
    pub fn improve(&mut self, partial: &Partial<'_>) -> f64 {
        let (mut bound, mut magnitude) = (0.0, 0.0);
        let (levels, shares) = (&mut self.levels[..], &mut self.shares[..]);
        // An item that is covered once limits its options' shares by itself.
        let cap = if partial.model.has_multiplicities() {
            self.penalty
        } else {
            f64::MAX
        };
        for &item in &self.items {
            let (options, column) = (partial.live_options(item), partial.columns[item]);
            let (mut covered, mut active, mut highest) = (0.0, 0, f64::MIN);
            for &option in options {
                let level = levels[option];
                covered += smaller(larger(level, 0.0), cap);
                active += u32::from(level > -self.penalty);
                highest = larger(level, highest);
            }
            // A change of dual is spread over the options that have a share or could gain one.
            let (covered, step) = (
                covered + smaller(highest, 0.0),
                OVERSHOOT / f64::from(active.max(1)),
            );
            let (least, most) = (
                column.need.max(0) as f64,
                column.room.min(column.size as i32) as f64,
            );
            let old = self.duals[item];
            let dual_for = |times: f64| old + (times * self.penalty - covered) * step;
            let floor = if least > 0.0 {
                larger(dual_for(least), 0.0)
            } else {
                0.0
            };
            let dual = floor + smaller(dual_for(most), 0.0);
            self.duals[item] = dual;
            options
                .iter()
                .for_each(|&option| levels[option] += dual - old);
            bound += smaller(dual * least, dual * most);
            magnitude += dual.abs() * most;
        }
        for &option in &self.options {
            let (level, share) = (&mut levels[option], &mut shares[option]);
            let profit = *level - *share;
            bound -= larger(profit, 0.0);
            *share = smaller(larger(*level, 0.0), cap);
            *level = *share + profit;
        }
        self.magnitude = self.magnitude.max(magnitude);
        bound - ROUNDING * (self.magnitude + bound.abs() + self.penalty)
    }

    /// The options that were live at `prepare`.
    pub fn live_options(&self) -> &[usize] {
        &self.options
    }

    /// Taking an option raises the bound by its reduced cost, if that is positive.
    pub fn reduced_cost(&self, option: usize) -> f64 {
        self.shares[option] - self.levels[option]
    }

    /// How much of `option` the linear program takes, or if negative, how far it is from any.
    pub fn level(&self, option: usize) -> f64 {
        self.levels[option] / self.penalty
    }
}

/// These are one instruction each, where `f64::max` and `min` must also look out for NaN.
#[inline(always)]
fn larger(first: f64, second: f64) -> f64 {
    if first > second {
        first
    } else {
        second
    }
}

#[inline(always)]
fn smaller(first: f64, second: f64) -> f64 {
    if first < second {
        first
    } else {
        second
    }
}
