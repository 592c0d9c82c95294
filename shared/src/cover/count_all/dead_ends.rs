//! Dropping each option that leaves some item with none, as Knuth's DLX-PRE does.
//!
//! A search finds them out at once, but a sweep carries each along until it fails. In a puzzle with
//! many clues they are most of the options, and they may be all that holds its parts together.

use crate::cover::budget::Budget;
use crate::cover::model::Model;
use crate::cover::search::probe::work_of;
use crate::cover::search::{linked_engine, Branching, Walk};
use crate::random::Rng;

/// A search must first have taken this many nodes for each option, and a round may take this many
/// times its work.
const NODES_PER_OPTION: f64 = 8.0;
const SHARE: f64 = 4.0;

/// It is worth going on only if a sample of this many options has this many dead ends.
const SAMPLE: usize = 48;
const LEAST_DEAD: usize = 5;

/// Dropping some makes dead ends of others, so rounds go on while they drop one in this many.
const LEAST_YIELD: usize = 128;

/// A model with as many solutions and fewer options. `None` if few can be dropped, if a search of `nodes`
/// is too short to repay the work, or if the model has multiplicities.
pub(super) fn without_dead_ends(
    model: &Model,
    nodes: f64,
    work_per_node: f64,
    budget: &mut Budget<'_>,
) -> Option<Model> {
    if nodes < NODES_PER_OPTION * model.option_count() as f64 || model.has_multiplicities() {
        return None;
    }
    let (max_work, mut pruned) = (SHARE * nodes * work_per_node, None);
    loop {
        let old = pruned.as_ref().unwrap_or(model);
        // Bit sets would stop looking at the first item that has one option.
        let (mut links, count) = (
            linked_engine(old, Branching::FewestOptions),
            old.option_count(),
        );
        let mut new = Model::new(old.primary, old.items - old.primary).ok()?;
        let (mut is_dead, mut dead, mut work) = (vec![false; count], 0, 0.0);
        for (tried, option) in Rng::new(budget.seed)
            .permutation(count)
            .into_iter()
            .enumerate()
        {
            let is_poor = tried == SAMPLE && dead < LEAST_DEAD;
            let is_costly = tried <= SAMPLE && work * count as f64 > max_work * SAMPLE as f64;
            if pruned.is_none() && (is_poor || is_costly) || budget.nodes_left() == 0 {
                return None;
            }
            let mut walk = Walk {
                path: vec![option],
                checkpoint: 1,
                ..Walk::default()
            };
            is_dead[option] =
                links.explore(&mut walk).is_continue() && walk.findings.solutions == 0;
            dead += usize::from(is_dead[option]);
            work += work_of(walk.findings.effort);
            budget.effort += walk.findings.effort;
        }
        for option in (0..count).filter(|&option| !is_dead[option]) {
            new.entries.extend(old.entries_of(option));
            new.starts.push(new.entries.len() as u32);
        }
        drop(links);
        if dead > 0 {
            pruned = Some(new);
        }
        if dead <= count / LEAST_YIELD {
            return pruned;
        }
    }
}
