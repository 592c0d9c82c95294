//! How likely each option is to be in a solution, by belief propagation.
//!
//! An option's *odds* are 1 over the product of the *competition* that it meets at its items.
//! The competition at an item is the sum of its other options' odds, each worked out as if that
//! item did not exist. Iterating this is exact if items and options form a tree, and a good guess
//! otherwise. Only the order of the search depends on it.

use super::scaling::Group;

/// Each step moves this far towards its target. Going all the way can oscillate.
const STRIDE: f32 = 0.7;
/// Competition stays within this factor of 1, and odds within this one, to stay finite.
const MAX_COMPETITION: f32 = 1e4;
const MAX_ODDS: f32 = 1e25;

/// The competition from other options whose odds add up to `others`. Where a group takes several
/// options, it is what scales their odds down or up to an allowed number.
#[inline(always)]
fn competition_in(group: &Group, others: f32) -> f32 {
    match (group.least, group.most) {
        (1, 1) => others,
        // Leaving the item unused is one more competitor.
        (0, most) => 1.0 + others / most as f32,
        (least, most) => (others / least as f32).min(1.0).max(others / most as f32),
    }
}

/// The odds of each option after so many passes over the items.
pub fn odds(groups: &[Group], options: usize, passes: u64) -> Vec<f32> {
    let mut odds = vec![1.0f32; options];
    let even = |group: &Group| vec![1.0f32; group.options.len()];
    let mut competition: Vec<_> = groups.iter().map(even).collect();
    for _ in 0..passes {
        for (group, competition) in groups.iter().zip(&mut competition) {
            let mut sum: f32 = 0.0;
            for (&option, met) in group.options.iter().zip(&*competition) {
                odds[option] *= met;
                sum += odds[option];
            }
            for (&option, met) in group.options.iter().zip(competition) {
                *met += STRIDE * (competition_in(group, sum - odds[option]) - *met);
                *met = met.clamp(1.0 / MAX_COMPETITION, MAX_COMPETITION);
                odds[option] = (odds[option] / *met).clamp(1.0 / MAX_ODDS, MAX_ODDS);
            }
        }
    }
    odds
}
