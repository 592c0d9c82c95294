//! The linear relaxation, solved to its optimum by the dual simplex method.
//!
//! Each option is a variable from 0 to 1. Each item is a row, with a *slack* variable that makes the
//! row add up to 0. One variable for each row is *basic*, and the others stand at a bound, always the
//! one that their reduced cost favours. A *pivot* takes a basic variable that is out of its bounds
//! out of the basis. That raises the objective, which is a lower bound all along.
//!
//! Tightening a variable's bounds keeps all that true, so a branch goes on from its parent's basis.
//! The basis is kept as a dense inverse, which suits up to a thousand or so items. Nothing here is
//! trusted: [`Simplex::proven_bound`] works out afresh what the duals prove.

use super::incumbent::ROUNDING;
use crate::cover::model::Model;
use crate::random::Rng;
use crate::vector::Instructions;

/// A variable is within its bounds, or a whole number, if it is this near.
pub const TOLERANCE: f64 = 1e-6;

/// No pivot is smaller than this, and an entry of the inverse is 0 below the second figure.
const MIN_PIVOT: f64 = 1e-7;
const NEGLIGIBLE: f64 = 1e-11;

/// Each cost rises at random by up to this part of the costs' unit, since ties make the method
/// stall. A reduced cost may have the wrong sign by the second part, to allow a larger pivot.
const PERTURBATION: f64 = 1e-4;
const SLIP: f64 = 1e-8;

/// This many entries of the inverse are updated in the time of one entry of the model.
const INVERSE_ENTRIES_PER_WORK: usize = 4;

/// Why pivoting stopped.
#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Optimal,
    /// It is proved that no solution is within the cut-off.
    Pruned,
    Unfinished,
    /// Rounding has spoilt the basis.
    Lost,
}

#[derive(Clone, Copy)]
struct Variable {
    lower: f64,
    upper: f64,
    value: f64,
}

/// A variable that may enter the basis.
#[derive(Clone, Copy)]
struct Candidate {
    variable: u32,
    /// The way that it can move, 1 or −1.
    direction: f32,
    reduced_cost: f64,
    /// Its entry in the pivot's row.
    entry: f64,
}

#[derive(Clone)]
pub struct Simplex<'a> {
    model: &'a Model,
    unit: f64,
    /// The options, and then the items' slacks.
    variables: Vec<Variable>,
    /// The options that may still be taken.
    pub options: Vec<usize>,
    candidates: Vec<Candidate>,
    /// For each row: its basic variable, its row of the inverse, and that row's squared length.
    basis: Vec<usize>,
    inverse: Vec<f64>,
    weights: Vec<f64>,
    pub duals: Vec<f64>,
    pub objective: f64,
}

impl<'a> Simplex<'a> {
    /// The basis of all slacks, for a model without colours whose costs are multiples of `unit`.
    pub fn new(model: &'a Model, unit: f64, rng: &mut Rng) -> Self {
        let (options, items) = (model.option_count(), model.items);
        let between = |lower: f64, upper: f64| Variable {
            lower,
            upper,
            value: 0.0,
        };
        let mut variables = vec![between(0.0, 1.0); options];
        variables.extend((0..items).map(|item| {
            let (least, most) = model.multiplicity(item);
            between(-f64::from(most.min(options as u32)), -f64::from(least))
        }));
        let mut candidate = |option: usize| Candidate {
            variable: option as u32,
            direction: 1.0,
            reduced_cost: model.cost_of(option) as f64
                + unit * PERTURBATION * rng.next_u64() as f64 / u64::MAX as f64,
            entry: 0.0,
        };
        let mut inverse = vec![0.0; items * items];
        inverse
            .iter_mut()
            .step_by(items + 1)
            .for_each(|entry| *entry = 1.0);
        Self {
            model,
            unit,
            variables,
            options: (0..options).collect(),
            candidates: (0..options).map(&mut candidate).collect(),
            basis: (options..options + items).collect(),
            inverse,
            weights: vec![1.0; items],
            duals: vec![0.0; items],
            objective: 0.0,
        }
    }

    /// About the memory of one copy.
    pub fn bytes(model: &Model) -> usize {
        let per_variable = 2 * std::mem::size_of::<(Variable, usize)>();
        model.items.saturating_mul(model.items * 8)
            + (model.option_count() + model.items) * per_variable
    }

    /// How much of `option` the basis takes.
    pub fn share(&self, option: usize) -> f64 {
        self.variables[option].value
    }

