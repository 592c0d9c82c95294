//! How time grows with size.
//!
//! Two laws are fitted: `start-up + scale × size^exponent` and `start-up + scale × base^size`.
//! The start-up is fitted too, since an interpreter's is many times a compiled program's. Errors
//! are relative, as noise scales with a time. A law is named only if it fits closely, and
//! clearly better than the other.

/// A law has three unknowns.
const UNKNOWNS: usize = 3;
/// So many sizes must take twice the start-up or more.
const FEWEST_RISING: usize = 4;
/// The typical error that is allowed, as a share of the whole rise, both as logarithms.
const LOOSEST_FIT: f64 = 0.08;
/// The log-likelihood ratio, doubled, by which one law must beat the other: χ² at 99.5%.
const DECISIVE: f64 = 7.88;
/// Over the few sizes that it lasts, an exponential looks like a steep power. Hardly any algorithm
/// has a power steeper than this, so such a one loses a tie.
const STEEPEST_POWER: f64 = 7.0;
/// No timing is more exact than this share, so a closer fit is no better one.
const LEAST_ERROR: f64 = 0.01;
/// The range of the growing term's rise over all sizes, as a logarithm. It is searched in so
/// many steps, then again around the best of those.
const RISES: [f64; 2] = [0.1, 1000.0];
const STEPS: i32 = 24;
const ZOOMS: usize = 3;
/// The rounds of weighting each size by its fitted time, which one quick run cannot distort.
const REWEIGHTINGS: usize = 3;

/// `ms = startup_ms + scale_ms × …`, where the growing term is 1 at the size `anchor`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Curve {
    pub law: Law,
    startup_ms: f64,
    scale_ms: f64,
    anchor: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Law {
    Power(f64),
    Exponential(f64),
}

impl Law {
    /// The growing term at `size`, over that at `anchor`.
    fn factor(self, size: f64, anchor: f64) -> f64 {
        match self {
            Self::Power(exponent) => (size / anchor).powf(exponent),
            Self::Exponential(base) => base.powf(size - anchor),
        }
    }
}

impl Curve {
    /// The law that `points` of size and milliseconds follow, if one is clear. Sizes must be
    /// positive and rising.
    pub fn fit(points: &[(f64, f64)]) -> Option<Self> {
        let freedom = points.len().checked_sub(UNKNOWNS + 1)? as f64 + 1.0;
        let ((least, first_ms), (most, last_ms)) = (points[0], points[points.len() - 1]);
        let power = best_fit(points, |rise| Law::Power(rise / (most / least).ln()))?;
        let exponential = best_fit(points, |rise| {
            Law::Exponential((rise / (most - least)).exp())
        })?;
        let [power_error, exponential_error] =
            [power.1, exponential.1].map(|it| it.max(LEAST_ERROR));
        let power_leads_by = 2.0 * freedom * (exponential_error / power_error).ln();
        let is_too_steep = matches!(power.0.law, Law::Power(exponent) if exponent > STEEPEST_POWER);
        let (curve, error) = match power_leads_by {
            DECISIVE.. => power,
            _ if power_leads_by <= -DECISIVE || is_too_steep => exponential,
            _ => return None,
        };
        let rising = points
            .iter()
            .filter(|&&(_, ms)| ms >= 2.0 * curve.startup_ms);
        let rises_enough = rising.count() >= FEWEST_RISING && last_ms >= 2.0 * first_ms;
        let fits_closely = error <= LOOSEST_FIT * (last_ms / first_ms).ln();
        (rises_enough && fits_closely).then_some(curve)
    }

    pub fn ms_at(&self, size: f64) -> f64 {
        self.startup_ms + self.scale_ms * self.law.factor(size, self.anchor)
    }

    /// The size that takes `ms`.
    pub fn size_at(&self, ms: f64) -> f64 {
        let factor = (ms - self.startup_ms) / self.scale_ms;
        match self.law {
            Law::Power(exponent) => self.anchor * factor.powf(1.0 / exponent),
            Law::Exponential(base) => self.anchor + factor.log(base),
        }
    }
}

/// Of the laws that `law_of` makes from a rise, the one that fits best, with its typical error.
fn best_fit(points: &[(f64, f64)], law_of: impl Fn(f64) -> Law) -> Option<(Curve, f64)> {
    let fit = |rise: f64| {
        let curve = scaled(law_of(rise), points);
        let errors = (points.iter()).map(|&(size, ms)| (ms / curve.ms_at(size)).ln());
        let squares: f64 = errors.map(|error| error * error).sum();
        let error = (squares / points.len() as f64).sqrt();
        (curve.scale_ms > 0.0 && error.is_finite()).then_some((rise, curve, error))
    };
    let ([mut low, mut high], mut best) = (RISES, None);
    for _ in 0..ZOOMS {
        let step = (high / low).powf(1.0 / f64::from(STEPS));
        let fits = (0..=STEPS).filter_map(|index| fit(low * step.powi(index)));
        let (rise, curve, error) = fits.min_by(|a, b| a.2.total_cmp(&b.2))?;
        (low, high, best) = (rise / step, rise * step, Some((curve, error)));
    }
    best
}

/// The start-up and the scale that suit `law`, by weighted least squares.
fn scaled(law: Law, points: &[(f64, f64)]) -> Curve {
    let anchor = points[points.len() - 1].0;
    let terms = points.iter().map(|&(size, _)| law.factor(size, anchor));
    let terms: Vec<f64> = terms.collect();
    let mut expected: Vec<f64> = points.iter().map(|&(_, ms)| ms).collect();
    let (mut startup_ms, mut scale_ms) = (0.0, 0.0);
    for _ in 0..REWEIGHTINGS {
        let sum = |value: &dyn Fn(f64, f64) -> f64| -> f64 {
            let rows = terms.iter().zip(points).zip(&expected);
            rows.map(|((&term, &(_, ms)), expected)| value(term, ms) / (expected * expected))
                .sum()
        };
        let (weight, x, y) = (sum(&|_, _| 1.0), sum(&|x, _| x), sum(&|_, y| y));
        let (xx, xy) = (sum(&|x, _| x * x), sum(&|x, y| x * y));
        startup_ms = ((xx * y - x * xy) / (weight * xx - x * x)).max(0.0);
        scale_ms = (xy - startup_ms * x) / xx;
        let fitted = terms.iter().map(|term| startup_ms + scale_ms * term);
        expected = fitted.collect();
    }
    Curve {
        law,
        startup_ms,
        scale_ms,
        anchor,
    }
}

#[cfg(test)]
mod tests;
