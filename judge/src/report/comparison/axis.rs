//! From values to pixels.

/// A logarithmic axis that would need more ticks than this has only powers of ten.
const MOST_TICKS: usize = 8;
const ROUND_DIGITS: [f64; 3] = [1.0, 2.0, 5.0];

/// It runs from its first tick to its last.
pub struct Axis {
    is_log: bool,
    ticks: Vec<f64>,
    pixels: [f64; 2],
}

impl Axis {
    /// The shortest logarithmic axis that holds the positive `values`.
    pub fn log(values: impl IntoIterator<Item = f64>, pixels: [f64; 2]) -> Self {
        let values = values.into_iter().filter(|it| it.is_normal() && *it > 0.0);
        let values: Vec<f64> = values.collect();
        let low = values.iter().copied().reduce(f64::min).unwrap_or(1.0);
        let high = values.iter().copied().fold(low * 1.01, f64::max);
        let powers = low.log10().floor() as i32..=high.log10().ceil() as i32;
        let decades: Vec<f64> = powers.map(|power| 10f64.powi(power)).collect();
        let rounds = decades
            .iter()
            .flat_map(|ten| ROUND_DIGITS.map(|it| it * ten));
        let mut fine: Vec<f64> = rounds.collect();
        fine.truncate(fine.partition_point(|&tick| tick < high) + 1);
        fine.drain(..fine.partition_point(|&tick| tick <= low).saturating_sub(1));
        Self {
            is_log: true,
            ticks: if fine.len() <= MOST_TICKS {
                fine
            } else {
                decades
            },
            pixels,
        }
    }

    /// An even axis that holds `low` to `high`, with ticks at least `least_step` apart.
    pub fn linear([low, high]: [f64; 2], least_step: f64, pixels: [f64; 2]) -> Self {
        let wanted = ((high - low) / (MOST_TICKS - 2) as f64).max(least_step);
        let ten = 10f64.powf(wanted.log10().floor());
        let mut steps = ROUND_DIGITS.iter().map(|digit| digit * ten);
        let step = steps.find(|&step| step >= wanted).unwrap_or(10.0 * ten);
        let first = (low / step).floor();
        let count = ((high / step).ceil() - first).clamp(1.0, MOST_TICKS as f64) as u32;
        let ticks = (0..=count).map(|index| (first + f64::from(index)) * step);
        Self {
            is_log: false,
            ticks: ticks.collect(),
            pixels,
        }
    }

    /// An even axis that holds `values`, which may all be equal.
    pub fn linear_over(values: impl IntoIterator<Item = f64>, pixels: [f64; 2]) -> Self {
        let values: Vec<f64> = values.into_iter().collect();
        let low = values.iter().copied().reduce(f64::min).unwrap_or(0.0);
        let high = values.iter().copied().fold(low, f64::max);
        // Finer steps would need longer labels than there is room for.
        let least_step = (high.abs().max(low.abs()) / 100.0).max(0.001);
        Self::linear([low, high], least_step, pixels)
    }

    pub fn ends(&self) -> [f64; 2] {
        [self.ticks[0], self.ticks[self.ticks.len() - 1]]
    }

    /// A value off the axis sits at its end.
    pub fn pixel(&self, value: f64) -> f64 {
        let place = |value: f64| if self.is_log { value.ln() } else { value };
        let [low, high] = self.ends();
        let share = (place(value.clamp(low, high)) - place(low)) / (place(high) - place(low));
        self.pixels[0] + share * (self.pixels[1] - self.pixels[0])
    }

    /// The pixel and the label of each tick.
    pub fn ticks(&self) -> Vec<(f64, String)> {
        let tick = |&value: &f64| (self.pixel(value), label(value));
        self.ticks.iter().map(tick).collect()
    }
}

fn label(value: f64) -> String {
    // A narrower type drops the error that multiplying has left in the last digits.
    let short = value as f32;
    match value.abs() {
        1e4.. => format!("{short:e}"),
        _ => short.to_string(),
    }
}
