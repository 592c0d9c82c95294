//! Multiplicities on bit sets, for small models: a state as in [`table`](super::table), and for
//! each item the number of options taken.

use super::claims::Claims;
use super::fitting_claims;
use super::table::{count_common, for_common, merge, Table};
use crate::bits::BitSet;
use crate::cover::model::Model;
use crate::cover::search::position::{search_from, Position};
use crate::cover::search::{Engine, Walk};
use crate::vector::Instructions;
use std::ops::ControlFlow::{self, Continue};

/// The engine, unless the model is too large for it.
pub fn multiplicity_engine(model: &Model) -> Option<Box<dyn Engine + '_>> {
    let claims = fitting_claims(model)?;
    let mut table = Table::default();
    table.options.extend(0..model.option_count());
    table.items.extend(0..model.primary);
    table.fill(&claims);
    Some(Box::new(WithMultiplicities {
        claims,
        table,
        opening: model.opening()?,
        states: Vec::new(),
        top: 0,
        taken: Vec::new(),
        left: Vec::new(),
    }))
}

struct WithMultiplicities<'a> {
    claims: Claims<'a>,
    table: Table,
    opening: Vec<usize>,
    /// A state for each depth, and where the current one starts.
    states: Vec<u64>,
    top: usize,
    taken: Vec<usize>,
    /// For each primary item, how many more options it needs, and how many it has room for.
    left: Vec<(i32, i32)>,
}

impl WithMultiplicities<'_> {
    /// Goes back to the options chosen in advance. `None` if they conflict.
    fn reset(&mut self) -> Option<()> {
        let (model, words) = (self.claims.model, self.table.option_words);
        self.table.start_states(&mut self.states);
        (self.top, self.taken, self.left) = (0, Vec::new(), Vec::new());
        for item in 0..model.primary {
            let (need, room) = model.multiplicity(item);
            self.left.push((need as i32, room as i32));
            if room == 0 {
                merge(
                    &mut self.states,
                    self.table.removed_by_claim(item as u32),
                    without,
                );
            }
            self.states[words + item / 64] &= !(u64::from(need == 0) << (item % 64));
        }
        for option in self.opening.clone() {
            self.is_live(option).then(|| self.take(option))?;
        }
        let never_taken = (0..model.option_count()).filter(|&it| !model.has_primary(it));
        never_taken.for_each(|option| self.ban(option));
        Some(())
    }
}

#[inline(always)]
fn without(kept: u64, gone: u64) -> u64 {
    kept & !gone
}

impl Position for WithMultiplicities<'_> {
    #[inline(always)]
    fn list_branches(&mut self, branches: &mut Vec<usize>) -> bool {
        let state = &self.states[self.top..][..self.table.state_words];
        let (live, open) = state.split_at(self.table.option_words);
        // The fewest branches in the high half, and the item that has them in the low.
        let mut best = u64::MAX;
        for (index, &word) in open.iter().enumerate() {
            for item in BitSet(word).iter().map(|bit| index * 64 + bit) {
                let options = count_common(live, self.table.removed_by_claim(item as u32));
                let choices = (options + 1).saturating_sub(self.left[item].0 as usize);
                if choices == 0 {
                    return false;
                }
                best = best.min((choices as u64) << 32 | item as u64);
            }
        }
        let is_solution = best == u64::MAX;
        let column = match is_solution {
            true => live,
            false => self.table.removed_by_claim(best as u32),
        };
        for_common(live, column, |option| branches.push(option));
        branches.truncate((best >> 32) as usize);
        is_solution
    }

    #[inline(always)]
    fn depth(&self) -> usize {
        self.taken.len()
    }

    fn is_live(&self, option: usize) -> bool {
        BitSet(self.states[self.top + option / 64]).contains(option % 64)
    }

    #[inline(always)]
    fn take(&mut self, option: usize) {
        let (words, width) = (self.table.option_words, self.table.state_words);
        if self.states.len() < self.top + 2 * width {
            self.states.resize(self.top + 2 * width, 0);
        }
        let (parent, state) = self.states[self.top..][..2 * width].split_at_mut(width);
        merge(state, parent, |_, inherited| inherited);
        for &claim in self.claims.of_option(option) {
            let item = claim as usize;
            if let Some((need, room)) = self.left.get_mut(item) {
                (*need, *room) = (*need - 1, *room - 1);
                state[words + item / 64] &= !(u64::from(*need == 0) << (item % 64));
                if *room > 0 {
                    continue;
                }
            }
            merge(state, self.table.removed_by_claim(claim), without);
        }
        self.top += width;
        self.taken.push(option);
        self.ban(option);
    }

    #[inline(always)]
    fn undo(&mut self) -> Option<usize> {
        let option = self.taken.pop()?;
        self.top -= self.table.state_words;
        for &claim in self.claims.of_option(option) {
            if let Some((need, room)) = self.left.get_mut(claim as usize) {
                (*need, *room) = (*need + 1, *room + 1);
            }
        }
        Some(option)
    }

    #[inline(always)]
    fn ban(&mut self, option: usize) {
        self.states[self.top + option / 64] &= !(1 << (option % 64));
    }
}

impl Engine for WithMultiplicities<'_> {
    fn explore(&mut self, walk: &mut Walk<'_>) -> ControlFlow<()> {
        if self.reset().is_none() {
            return Continue(());
        }
        match Instructions::best() {
            Instructions::Portable => search_from(self, walk),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(proof) => proof.accelerate(
                #[inline(always)]
                || search_from(self, walk),
            ),
        }
    }
}
