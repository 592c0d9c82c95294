//! Dividing a sweep whose states do not fit in memory.
//!
//! An item of the frontier is covered either by an option that is already decided, or not. Each of the two is
//! a *case* with fewer options, in which the item no longer crosses that point. So it has about half
//! the states there, and the two are swept one after the other.

use super::layout::{Encoding, Field, Layout};
use super::plan::Choice;
use super::states::States;
use crate::cover::model::Model;

/// Some of a model's solutions.
#[derive(Clone)]
pub struct Case {
    /// For each item: the options that it may have, and how many it needs.
    pub options: Vec<Vec<usize>>,
    pub least: Vec<u32>,
    /// A guess at its part of the whole sweep.
    pub share: f64,
}

impl Case {
    pub fn whole(model: &Model) -> Self {
        Self {
            options: model.options_by_item(),
            least: (0..model.items)
                .map(|it| model.multiplicity(it).0)
                .collect(),
            share: 1.0,
        }
    }

    /// About the memory of one.
    pub fn bytes(model: &Model) -> usize {
        (model.entries.len() + 4 * model.items) * std::mem::size_of::<usize>()
    }

    /// Its parts that may have a solution, divided so as to halve the `states` that wait for the stage
    /// at `index`. `None` if they do not differ in any item that is covered at most once.
    pub fn divide(
        &self,
        model: &Model,
        layout: &Layout,
        index: usize,
        states: &States,
    ) -> Option<Vec<Self>> {
        let is_decided = decided_options(model, layout, index);
        let mut waits = vec![0; model.items];
        for (wait, stage) in layout.stages[index..].iter().enumerate().rev() {
            stage
                .touched
                .iter()
                .for_each(|it| waits[it.item] = wait + 1);
        }
        // An item that waits long for its next option saves states at many stages.
        let with_merit = |item: usize| {
            matches!(layout.encodings[item], Encoding::Once).then_some(())?;
            let mut decided = self.options[item].iter().map(|&it| is_decided[it]);
            (decided.clone().any(|it| it) && !decided.all(|it| it)).then_some(())?;
            let Field { word, mask } = layout.fields[item];
            let covered = (0..states.len())
                .filter(|&it| states.record(it)[word] & mask != 0)
                .count();
            Some((
                covered.min(states.len() - covered) as u64 * waits[item] as u64,
                item,
            ))
        };
        let (_, item) = (0..model.items)
            .filter_map(with_merit)
            .max()
            .filter(|it| it.0 > 0)?;
        let part = |is_early: bool| {
            let mut part = self.clone();
            part.share /= 2.0;
            part.least[item] |= u32::from(is_early);
            let is_kept = |option: &usize| {
                is_decided[*option] == is_early || self.options[item].binary_search(option).is_err()
            };
            part.options.iter_mut().for_each(|it| it.retain(is_kept));
            let is_possible = (part.options.iter().zip(&part.least))
                .all(|(it, &least)| it.len() >= least as usize);
            is_possible.then_some(part)
        };
        Some([false, true].into_iter().filter_map(part).collect())
    }
}

/// For each option, whether a table has decided it by the time that it comes to the stage at `index`.
fn decided_options(model: &Model, layout: &Layout, index: usize) -> Vec<bool> {
    let (mut is_decided, mut ends) = (vec![false; model.option_count()], vec![index]);
    while let Some(end) = ends.pop() {
        for stage in layout.stages[..end].iter().rev() {
            match stage.choice {
                Choice::OneOf(_, ref options) => {
                    options.iter().for_each(|&it| is_decided[it] = true)
                }
                Choice::Optional(option) => is_decided[option] = true,
                Choice::Join(end) => ends.push(end),
                Choice::End => break,
            }
        }
    }
    is_decided
}
