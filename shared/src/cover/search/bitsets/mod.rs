//! Algorithm X on bit sets: the fast engine, for models whose matrix fits in the caches.
//!
//! A node of the search is two bit sets, the live options and the uncovered items. Taking an
//! option copies them and clears a few ready-made masks, so nothing is ever undone and colours
//! cost no more than plain items ([`table`]). What is left is to count each item's
//! live options, to find the one to branch on ([`column_counts`], and `avx2` where it can run).
//!
//! Counting reads the whole table, dead options too. So once enough have died, and subtrees
//! of that kind have been large enough to repay it ([`forecast`]), the search *repacks* what is
//! left into a smaller table, and drops options that can be in no solution ([`prune`]). The
//! last few options are searched in registers ([`endgame`]).
//!
//! Two simpler searches use the same table: one with [`multiplicities`], and one [`bounded`] by cost.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
pub mod bounded;
mod claims;
mod column_counts;
mod endgame;
mod forecast;
mod multiplicities;
mod prune;
mod search;
mod table;

use super::walk::Engine;
use crate::cover::model::{Model, Multiplicities};
use crate::vector::Instructions;
use claims::Claims;
use multiplicities::multiplicity_engine;
use search::Bitsets;

/// The most bits in the whole model's table (16 MiB). With all that goes with it, the engine
/// takes a few times as much.
const MAX_TABLE_BITS: usize = 1 << 27;

/// With multiplicities the table is never repacked, so it pays only for this many options.
const MAX_OPTIONS_WITH_MULTIPLICITIES: usize = 4096;

fn fitting_claims(model: &Model) -> Option<Claims<'_>> {
    let state_bits = model.option_count() + model.primary + 128;
    Claims::new(model, MAX_TABLE_BITS / state_bits)
}

/// The engine, unless the model is too large for it.
pub fn bitset_engine(model: &Model, instructions: Instructions) -> Option<Box<dyn Engine + '_>> {
    if let Multiplicities::Ranges(_) = model.multiplicities {
        let is_small = model.option_count() <= MAX_OPTIONS_WITH_MULTIPLICITIES;
        return is_small.then(|| multiplicity_engine(model))?;
    }
    let claims = fitting_claims(model)?;
    Some(match instructions {
        Instructions::Portable => Box::new(Bitsets::new(claims, column_counts::Portable)),
        #[cfg(target_arch = "x86_64")]
        Instructions::Avx2(proof) => Box::new(Bitsets::new(claims, avx2::Tiled::new(proof))),
    })
}

/// Whether a node is likely to take less time on bit sets than on links.
pub fn suits_bitsets(model: &Model) -> bool {
    let (options, entries) = (model.option_count() as f64, model.entries.len() as f64);
    let (length, items, primary) = (entries / options, model.items as f64, model.primary as f64);
    // An option's items each hide a column of options, which each leave all their lists. Those
    // that have the item we branch on are hidden once for all its options, so they cost nothing.
    let column = (entries / items) * (1.0 - length / items);
    let link_steps = length * column * length + primary;
    options * primary < BITS_PER_LINK_STEP * link_steps
}

/// How many bits of the whole matrix weigh as much as one step along a link. Measured, on
/// random matrices, queens and Sudoku.
const BITS_PER_LINK_STEP: f64 = 2000.0;
