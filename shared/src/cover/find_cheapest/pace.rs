//! How far each round's target lies above the bound.

/// The work of a round, as a multiple of the last one's.
const GROWTH: f64 = 5.0;

/// The least and the most by which a gap widens, as a part of itself.
const MIN_STEP: f64 = 1.0 / 16.0;
const MAX_STEP: f64 = 0.5;

pub struct Pace {
    pub gap: f64,
    /// The gap and the work of the round before.
    previous: Option<(f64, f64)>,
}

impl Pace {
    pub fn new(gap: f64) -> Self {
        Self {
            gap,
            previous: None,
        }
    }

    /// Widens the gap after a round of `work`, taking work to grow exponentially with it.
    pub fn widen(&mut self, work: f64, unit: f64) {
        let step = match self.previous.replace((self.gap, work)) {
            Some((gap, less)) if less < work => (self.gap - gap) * GROWTH.log(work / less),
            _ => self.gap,
        };
        self.gap += step
            .clamp(self.gap * MIN_STEP, self.gap * MAX_STEP)
            .max(unit);
    }
}
