//! The cheapest cover so far, which all threads share.

use crate::cover::model::Model;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub struct Record<'a> {
    pub model: &'a Model,
    /// Every cost is a multiple of this.
    pub unit: u128,
    best: Mutex<Option<(u128, Vec<usize>)>>,
}

/// The largest number of which every cost is a multiple.
pub fn cost_unit(model: &Model) -> u64 {
    model.costs.iter().copied().fold(0, gcd).max(1)
}

fn gcd(first: u64, second: u64) -> u64 {
    match second {
        0 => first,
        _ => gcd(second, first % second),
    }
}

impl<'a> Record<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self {
            model,
            unit: cost_unit(model).into(),
            best: Mutex::new(None),
        }
    }

    pub fn offer_cover(&self, solution: &[usize]) {
        let (cost, mut best) = (self.model.total_cost(solution), self.lock());
        if best.as_ref().map_or(true, |(least, _)| cost < *least) {
            *best = Some((cost, solution.to_vec()));
        }
    }

    /// The most that a cover may cost, if it is to meet `target` and beat the record.
    pub fn most_wanted(&self, target: u128) -> Option<u128> {
        match *self.lock() {
            Some((least, _)) => Some(least.checked_sub(self.unit)?.min(target)),
            None => Some(target),
        }
    }

    pub fn take_cover(&self) -> Option<Vec<usize>> {
        let best = self.lock().take();
        best.map(|(_, options)| options)
    }

    fn lock(&self) -> MutexGuard<'_, Option<(u128, Vec<usize>)>> {
        self.best.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
