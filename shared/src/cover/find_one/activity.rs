//! What to decide: an option of an item that has few to spare and has lately been part of conflicts.
//! That keeps the search where it fails, and a restart puts such items first.

use super::analysis::Analysis;
use super::literal::Literal;
use super::scaling::Group;
use super::trail::Trail;
use crate::cover::model::Model;
use crate::random::Rng;
use std::ops::Range;

/// The beliefs get this many passes, or fewer if they would visit more entries than this.
const PASSES: u64 = 40;
const MAX_VISITS: u64 = 1 << 19;
/// Chance changes odds and first activities by up to this part, which breaks ties.
const NOISE: f32 = 0.1;
/// How much more a conflict counts than the one before it.
const RECENCY: f32 = 1.005;
/// All activities are divided by this when the increment reaches it, so that none overflows.
const RESCALE: f32 = 1e15;
/// With more items than this, looking over them all for each decision would take quadratic time. So
/// only a *window* of them is, near the last decision or conflict.
const MAX_SCANNED: usize = 8192;
const WINDOW: usize = 256;
/// Items are tested this many at a time, which the compiler does with vectors.
const BLOCK: usize = 32;
/// Looking over this many items is one unit of work.
const ITEMS_PER_UNIT: usize = 4;

/// Which of the item's options is tried. Each way wins on some models, so they take turns.
#[derive(Clone, Copy, PartialEq)]
pub enum Preference {
    /// The one with the best odds.
    Likely,
    /// The one in the *target*, the longest trail that has lately been free of conflict. A restart
    /// then mends the best attempt so far, as a local search would.
    Targeted,
    /// The one that has lately been part of most conflicts, whose activity then counts as the item's.
    /// That is quickest to prove that there is no solution.
    Active,
}

pub struct Activity {
    preference: Preference,
    /// For each option, its odds, its part in recent conflicts, and whether the target takes it.
    odds: Vec<f32>,
    option_activity: Vec<f32>,
    is_targeted: Vec<bool>,
    /// A longer trail than this becomes the target.
    target_length: usize,
    /// For each primary item, how sure the beliefs are of its option, from 0 to 1.
    confidence: Vec<f32>,
    /// For each primary item, its part in recent conflicts, times that confidence.
    activity: Vec<f32>,
    /// For each item, the highest activity among its options, while that is the preference.
    peaks: Vec<f32>,
    increment: f32,
    window_start: usize,
}

impl Activity {
    pub fn new(trail: &Trail<'_>, groups: &[Group], seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let mut shake =
            |value: &f32| value * (1.0 + NOISE * rng.next_u64() as f32 / u64::MAX as f32);
        let passes = (MAX_VISITS / (1 + trail.model.entries.len() as u64)).clamp(1, PASSES);
        let odds = super::beliefs::odds(groups, trail.model.option_count(), passes);
        let confidence_in = |item| {
            // The chance that two independent draws agree, squared.
            let chances = trail.options_of(item).map(|it| odds[it] / (1.0 + odds[it]));
            let agreement: f32 = chances.map(|chance| chance * chance).sum();
            (agreement / trail.need[item].max(1) as f32).powi(2)
        };
        let confidence: Vec<f32> = (0..trail.model.primary).map(confidence_in).collect();
        Self {
            preference: match trail.model.has_multiplicities() {
                true => Preference::Targeted,
                false => Preference::Likely,
            },
            option_activity: vec![1.0; odds.len()],
            peaks: vec![1.0; trail.model.items],
            is_targeted: vec![false; odds.len()],
            target_length: 0,
            odds: odds.iter().map(&mut shake).collect(),
            activity: confidence.iter().map(shake).collect(),
            confidence,
            increment: 1.0,
            window_start: 0,
        }
    }

