//! A subproblem written as bit sets.

use super::claims::Claims;

/// A table with up to this many words of options merges each option's claims.
const MAX_MERGED_WORDS: usize = 8;

/// How many words hold `bits` bits; at least one.
pub fn words_for(bits: usize) -> usize {
    bits.saturating_sub(1) / 64 + 1
}

/// The size of a set of several words.
#[inline(always)]
pub fn count_bits(set: &[u64]) -> usize {
    set.iter().map(|word| word.count_ones() as usize).sum()
}

/// The size of the intersection of two sets.
#[inline(always)]
pub fn count_common(first: &[u64], second: &[u64]) -> usize {
    let pairs = first.iter().zip(second);
    pairs.map(|(a, b)| (a & b).count_ones() as usize).sum()
}

/// Calls `visit` with each member of both sets, in order.
#[inline(always)]
pub fn for_common(first: &[u64], second: &[u64], mut visit: impl FnMut(usize)) {
    for (index, (a, b)) in first.iter().zip(second).enumerate() {
        let mut common = a & b;
        while common != 0 {
            visit(index * 64 + common.trailing_zeros() as usize);
            common &= common - 1;
        }
    }
}

/// Sets each word of `target` to `combine` of itself and the same word of `source`.
#[inline(always)]
pub fn merge(target: &mut [u64], source: &[u64], combine: impl Fn(u64, u64) -> u64) {
    for (word, &other) in target.iter_mut().zip(source) {
        *word = combine(*word, other);
    }
}

/// Some of the model's options and primary items. Each has a *place*, its index here.
///
/// A *state* is a set of live options followed by a set of uncovered items, as bits by place.
#[derive(Default)]
pub struct Table {
    pub options: Vec<usize>,
    pub items: Vec<usize>,
    pub claims: usize,
    pub option_words: usize,
    pub state_words: usize,
    /// For each claim, the part of a state that it removes: the options that cannot share it,
    /// and its item.
    by_claim: Vec<u64>,
    /// For each option, the union of that over its claims. Only a small table has this.
    by_option: Vec<u64>,
}

impl Table {
    /// Works out the sets from `options` and `items`.
    #[inline(always)]
    pub fn fill(&mut self, claims: &Claims<'_>) {
        let option_words = words_for(self.options.len());
        let width = option_words + words_for(self.items.len());
        (self.option_words, self.state_words) = (option_words, width);
        self.claims = claims.count();
        self.by_claim.clear();
        self.by_claim.resize(self.claims * width, 0);
        let rows = &mut self.by_claim[..];
        for (place, &option) in self.options.iter().enumerate() {
            for &claim in claims.of_option(option) {
                rows[claim as usize * width + place / 64] |= 1 << (place % 64);
            }
        }
        for (place, &item) in self.items.iter().enumerate() {
            rows[item * width + option_words + place / 64] |= 1 << (place % 64);
        }
        // So far a row holds the options that make the claim. But an outright claim rules out
        // every colour too, and a coloured one rules out all options but its own.
        let (outright, coloured) = rows.split_at_mut(claims.model.items * width);
        for (row, &item) in coloured.chunks(width).zip(&claims.coloured) {
            merge(&mut outright[item * width..], row, |all, own| all | own);
        }
        for (row, &item) in coloured.chunks_mut(width).zip(&claims.coloured) {
            merge(row, &outright[item * width..], |own, all| all & !own);
        }
        self.by_option.clear();
        match width {
            // The commonest sizes get loops of a known length.
            2 => self.merge_claims(claims, 2),
            3 => self.merge_claims(claims, 3),
            4 => self.merge_claims(claims, 4),
            5 => self.merge_claims(claims, 5),
            _ if option_words <= MAX_MERGED_WORDS => self.merge_claims(claims, width),
            _ => {}
        }
    }

    /// Makes `take` quicker, at the price of `state_words` words per option.
    #[inline(always)]
    fn merge_claims(&mut self, claims: &Claims<'_>, width: usize) {
        self.by_option.resize(self.options.len() * width, 0);
        for (row, &option) in self.by_option.chunks_exact_mut(width).zip(&self.options) {
            for &claim in claims.of_option(option) {
                let part = &self.by_claim[claim as usize * width..][..width];
                merge(row, part, |row, part| row | part);
            }
        }
    }

    /// Sets the first of `states` to the whole table, and leaves room after it for one state
    /// per item, and at least two.
    pub fn start_states(&self, states: &mut Vec<u64>) {
        let words = (self.items.len() + 3) * self.state_words;
        states.resize(words.max(states.len()), 0);
        let (live, uncovered) = states[..self.state_words].split_at_mut(self.option_words);
        for (set, mut missing) in [(live, self.options.len()), (uncovered, self.items.len())] {
            for word in set {
                *word = ((1u128 << missing.min(64)) - 1) as u64;
                missing = missing.saturating_sub(64);
            }
        }
    }

    /// Starts with the options that have the item at `place`.
    #[inline(always)]
    pub fn column(&self, place: usize) -> &[u64] {
        &self.by_claim[self.items[place] * self.state_words..]
    }

    /// What the option at `place` removes from a state, in a small table.
    #[inline(always)]
    pub fn removed_by(&self, place: usize, width: usize) -> &[u64] {
        &self.by_option[place * width..][..width]
    }

    /// What `claim` removes from a state.
    #[inline(always)]
    pub fn removed_by_claim(&self, claim: u32) -> &[u64] {
        &self.by_claim[claim as usize * self.state_words..][..self.state_words]
    }

    /// Changes `state` by taking the option at `place`.
    #[inline(always)]
    pub fn take(&self, claims: &Claims<'_>, place: usize, state: &mut [u64]) {
        let width = state.len();
        if !self.by_option.is_empty() {
            return merge(state, self.removed_by(place, width), |a, b| a & !b);
        }
        for &claim in claims.of_option(self.options[place]) {
            let row = &self.by_claim[claim as usize * width..][..width];
            merge(state, row, |a, b| a & !b);
        }
    }
}
