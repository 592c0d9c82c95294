//! A layout turned into masks, so that a state is tested and changed a word at a time.
//!
//! Counters are compared by addition: adding (guard − n) to a counter carries into its guard bit
//! just when it holds at least n.

use super::layout::{Field, Layout, Memory};
use crate::cover::model::Model;
use std::array::from_fn;

/// What has been done to the items in the frontier.
pub type Key<const W: usize> = [u64; W];

/// Whether two keys have no bit in common.
#[inline(always)]
pub fn are_disjoint<const W: usize>(first: &Key<W>, second: &Key<W>) -> bool {
    (0..W).fold(0, |common, word| common | first[word] & second[word]) == 0
}

/// A test of several fields, each against its own number.
#[derive(Clone)]
struct Threshold<const W: usize> {
    bias: Key<W>,
    guards: Key<W>,
}

impl<const W: usize> Threshold<W> {
    const NONE: Self = Self {
        bias: [0; W],
        guards: [0; W],
    };

    /// A field of one bit is its own guard, and can only be compared with 1.
    fn include(&mut self, field: Field, number: u32) {
        self.bias[field.word] |= field.top() - field.unit() * u64::from(number);
        self.guards[field.word] |= field.top();
    }

    /// The guards of the fields that hold at least their number.
    #[inline(always)]
    fn reached_by(&self, key: &Key<W>) -> Key<W> {
        from_fn(|word| (key[word] + self.bias[word]) & self.guards[word])
    }
}

/// Taking one option, or none.
pub struct Move<const W: usize> {
    pub option: Option<usize>,
    pub conflicts: Key<W>,
    sets: Key<W>,
    adds: Key<W>,
}

impl<const W: usize> Move<W> {
    const NONE: Self = Self {
        option: None,
        conflicts: [0; W],
        sets: [0; W],
        adds: [0; W],
    };

    fn taking(option: usize, model: &Model, layout: &Layout) -> Self {
        let (mut conflicts, mut sets, mut adds) = ([0; W], [0; W], [0; W]);
        for entry in model.entries_of(option) {
            let field = layout.fields[entry.item as usize];
            let Field { word, mask } = field;
            let (conflict, set) = match &layout.memories[entry.item as usize] {
                Memory::Once => (mask, mask),
                Memory::AtLeastOnce => (0, mask),
                Memory::Counter(_) => {
                    adds[word] |= field.unit();
                    (field.top(), 0)
                }
                Memory::Colour(colours) => match colours.binary_search(&entry.colour) {
                    Ok(place) => {
                        let (place, half) = (place as u64, mask.count_ones() / 2);
                        let code = (place | !place << half).wrapping_mul(field.unit()) & mask;
                        (mask & !code, code)
                    }
                    Err(_) => (mask, mask),
                },
            };
            conflicts[word] |= conflict;
            sets[word] |= set;
        }
        Self {
            option: Some(option),
            conflicts,
            sets,
            adds,
        }
    }

    #[inline(always)]
    pub fn applied_to(&self, key: &Key<W>) -> Key<W> {
        from_fn(|word| (key[word] | self.sets[word]) + self.adds[word])
    }
}

/// The moves of a stage.
pub fn moves<const W: usize>(model: &Model, layout: &Layout, stage: usize) -> Vec<Move<W>> {
    let stage = &layout.stages[stage];
    let taking = |&option: &usize| Move::taking(option, model, layout);
    let leaving = stage.owner.is_none().then_some(Move::NONE);
    stage.options.iter().map(taking).chain(leaving).collect()
}

/// The masks for entering and leaving a stage.
#[derive(Clone)]
pub struct Step<const W: usize> {
    /// A state with one of these obstacles has nothing to do here: the owner is covered, or the
    /// only option does not fit.
    idle_if: Key<W>,
    /// The counters' limits.
    ceiling: Threshold<W>,
    /// What items must have by the end of the step, if later steps are to complete them.
    floor: Threshold<W>,
    /// The fields of the items that no later step has.
    forgotten: Key<W>,
}

impl<const W: usize> Step<W> {
    /// One for each stage, and a last one at which the solutions arrive.
    pub fn all(model: &Model, layout: &Layout) -> Vec<Self> {
        let blank = Self {
            idle_if: [0; W],
            ceiling: Threshold::NONE,
            floor: Threshold::NONE,
            forgotten: [0; W],
        };
        let mut steps = vec![blank; layout.stages.len() + 1];
        for ((step, stage), touched) in steps.iter_mut().zip(&layout.stages).zip(&layout.touched) {
            if stage.owner.is_none() {
                step.idle_if = Move::taking(stage.options[0], model, layout).conflicts;
            }
            for &(item, later_steps) in touched {
                let field = layout.fields[item];
                if stage.owner == Some(item) {
                    step.idle_if[field.word] = field.mask;
                }
                if let Memory::Counter(most) = layout.memories[item] {
                    step.ceiling.include(field, most);
                }
                if let due @ 1.. = model.multiplicity(item).0.saturating_sub(later_steps) {
                    step.floor.include(field, due);
                }
                if later_steps == 0 {
                    step.forgotten[field.word] |= field.mask;
                }
            }
        }
        steps
    }

    /// `key` with the guards of its full counters set. A move fits if it conflicts with none of it.
    #[inline(always)]
    pub fn obstacles(&self, key: &Key<W>) -> Key<W> {
        let full = self.ceiling.reached_by(key);
        from_fn(|word| key[word] | full[word])
    }
}

/// Carries a state that has moved at step `index` on to the next step at which it has a choice,
/// and returns that one. `None` if some item can no longer be covered often enough.
#[inline(always)]
pub fn carry_on<const W: usize>(
    steps: &[Step<W>],
    mut index: usize,
    key: &mut Key<W>,
) -> Option<usize> {
    loop {
        let step = &steps[index];
        if step.floor.reached_by(key) != step.floor.guards {
            return None;
        }
        *key = from_fn(|word| key[word] & !step.forgotten[word]);
        index += 1;
        if are_disjoint(&steps[index].obstacles(key), &steps[index].idle_if) {
            return Some(index);
        }
    }
}