    /// Fixes each option for which `choice` gives a value, unless it is fixed already. One that is to
    /// be taken must be basic.
    pub fn fix(&mut self, mut choice: impl FnMut(usize) -> Option<bool>) {
        let mut candidates = std::mem::take(&mut self.candidates);
        for &option in &self.options {
            let variable = &mut self.variables[option];
            if let Some(is_taken) = choice(option).filter(|_| variable.lower == 0.0) {
                (variable.lower, variable.upper) = (is_taken.into(), is_taken.into());
            }
        }
        candidates.retain(|candidate| {
            let number = candidate.variable as usize;
            let variable = self.variables[number];
            let change = variable.upper - variable.value;
            if change < 0.0 {
                self.shift(number, change, &self.column(number));
                self.objective += change * candidate.reduced_cost;
            }
            variable.lower < variable.upper
        });
        self.candidates = candidates;
        self.options
            .retain(|&option| self.variables[option].upper > 0.0);
    }

    /// Pivots up to `pivots` times, or until the bound passes `cutoff`. Adds to `work`.
    pub fn solve(&mut self, pivots: usize, cutoff: f64, work: &mut u64) -> Status {
        match Instructions::best() {
            Instructions::Portable => self.pivot_on(pivots, cutoff, work),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(proof) => proof.accelerate(
                #[inline(always)]
                || self.pivot_on(pivots, cutoff, work),
            ),
        }
    }

    /// What `duals` prove of any solution's cost, less all that rounding could have added. Each
    /// cost counts `weight` times. `visit` gets each option and its reduced cost.
    pub fn proven_bound(
        &self,
        duals: &[f64],
        weight: f64,
        mut visit: impl FnMut(usize, f64),
    ) -> f64 {
        let (mut bound, mut magnitude) = (0.0, 0.0);
        let mut add = |variable: usize, reduced_cost: f64, size: f64| {
            let Variable { lower, upper, .. } = self.variables[variable];
            bound += (reduced_cost * lower).min(reduced_cost * upper);
            if reduced_cost < ROUNDING * size || lower != 0.0 {
                magnitude += size * lower.abs().max(upper);
            }
        };
        for &option in &self.options {
            let own = self
                .model
                .entries_of(option)
                .iter()
                .map(|it| duals[it.item as usize]);
            let cost = weight * self.model.cost_of(option) as f64;
            let (reduced_cost, size) = own.fold((cost, cost), |(left, size), dual| {
                (left - dual, size + dual.abs())
            });
            add(option, reduced_cost, size);
            visit(option, reduced_cost - ROUNDING * size);
        }
        for (item, dual) in duals.iter().enumerate() {
            add(self.model.option_count() + item, -dual, dual.abs());
        }
        bound - ROUNDING * magnitude
    }

    #[inline(always)]
    fn pivot_on(&mut self, pivots: usize, cutoff: f64, work: &mut u64) -> Status {
        let items = self.basis.len();
        for _ in 0..pivots {
            if self.objective > cutoff && self.proven_bound(&self.duals, 1.0, |_, _| ()) > cutoff {
                return Status::Pruned;
            }
            let Some((row, excess)) = self.leaving_row() else {
                return Status::Optimal;
            };
            let pivot_row = self.inverse[row * items..][..items].to_vec();
            let Some(place) = self.entering(&pivot_row, excess.signum(), work) else {
                // Nothing can mend the row. Then the duals can move along it for ever.
                let ray = Vec::from_iter(pivot_row.iter().map(|entry| entry * excess.signum()));
                let is_proved = self.proven_bound(&ray, 0.0, |_, _| ()) > 0.0;
                return if is_proved {
                    Status::Pruned
                } else {
                    Status::Lost
                };
            };
            let entering = self.candidates.swap_remove(place);
            let column = self.column(entering.variable as usize);
            if (column[row] - entering.entry).abs() > TOLERANCE * (1.0 + entering.entry.abs()) {
                return Status::Lost;
            }
            let slack = (entering.reduced_cost * f64::from(entering.direction)).max(0.0);
            let step = slack * f64::from(entering.direction) / entering.entry;
            self.objective += step * excess;
            (self.candidates.iter_mut()).for_each(|it| it.reduced_cost -= step * it.entry);
            (self.duals.iter_mut().zip(&pivot_row)).for_each(|(dual, entry)| *dual += step * entry);
            self.shift(entering.variable as usize, excess / column[row], &column);

            let leaving = std::mem::replace(&mut self.basis[row], entering.variable as usize);
            let Variable { lower, upper, .. } = self.variables[leaving];
            self.variables[leaving].value = if excess > 0.0 { upper } else { lower };
            if lower < upper {
                self.candidates.push(Candidate {
                    variable: leaving as u32,
                    direction: -excess.signum() as f32,
                    reduced_cost: -step,
                    entry: 0.0,
                });
            }
            self.update_inverse(row, &pivot_row, &column, work);
        }
        Status::Unfinished
    }

