//! The cheapest cover so far, which all threads share.

use crate::cover::model::Model;
use crate::cover::parallel::lock;
use std::sync::Mutex;

/// More than the relative error of all the rounding in a bound.
pub const ROUNDING: f64 = 1e-10;

pub struct Incumbent<'a> {
    pub model: &'a Model,
    /// Every cost is a multiple of this.
    pub unit: u128,
    /// No cover costs more.
    pub total: u128,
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

impl<'a> Incumbent<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self {
            model,
            unit: cost_unit(model).into(),
            total: model.costs.iter().copied().map(u128::from).sum(),
            best: Mutex::new(None),
        }
    }

    pub fn offer(&self, solution: &[usize]) {
        let (cost, mut best) = (self.model.total_cost(solution), lock(&self.best));
        if best.as_ref().map_or(true, |(least, _)| cost < *least) {
            *best = Some((cost, solution.to_vec()));
        }
    }

    /// The most that a cover may cost, if it is to meet `target` and beat the incumbent.
    pub fn most_wanted(&self, target: u128) -> Option<u128> {
        match *lock(&self.best) {
            Some((least, _)) => Some(least.checked_sub(self.unit)?.min(target)),
            None => Some(target),
        }
    }

    pub fn is_empty(&self) -> bool {
        lock(&self.best).is_none()
    }

    pub fn take_cover(&self) -> Option<Vec<usize>> {
        let best = lock(&self.best).take();
        best.map(|(_, options)| options)
    }
}
