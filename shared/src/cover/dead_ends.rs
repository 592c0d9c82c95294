//! Dropping each option that leaves some item with none, as Knuth's DLX-PRE does.
//!
//! A search finds them out at once, but a sweep carries each along until it fails. In a puzzle with
//! many clues they are most of the options, and they may be all that holds its parts together.

use super::controls::Controls;
use super::links::{Branching, Links};
use super::model::Model;
use super::probe::work_of;
use super::walk::{Explore, Walk};
use crate::random::Rng;
use std::ops::ControlFlow::Break;

/// It is worth going on only if a sample of this many options has this many dead ends.
const SAMPLE: usize = 48;
const LEAST_DEAD: usize = 5;

/// Dropping some makes dead ends of others, so rounds go on while they drop one in this many.
const LEAST_YIELD: usize = 128;

/// A model with as many solutions and fewer options. `None` if few can be dropped, if a round would
/// take more than `max_work`, or if the model has multiplicities.
pub(super) fn without_dead_ends(
    model: &Model,
    max_work: f64,
    controls: &mut Controls<'_>,
) -> Option<Model> {
    let mut pruned = None;
    while model.multiplicities.is_empty() {
        let old = pruned.as_ref().unwrap_or(model);
        // Bit sets would stop looking at the first item that has one option.
        let (mut links, count) = (
            Links::new(old, Branching::FewestOptions),
            old.option_count(),
        );
        let mut new = Model::new(old.primary, old.items - old.primary).ok()?;
        let (mut is_dead, mut dead, mut work) = (vec![false; count], 0, 0.0);
        for (tried, option) in Rng::new(0).permutation(count).into_iter().enumerate() {
            let is_poor = dead < LEAST_DEAD || work * count as f64 > max_work * SAMPLE as f64;
            if tried == SAMPLE && pruned.is_none() && is_poor || controls.nodes_left() == 0 {
                return None;
            }
            let mut walk = Walk {
                path: vec![option],
                checkpoint: 1,
                supervisor: Some(&mut |_| Break(())),
                ..Walk::default()
            };
            is_dead[option] = links.explore(&mut walk).is_continue() && walk.solutions == 0;
            dead += usize::from(is_dead[option]);
            work += work_of(walk.effort);
            controls.add_effort(walk.effort);
        }
        for option in (0..count).filter(|&option| !is_dead[option]) {
            new.entries.extend(old.entries_of(option));
            new.starts.push(new.entries.len() as u32);
        }
        if dead > 0 {
            pruned = Some(new);
        }
        if dead <= count / LEAST_YIELD {
            break;
        }
    }
    pruned
}
