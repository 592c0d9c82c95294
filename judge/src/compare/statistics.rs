//! Ratios of times, with confidence intervals.
//!
//! Noise scales with a time, so everything works on logarithms. A busy machine adds rare
//! large outliers, so the centre is a mean without the lowest and highest fifths, and its
//! interval is Tukey and McLaughlin's, from the winsorised variance.

use serde::{Deserialize, Serialize};

/// The intervals' level, in per cent. It is high because a comparison holds several of
/// them, and looks at each after every round.
pub const CONFIDENCE: u32 = 99;

/// Two copies of one program can differ by this much, through memory layout alone.
pub const NOISE_FLOOR: f64 = 0.01;

/// An interval whose ends are further apart than this factor cannot show that two times are equal.
pub const NARROW: f64 = 1.1;

/// The clock's resolution in milliseconds, which keeps logarithms finite.
const SHORTEST_TIME: f64 = 0.001;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ratio {
    pub value: f64,
    /// Absent with fewer than two samples.
    pub interval: Option<[f64; 2]>,
}

impl Ratio {
    /// `times` over `reference`, where the two samples at an index come from one round. What
    /// slows a whole round cancels out.
    pub fn paired(times: &[f64], reference: &[f64]) -> Self {
        let differences = logs(times)
            .zip(logs(reference))
            .map(|(time, other)| time - other);
        let estimate = Estimate::of(differences);
        Self::from_log(estimate.centre, estimate.error, estimate.freedom)
    }

    /// `times` over `reference`, which were measured apart.
    pub fn unpaired(times: &[f64], reference: &[f64]) -> Self {
        let (ours, theirs) = (Estimate::of(logs(times)), Estimate::of(logs(reference)));
        let freedom = ours.freedom.min(theirs.freedom);
        Self::from_log(
            ours.centre - theirs.centre,
            ours.error.hypot(theirs.error),
            freedom,
        )
    }

    /// A ratio of counts, which has no noise.
    pub fn exact(value: f64) -> Self {
        let interval = Some([value, value]);
        Self { value, interval }
    }

    fn from_log(centre: f64, error: f64, freedom: usize) -> Self {
        let margin = (freedom > 0).then(|| student_t(freedom) * error);
        Self {
            value: centre.exp(),
            interval: margin.map(|margin| [(centre - margin).exp(), (centre + margin).exp()]),
        }
    }

    /// Whether the whole interval lies further from 1 than the share `floor`.
    pub fn is_measurable(&self, floor: f64) -> bool {
        self.interval
            .is_some_and(|[low, high]| low > 1.0 + floor || high * (1.0 + floor) < 1.0)
    }

    /// Whether it has an interval, whose ends are within the factor `width` of each other.
    pub fn is_within(&self, width: f64) -> bool {
        self.interval.is_some_and(|[low, high]| high <= low * width)
    }

    /// Whether it shows two times to be equal, which is more than failing to tell them apart.
    pub fn is_tie(&self) -> bool {
        self.is_within(NARROW) && !self.is_measurable(NOISE_FLOOR)
    }

    /// Whether more samples would tell little: within 2%, or more for a large ratio.
    pub fn is_tight(&self) -> bool {
        let wanted = (0.04 * self.value.ln().abs()).max(0.02);
        self.interval
            .is_some_and(|[_, high]| (high / self.value).ln() <= wanted)
    }
}

/// The typical one of `times`, or 0 if there is none.
pub fn typical(times: &[f64]) -> f64 {
    if times.is_empty() {
        0.0
    } else {
        Estimate::of(logs(times)).centre.exp()
    }
}

pub fn sorted(mut values: Vec<f64>) -> Vec<f64> {
    values.sort_unstable_by(f64::total_cmp);
    values
}

/// There must be at least one value.
pub fn median(sorted: &[f64]) -> f64 {
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}

fn logs(times: &[f64]) -> impl Iterator<Item = f64> {
    times.iter().map(|time| time.max(SHORTEST_TIME).ln())
}

struct Estimate {
    centre: f64,
    /// The standard error, which means nothing without a degree of freedom.
    error: f64,
    freedom: usize,
}

impl Estimate {
    /// There must be at least one value.
    fn of(values: impl Iterator<Item = f64>) -> Self {
        let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
        let values = sorted(values.collect());
        // Trimming a very small sample would leave too little to judge its spread by.
        let cut = if values.len() < 8 {
            0
        } else {
            values.len() / 5
        };
        let kept = &values[cut..values.len() - cut];
        let (low, high) = (kept[0], kept[kept.len() - 1]);

        let winsorised: Vec<f64> = values.iter().map(|value| value.clamp(low, high)).collect();
        let middle = mean(&winsorised);
        let squares: f64 = winsorised
            .iter()
            .map(|value| (value - middle).powi(2))
            .sum();
        let freedom = kept.len() - 1;
        Self {
            centre: mean(kept),
            error: (squares / (kept.len() * freedom.max(1)) as f64).sqrt(),
            freedom,
        }
    }
}

/// The two-sided quantile of Student's t at [`CONFIDENCE`].
fn student_t(freedom: usize) -> f64 {
    const SMALL: [f64; 9] = [
        63.657, 9.925, 5.841, 4.604, 4.032, 3.707, 3.499, 3.355, 3.250,
    ];
    // Beyond the table, the Cornish-Fisher series is within 0.3%.
    let series = |n: f64| 2.5758 + 4.9165 / n + 8.8348 / (n * n);
    SMALL
        .get(freedom - 1)
        .copied()
        .unwrap_or_else(|| series(freedom as f64))
}

#[cfg(test)]
mod tests;
