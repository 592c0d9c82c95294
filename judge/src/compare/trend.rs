//! One entry's times by size, and what they foretell.

use super::growth::{Curve, Law};
use super::record::{Cell, Comparison, Growth, Model};
use super::statistics;
use std::iter::zip;

/// A law that misses a time-out by more than this factor has stopped holding.
const WORST_FORECAST: f64 = 10.0;

pub struct Trend {
    /// The typical time at each size below the first failure.
    pub points: Vec<(u64, f64)>,
    /// The least size at which it failed, and the time that it had taken by then.
    pub failure: Option<(u64, f64)>,
}

impl Trend {
    /// `sizes` has each cell's size, and never falls.
    pub fn of(sizes: &[u64], cells: &[Cell]) -> Self {
        let runs = zip(sizes.iter().copied(), cells).filter(|(_, cell)| cell.verdict.is_some());
        let runs: Vec<(u64, &Cell)> = runs.collect();
        let failure = runs.iter().find(|(_, cell)| !cell.passed());
        let mut trend = Self {
            points: Vec::new(),
            failure: failure.map(|&(size, cell)| (size, cell.cpu_ms)),
        };
        for of_a_size in runs.chunk_by(|a, b| a.0 == b.0) {
            let size = of_a_size[0].0;
            let times: Vec<f64> = of_a_size.iter().map(|(_, cell)| cell.cpu_ms).collect();
            if trend.reaches(size) {
                trend.points.push((size, statistics::typical(&times)));
            }
        }
        trend
    }

    pub fn reaches(&self, size: u64) -> bool {
        self.failure.is_none_or(|(failed, _)| size < failed)
    }

    pub fn curve(&self) -> Option<Curve> {
        let points = self.points.iter().map(|&(size, ms)| (size as f64, ms));
        let curve = Curve::fit(&points.collect::<Vec<_>>())?;
        let foresaw = |(size, ms): (u64, f64)| ms <= WORST_FORECAST * curve.ms_at(size as f64);
        self.failure.is_none_or(foresaw).then_some(curve)
    }

    fn growth(&self, limit_ms: f64) -> Growth {
        let curve = self.curve();
        Growth {
            model: match curve.map(|curve| curve.law) {
                Some(Law::Power(exponent)) => Model::Power { exponent },
                Some(Law::Exponential(base)) => Model::Exponential { base },
                None => Model::Unclear,
            },
            size_at_limit: curve.map(|curve| curve.size_at(limit_ms)),
            failed_at: self.failure.map(|(size, _)| size),
        }
    }
}

pub(super) fn add_growth(comparison: &mut Comparison) {
    let (sizes, limit_ms) = (comparison.sizes(), comparison.limit_ms());
    for entry in &mut comparison.entries {
        entry.growth = Some(Trend::of(&sizes, &entry.cases).growth(limit_ms));
    }
}
