//! A layout turned into masks, so that a state is tested and changed a word at a time.
//!
//! Counters are compared by addition: adding (guard − n) to a counter carries into its guard bit
//! just when it holds at least n.

use super::layout::{Encoding, Field, Layout};
use super::plan::{Choice, Touch};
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
pub struct Threshold<const W: usize> {
    bias: Key<W>,
    guards: Key<W>,
}

impl<const W: usize> Threshold<W> {
    const NONE: Self = Self {
        bias: [0; W],
        guards: [0; W],
    };

    /// The counters among `touched`, each against one more than it may hold.
    pub fn of_excess(touched: &[Touch], layout: &Layout) -> Self {
        let mut excess = Self::NONE;
        for &Touch { item, .. } in touched {
            if let Encoding::Counter(most) = layout.encodings[item] {
                excess.include(layout.fields[item], most + 1);
            }
        }
        excess
    }

    /// A field of one bit is its own guard, and can only be compared with 1.
    fn include(&mut self, field: Field, number: u32) {
        self.bias[field.word] |= field.top() - field.unit() * u64::from(number);
        self.guards[field.word] |= field.top();
    }

    /// The guards of the fields that hold at least their number.
    #[inline(always)]
    pub fn reached_by(&self, key: &Key<W>) -> Key<W> {
        from_fn(|word| (key[word] + self.bias[word]) & self.guards[word])
    }
}

/// Taking one option, or none, or all those of another table's state.
pub struct Move<const W: usize> {
    pub option: Option<usize>,
    pub conflicts: Key<W>,
    sets: Key<W>,
    adds: Key<W>,
}

impl<const W: usize> Move<W> {
    pub const NONE: Self = Self {
        option: None,
        conflicts: [0; W],
        sets: [0; W],
        adds: [0; W],
    };

    pub fn taking(option: usize, model: &Model, layout: &Layout) -> Self {
        let (mut conflicts, mut sets, mut adds) = ([0; W], [0; W], [0; W]);
        for entry in model.entries_of(option) {
            let field = layout.fields[entry.item as usize];
            let Field { word, mask } = field;
            let (conflict, set) = match &layout.encodings[entry.item as usize] {
                Encoding::Once => (mask, mask),
                Encoding::AtLeastOnce => (0, mask),
                Encoding::Counter(_) => {
                    adds[word] |= field.unit();
                    (field.top(), 0)
                }
                Encoding::Colour(colours) => match colours.binary_search(&entry.colour) {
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

    /// Adding the state with `key` to one of another table, with which it may share `items`.
    pub fn adding(key: &[u64], items: &[Touch], layout: &Layout) -> Self {
        let mut made = Self::NONE;
        made.sets.copy_from_slice(key);
        for &Touch { item, .. } in items {
            let Field { word, mask } = layout.fields[item];
            let value = key[word] & mask;
            match layout.encodings[item] {
                Encoding::AtLeastOnce => {}
                Encoding::Counter(_) => {
                    made.sets[word] ^= value;
                    made.adds[word] |= value;
                }
                Encoding::Colour(_) if value != 0 && value != mask => {
                    made.conflicts[word] |= mask & !value
                }
                Encoding::Colour(_) | Encoding::Once => made.conflicts[word] |= value,
            }
        }
        made
    }

    #[inline(always)]
    pub fn applied_to(&self, key: &Key<W>) -> Key<W> {
        from_fn(|word| (key[word] | self.sets[word]) + self.adds[word])
    }
}

/// The masks for entering and leaving a stage.
#[derive(Clone)]
pub struct Step<const W: usize> {
    /// A state with one of these obstacles has nothing to do here: the item is covered, or the
    /// only option does not fit.
    idle_if: Key<W>,
    /// The counters' limits.
    ceiling: Threshold<W>,
    /// What items must have by the end of the step, if later steps are to complete them.
    floor: Threshold<W>,
    /// The fields of the items that leave the frontier.
    forgotten: Key<W>,
}

impl<const W: usize> Step<W> {
    /// One for each stage.
    pub fn all(model: &Model, layout: &Layout) -> Vec<Self> {
        let blank = Self {
            idle_if: [0; W],
            ceiling: Threshold::NONE,
            floor: Threshold::NONE,
            forgotten: [0; W],
        };
        let mut steps = vec![blank; layout.stages.len()];
        for (step, stage) in steps.iter_mut().zip(&layout.stages) {
            match stage.choice {
                Choice::OneOf(item, _) => {
                    step.idle_if[layout.fields[item].word] = layout.fields[item].mask
                }
                Choice::Optional(option) => {
                    step.idle_if = Move::taking(option, model, layout).conflicts
                }
                Choice::Join(_) | Choice::End => {}
            }
            for &Touch {
                item, undecided, ..
            } in &stage.touched
            {
                let field = layout.fields[item];
                if let Encoding::Counter(most) = layout.encodings[item] {
                    step.ceiling.include(field, most);
                }
                if let due @ 1.. = layout.least[item].saturating_sub(undecided) {
                    step.floor.include(field, due);
                }
                if undecided == 0 {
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
