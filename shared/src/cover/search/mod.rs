//! Algorithm X: visiting every solution by backtracking.
//!
//! An *engine* is one way to hold what is left of the model at a node. All find the same
//! solutions, though not in the same order. A [`Search`] runs any of them under a budget.
//!
//! | File | Job |
//! |---|---|
//! | `bitsets/` | The fast engine, for a small or dense model |
//! | `links`, `lists`, `ranking` | Dancing Links, for a model of any size |
//! | `partial`, `guided`, `position` | Sparse sets, for multiplicities and for searches with a bound |
//! | `rules` | The user's own bound and branching rule |
//! | `walk`, `run` | An engine's place in the tree, and its check-ins with the budget |
//! | `probe` | Sizing up a tree from a random sample |

pub(super) mod bitsets;
pub(super) mod guided;
mod links;
mod lists;
mod partial;
mod position;
pub(super) mod probe;
pub(super) mod ranking;
pub(super) mod rules;
mod run;
#[cfg(test)]
mod tests;
mod walk;

use super::model::{Model, Multiplicities};
use crate::vector::Instructions;
use bitsets::{bitset_engine, suits_bitsets};
use guided::{guided_engine, FewestOptions};
pub use links::Branching;
use links::Links;
pub use partial::Partial;
pub(super) use run::{nodes_per_check_in, Lead, Search, Spawn};
pub(super) use walk::{Engine, Findings, Visitor, Walk};

/// Makes an engine for each thread, and for each component of a model.
pub(super) type EngineMaker = fn(&Model) -> Box<dyn Engine + '_>;

/// The engine that suits the model's shape.
pub(super) fn fastest_engine(model: &Model) -> Box<dyn Engine + '_> {
    let bitsets = suits_bitsets(model).then(|| bitset_engine(model, Instructions::best()));
    bitsets
        .flatten()
        .unwrap_or_else(|| linked_engine(model, Branching::FewestOptions))
}

/// An engine whose memory is in proportion to the model's size.
pub(super) fn linked_engine(model: &Model, branching: Branching) -> Box<dyn Engine + '_> {
    match model.multiplicities {
        Multiplicities::ExactlyOne => Box::new(Links::new(model, branching)),
        Multiplicities::Ranges(_) => guided_engine(model, FewestOptions),
    }
}