    /// Adds to the activity of the items and options that led to a conflict.
    pub fn bump(&mut self, analysis: &Analysis, model: &Model) {
        for &option in &analysis.options {
            self.option_activity[option] += self.increment;
            if self.preference == Preference::Active {
                self.raise_peaks(option, model);
            }
        }
        for &item in &analysis.items {
            self.activity[item] += self.increment * self.confidence[item];
            self.window_start = item;
        }
        self.increment *= RECENCY;
        if self.increment > RESCALE {
            self.increment /= RESCALE;
            for activity in [
                &mut self.activity,
                &mut self.option_activity,
                &mut self.peaks,
            ]
            .into_iter()
            .flatten()
            {
                *activity = (*activity + 1.0) / RESCALE;
            }
        }
    }

    /// Changes the preference, and lets any trail replace the target.
    pub fn prefer(&mut self, preference: Preference, model: &Model) {
        if preference == Preference::Active && self.preference != preference {
            (0..model.option_count()).for_each(|option| self.raise_peaks(option, model));
        }
        (self.preference, self.target_length) = (preference, 0);
    }

    fn raise_peaks(&mut self, option: usize, model: &Model) {
        for entry in model.entries_of(option) {
            let peak = &mut self.peaks[entry.item as usize];
            *peak = peak.max(self.option_activity[option]);
        }
    }

    /// Makes `literals`, which are free of conflict, the target if they are the longest such.
    pub fn offer_target(&mut self, literals: &[Literal]) {
        if literals.len() > self.target_length {
            self.target_length = literals.len();
            for literal in literals {
                self.is_targeted[literal.option()] = literal.is_taken();
            }
        }
    }

    /// The option to take next, unless no item needs one.
    pub fn decide(&mut self, trail: &mut Trail<'_>) -> Option<usize> {
        let items = self.activity.len();
        let width = if items > MAX_SCANNED {
            WINDOW
        } else {
            MAX_SCANNED
        };
        let first = self.window_start / width * width;
        let mut starts = (first..items)
            .step_by(width)
            .chain((0..first).step_by(width));
        let item = starts.find_map(|start| {
            let window = start..items.min(start + width);
            trail.work += (window.len() / ITEMS_PER_UNIT) as u64;
            self.best_item(window, trail)
        })?;
        self.window_start = item;
        trail.options_of(item).max_by_key(|&option| {
            // Positive floats sort as their bits do.
            let merit: u32 = match self.preference {
                Preference::Likely => 0,
                Preference::Targeted => self.is_targeted[option].into(),
                Preference::Active => self.option_activity[option].to_bits(),
            };
            (merit, self.odds[option].to_bits())
        })
    }

    /// The open item with the most activity for its spare options. A proof is shorter if it keeps to
    /// items with few, so there they count twice over.
    fn best_item(&self, window: Range<usize>, trail: &Trail<'_>) -> Option<usize> {
        let is_proving = self.preference == Preference::Active;
        let ceilings = if is_proving {
            &self.peaks
        } else {
            &self.activity
        };
        let weight = |spare: i32| spare as f32 * if is_proving { spare as f32 } else { 1.0 };
        let (mut best, mut score) = (None, -1.0);
        for start in window.clone().step_by(BLOCK) {
            let block = start..window.end.min(start + BLOCK);
            let counts = trail.spare[block.clone()]
                .iter()
                .zip(&trail.need[block.clone()]);
            let items = ceilings[block.clone()].iter().zip(counts);
            let may_win = |(&ceiling, (&spare, &need)): (&f32, (&i32, &i32)), score: f32| {
                (ceiling > score * weight(spare)) & (need > 0)
            };
            if !items
                .clone()
                .fold(false, |any, it| any | may_win(it, score))
            {
                continue;
            }
            for (item, figures) in block.zip(items) {
                if may_win(figures, score) {
                    let own = trail.options_of(item).map(|it| self.option_activity[it]);
                    let activity = if is_proving {
                        own.fold(0.0, f32::max)
                    } else {
                        ceilings[item]
                    };
                    let merit = activity / weight(trail.spare[item]);
                    if merit > score {
                        (best, score) = (Some(item), merit);
                    }
                }
            }
        }
        best
    }
}
