//! Colours turned into plain numbers.

use crate::cover::model::{Model, UNCOLOURED};
use std::collections::HashMap;

/// What options lay claim to: an item outright, or an item in one colour. A claim of the first
/// kind has its item's number, and those of the second kind follow.
pub struct Claims<'a> {
    pub model: &'a Model,
    /// The item of each coloured claim.
    pub coloured: Vec<usize>,
    of_entry: Vec<u32>,
}

impl<'a> Claims<'a> {
    /// The claims of `model`, unless there are more than `limit`.
    pub fn new(model: &'a Model, limit: usize) -> Option<Self> {
        let max_coloured = limit.checked_sub(model.items)?;
        let mut numbers = HashMap::new();
        let (mut of_entry, mut coloured) = (Vec::new(), Vec::new());
        for entry in &model.entries {
            of_entry.push(match entry.colour {
                UNCOLOURED => entry.item,
                colour => *numbers.entry((entry.item, colour)).or_insert_with(|| {
                    coloured.push(entry.item as usize);
                    (model.items + coloured.len() - 1) as u32
                }),
            });
            if coloured.len() > max_coloured {
                return None;
            }
        }
        Some(Self {
            model,
            coloured,
            of_entry,
        })
    }

    pub fn count(&self) -> usize {
        self.model.items + self.coloured.len()
    }

    #[inline(always)]
    pub fn of_option(&self, option: usize) -> &[u32] {
        &self.of_entry[self.model.span(option)]
    }
}
