//! Lending a matrix to the [frontier sweep](crate::cover::sweep), which needs no bound. It
//! wins on meshes and street maps, where bounds are weak and the treewidth is small.

use super::residual::Residual;
use crate::cover::budget::Budget;
use crate::cover::sweep::{LeastCost, Sweep};
use crate::cover::Model;
use std::cell::OnceCell;

/// The sweep gets one unit of its work for this many of the search's, which are far shorter. Once
/// the search has done so much work that it may well not end, the sweep gets much more.
const EARLY_RATIO: f64 = 40.0;
const LATE_RATIO: f64 = 2.0;
const LATE: u64 = 10_000_000;

/// A plan is promising if it is within this many times the work given. It takes no account of
/// dominance, which often leaves one state in a thousand.
const OPTIMISM: f64 = 1000.0;

/// The matrix must also be narrow: each doubling of the plan's work must dispose of this many rows.
/// No matrix with fewer rows than the second figure is.
const ROWS_PER_DOUBLING: f64 = 5.0;
const MIN_ROWS: usize = 50;

/// A sweep of a search's whole matrix. It is set up only once the search has done as much work.
pub(super) struct MatrixSweep<'a> {
    model: &'a OnceCell<Model>,
    sweep: Option<Sweep<'a, LeastCost<'a>>>,
}

impl<'a> MatrixSweep<'a> {
    pub fn new(model: &'a OnceCell<Model>) -> Self {
        Self { model, sweep: None }
    }

    /// Catches up with a search that has done `work`. Returns a smallest cover once it has one.
    pub fn resume(
        &mut self,
        residual: &Residual,
        work: u64,
        budget: &mut Budget<'_>,
    ) -> Option<Vec<u32>> {
        let rows = &residual.rows.lists;
        let allowance = work as f64 / EARLY_RATIO + work.saturating_sub(LATE) as f64 / LATE_RATIO;
        (rows.len() >= MIN_ROWS && allowance > rows.entries() as f64).then_some(())?;
        let model = self.model.get_or_init(|| model_of(residual));
        let sweep = self.sweep.get_or_insert_with(|| Sweep::new(model));
        let planned = sweep.plan(allowance, allowance, budget)?;
        let is_narrow = planned.log2() * ROWS_PER_DOUBLING < rows.len() as f64;
        (is_narrow && planned < OPTIMISM * allowance).then_some(())?;
        let cover = sweep.resume(f64::MAX, allowance, budget)??;
        Some(cover.iter().map(|&row| row as u32).collect())
    }
}

/// Each column is covered once or more, and each row costs 1.
fn model_of(residual: &Residual) -> Model {
    let build = || {
        let mut model = Model::new(residual.columns.lists.len(), 0)?;
        for column in 0..residual.columns.lists.len() {
            model.set_multiplicity(column, 1..=usize::MAX)?;
        }
        for row in residual.rows.lists.iter() {
            let option = model.add_option(row.iter().map(|&column| column as usize))?;
            model.set_cost(option, 1)?;
        }
        Ok::<Model, crate::cover::ModelError>(model)
    };
    build().expect("a model takes more than a matrix does")
}
