//! Choosing where to guess: in the cells that have lately been part of conflicts.
//!
//! Guessing where candidates are fewest wanders over the grid and refutes the same local
//! contradiction again under every unrelated guess. Weights keep the search where it fails.

use super::board::Board;
use super::propagate::Conflict;

/// How much more a conflict counts than the one before it.
const RECENCY: f32 = 1.002;
/// The blame for the guess that led to a conflict, beside the 1 that the conflict's cells share.
const GUESS_BLAME: f32 = 0.2;
/// All weights are divided by this when the blame reaches it, so that none overflows.
const RESCALE: f32 = 1e12;

/// A weight for each slot. All are positive.
pub(super) struct Weights {
    weights: [f32; 256],
    blame: f32,
}

impl Weights {
    pub fn new() -> Self {
        Self {
            weights: [1.0; 256],
            blame: 1.0,
        }
    }

    /// Shares the blame for `conflict` among its cells, and blames the guess in `slot` too.
    #[inline(always)]
    pub fn blame(&mut self, conflict: &Conflict, slot: usize) {
        let cells: u16 = conflict.0.iter().map(|&mark| u16::from(mark != 0)).sum();
        let share = self.blame / f32::from(cells);
        for (weight, &mark) in self.weights.iter_mut().zip(&conflict.0) {
            *weight += if mark != 0 { share } else { 0.0 };
        }
        self.weights[slot] += GUESS_BLAME * self.blame;

        self.blame *= RECENCY;
        if self.blame > RESCALE {
            self.blame /= RESCALE;
            for weight in &mut self.weights {
                *weight = (*weight + 1.0) / RESCALE;
            }
        }
    }

    /// The unsolved slot with the most weight per spare candidate, unless all are solved.
    #[inline(always)]
    pub fn choose(&self, board: &Board) -> Option<usize> {
        // Positive floats order as their bits do. With the slot in place of the lowest eight,
        // one maximum finds the best score and where it is.
        let mut best = 0;
        for slot in 0..256 {
            let spare = i32::from(board.0[slot].count_ones() as u16) - 1;
            let score = self.weights[slot] / spare as f32;
            let ranked = (score.to_bits() as i32 & !255) | slot as i32;
            best = best.max(if spare > 0 { ranked } else { 0 });
        }
        (best != 0).then_some(best as usize % 256)
    }
}
