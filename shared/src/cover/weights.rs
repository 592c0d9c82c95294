//! What a model may state beyond exact cover: multiplicities and costs.

use super::guided::multiplicity_engine;
use super::model::{Entry, Model, ModelError, MAX_SIZE};
use std::ops::RangeInclusive;

impl Model {
    /// Lets a primary item be in any number of a solution's options within `range`, instead of
    /// exactly one. No option is in a solution twice.
    ///
    /// ```
    /// use shared::cover::{Model, Solver};
    ///
    /// let mut model = Model::new(1, 0)?;
    /// model.set_multiplicity(0, 2..=3)?;
    /// for _ in 0..4 {
    ///     model.add_option([0])?;
    /// }
    /// assert_eq!(Solver::automatic(&model).count(), 6 + 4);
    /// # Ok::<(), shared::cover::ModelError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the item is unknown or secondary, or the range is empty.
    pub fn set_multiplicity(
        &mut self,
        item: usize,
        range: RangeInclusive<usize>,
    ) -> Result<(), ModelError> {
        if item >= self.items {
            return Err(ModelError::UnknownItem(item));
        }
        if item >= self.primary || range.is_empty() {
            return Err(ModelError::BadMultiplicity(item));
        }
        // No item has this many options, so all larger bounds mean the same.
        let narrow = |bound: usize| bound.min(MAX_SIZE + 1) as u32;
        let bounds = (narrow(*range.start()), narrow(*range.end()));
        if bounds != self.multiplicity(item) {
            self.multiplicities.resize(self.primary, (1, 1));
            self.multiplicities[item] = bounds;
            self.required_engine = Some(multiplicity_engine);
        }
        Ok(())
    }

    /// Sets what `option` costs, which is 0 until then.
    ///
    /// # Errors
    ///
    /// If there is no such option.
    pub fn set_cost(&mut self, option: usize, cost: u64) -> Result<(), ModelError> {
        if option >= self.option_count() {
            return Err(ModelError::UnknownOption(option));
        }
        if cost != self.cost_of(option) {
            self.costs.resize(self.option_count(), 0);
            self.costs[option] = cost;
        }
        Ok(())
    }

    /// The least and the most options that may have `item`, leaving colours aside.
    pub(super) fn multiplicity(&self, item: usize) -> (u32, u32) {
        let usual = (u32::from(item < self.primary), 1);
        self.multiplicities.get(item).copied().unwrap_or(usual)
    }

    #[inline]
    pub(super) fn cost_of(&self, option: usize) -> u64 {
        self.costs.get(option).copied().unwrap_or(0)
    }

    pub(super) fn total_cost(&self, options: &[usize]) -> u128 {
        let costs = options.iter().map(|&option| self.cost_of(option));
        costs.map(u128::from).sum()
    }

    #[inline]
    pub(super) fn entries_of(&self, option: usize) -> &[Entry] {
        &self.entries[self.span(option)]
    }

    pub(super) fn has_primary(&self, option: usize) -> bool {
        let first = self.entries_of(option).first();
        first.is_some_and(|entry| (entry.item as usize) < self.primary)
    }

    /// For each item, the options that have it, in ascending order.
    pub(super) fn options_by_item(&self) -> Vec<Vec<usize>> {
        let mut options = vec![Vec::new(); self.items];
        for option in 0..self.option_count() {
            for entry in self.entries_of(option) {
                options[entry.item as usize].push(option);
            }
        }
        options
    }
}
