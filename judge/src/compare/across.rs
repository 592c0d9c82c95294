//! Whether a difference holds across inputs.
//!
//! Search times are heavy-tailed: one input in thirty can outweigh the rest, so a mean and its
//! standard error mislead. Here each input casts one vote. The centre is the median of the
//! inputs' gaps, and its interval is the sign test's, which runs between two of the sorted gaps
//! and holds for any distribution.

use super::statistics::{CONFIDENCE, median, sorted};
use serde::{Deserialize, Serialize};

/// With fewer inputs, even winning them all is too likely by chance: 2 / 2⁷ is over 1%.
pub const FEWEST_INPUTS: usize = 8;

/// How far an entry is behind another on one input. It is negative where the entry is ahead.
#[derive(Clone, Copy, Debug)]
pub struct Gap {
    pub behind: f64,
    /// Whether the machine's noise cannot explain it.
    pub is_clear: bool,
}

/// What the inputs say of an entry, against another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Finding {
    Better,
    Worse,
    /// Each is clearly ahead on some input, and neither on most.
    Depends,
    Same,
    /// More inputs are needed.
    Unclear,
}

/// The gaps on many inputs.
#[derive(Clone, Copy, Debug)]
pub struct Spread {
    pub median: f64,
    pub interval: [f64; 2],
    pub wins: usize,
    pub losses: usize,
    pub finding: Finding,
}

impl Spread {
    /// A gap within `tie` is no win and no loss, and an interval wider than `narrow` never shows
    /// that two entries are the same. None if there are too few gaps for an interval.
    pub fn of(gaps: &[Gap], tie: f64, narrow: f64) -> Option<Self> {
        let sorted = sorted(gaps.iter().map(|gap| gap.behind).collect());
        let cut = upsets_allowed(sorted.len())?;
        let last = sorted.len() - 1;
        let (low, high) = (sorted[cut], sorted[last - cut]);
        let clear = || gaps.iter().filter(|gap| gap.is_clear);
        let clearly_wins = clear().any(|gap| gap.behind < 0.0);
        let clearly_loses = clear().any(|gap| gap.behind > 0.0);
        Some(Self {
            median: median(&sorted),
            interval: [low, high],
            wins: sorted.iter().filter(|&&gap| gap < -tie).count(),
            losses: sorted.iter().filter(|&&gap| gap > tie).count(),
            finding: match (clearly_wins, clearly_loses) {
                _ if high < -tie => Finding::Better,
                _ if low > tie => Finding::Worse,
                (true, true) => Finding::Depends,
                (false, false) if high - low <= narrow => Finding::Same,
                _ => Finding::Unclear,
            },
        })
    }

    /// As [`Self::of`], for gaps with no noise in them. An input on which the two are level is no
    /// evidence for either, so this goes by the others where they are enough.
    pub fn of_exact(gaps: &[Gap], tie: f64) -> Option<Self> {
        let mut differing = gaps.to_vec();
        differing.retain(|gap| gap.behind.abs() > tie);
        Self::of(&differing, tie, 0.0).or_else(|| {
            let spread = Self::of(gaps, tie, 0.0)?;
            let is_mixed = spread.wins > 0 && spread.losses > 0;
            let finding = match differing.len() {
                0 => Finding::Same,
                count if is_mixed || 2 * count <= gaps.len() => Finding::Depends,
                _ => Finding::Unclear,
            };
            Some(Self { finding, ..spread })
        })
    }
}

/// How many of `count` fair coins may fall one way, and the rest the other, before chance is
/// ruled out at [`CONFIDENCE`]. None if not even all falling one way would rule it out.
fn upsets_allowed(count: usize) -> Option<usize> {
    let tail = f64::from(100 - CONFIDENCE) / 200.0;
    // As a logarithm, since 2⁻ⁿ underflows.
    let mut log_chance = count as f64 * 0.5_f64.ln();
    let mut chance_so_far = 0.0;
    let is_rare = |&upsets: &usize| {
        chance_so_far += log_chance.exp();
        log_chance += ((count - upsets) as f64 / (upsets + 1) as f64).ln();
        chance_so_far <= tail
    };
    (0..count).take_while(is_rare).last()
}

#[cfg(test)]
mod tests;