    /// The row whose variable is furthest out of bounds for its weight (the steepest edge), and how
    /// far above its upper bound it is, or below its lower one.
    #[inline(always)]
    fn leaving_row(&self) -> Option<(usize, f64)> {
        let (mut best, mut steepest) = (None, 0.0);
        for (row, (&variable, weight)) in self.basis.iter().zip(&self.weights).enumerate() {
            let basic = self.variables[variable];
            let excess = basic.value - basic.value.max(basic.lower).min(basic.upper);
            if excess.abs() > TOLERANCE && excess * excess > steepest * weight {
                (best, steepest) = (Some((row, excess)), excess * excess / weight);
            }
        }
        best
    }

    /// The place of the candidate whose reduced cost reaches 0 first. Of those that nearly do, it is
    /// the one with the largest entry (Harris's test).
    #[inline(always)]
    fn entering(&mut self, pivot_row: &[f64], sign: f64, work: &mut u64) -> Option<usize> {
        let (options, slip, mut max_step) = (self.model.option_count(), SLIP * self.unit, f64::MAX);
        for candidate in &mut self.candidates {
            let variable = candidate.variable as usize;
            candidate.entry = match variable.checked_sub(options) {
                Some(item) => pivot_row[item],
                None => (self.model.entries_of(variable).iter())
                    .map(|it| pivot_row[it.item as usize])
                    .sum(),
            };
            let direction = f64::from(candidate.direction);
            let (pull, room) = (
                sign * direction * candidate.entry,
                (direction * candidate.reduced_cost).max(0.0) + slip,
            );
            if room < max_step * pull && pull > MIN_PIVOT {
                max_step = room / pull;
            }
        }
        *work += (self.candidates.len() * self.model.entries.len() / options) as u64;
        let (mut best, mut largest) = (None, MIN_PIVOT);
        for (place, candidate) in self.candidates.iter().enumerate() {
            let direction = f64::from(candidate.direction);
            let pull = sign * direction * candidate.entry;
            if (direction * candidate.reduced_cost <= max_step * pull) & (pull > largest) {
                (best, largest) = (Some(place), pull);
            }
        }
        best
    }

    /// How the basic variables fall as `variable` rises.
    #[inline(always)]
    fn column(&self, variable: usize) -> Vec<f64> {
        let rows = self.inverse.chunks_exact(self.basis.len());
        match variable.checked_sub(self.model.option_count()) {
            Some(item) => rows.map(|row| row[item]).collect(),
            None => {
                let entries = self.model.entries_of(variable);
                rows.map(|row| entries.iter().map(|it| row[it.item as usize]).sum())
                    .collect()
            }
        }
    }

    /// Moves a variable that is not basic, and whose column is given.
    #[inline(always)]
    fn shift(&mut self, variable: usize, change: f64, column: &[f64]) {
        self.variables[variable].value += change;
        for (&basic, entry) in self.basis.iter().zip(column) {
            self.variables[basic].value -= change * entry;
        }
    }

    /// Gauss-Jordan elimination of `column`, by `row`.
    #[inline(always)]
    fn update_inverse(&mut self, row: usize, pivot_row: &[f64], column: &[f64], work: &mut u64) {
        let rows = self.inverse.chunks_exact_mut(pivot_row.len());
        for (index, (entries, weight)) in rows.zip(&mut self.weights).enumerate() {
            let factor = (column[index] - f64::from(index == row)) / column[row];
            if factor.abs() > NEGLIGIBLE {
                *weight = subtract(entries, factor, pivot_row);
                *work += (entries.len() / INVERSE_ENTRIES_PER_WORK) as u64;
            }
        }
        *work += 8 * column.len() as u64;
    }
}

/// Takes `factor` times `other` from `row`, and returns its squared length. That is added up in
/// lanes, since the compiler may not reorder a sum of floats to use vectors.
#[inline(always)]
fn subtract(row: &mut [f64], factor: f64, other: &[f64]) -> f64 {
    const LANES: usize = 16;
    let mut squares = [0.0; LANES];
    let mut update = |entries: &mut [f64], others: &[f64]| {
        for ((entry, other), square) in entries.iter_mut().zip(others).zip(&mut squares) {
            *entry -= factor * other;
            *square += *entry * *entry;
        }
    };
    let (mut chunks, mut others) = (row.chunks_exact_mut(LANES), other.chunks_exact(LANES));
    (&mut chunks)
        .zip(&mut others)
        .for_each(|(entries, others)| update(entries, others));
    update(chunks.into_remainder(), others.remainder());
    squares.iter().sum()
}
