//! The states that wait at one step: a hash table whose values can grow wider.

use std::mem::size_of;

const MIN_SLOTS: usize = 16;

/// The table grows when it has fewer slots than this for each state.
const SLOTS_PER_STATE: usize = 2;

/// 2⁶⁴ divided by the golden ratio, which spreads similar keys far apart.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

const VACANT: u32 = u32::MAX;

#[derive(Clone, Default)]
pub struct States {
    /// Each record is a key and then a value. They are in order of arrival.
    records: Vec<u64>,
    record_words: usize,
    len: usize,
    /// Where records start, placed by their keys' hashes.
    slots: Vec<u32>,
}

impl States {
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn record(&self, index: usize) -> &[u64] {
        &self.records[index * self.record_words..][..self.record_words]
    }

    pub fn bytes(&self) -> usize {
        self.records.len() * size_of::<u64>() + self.slots.len() * size_of::<u32>()
    }

    /// Adds `count` to the value of `key`. Both are numbers of several words, the lowest first.
    #[inline(always)]
    pub fn add_count(&mut self, key: &[u64], count: &[u64]) {
        let Some(start) = self.find_or_insert(key, count) else {
            return;
        };
        let mut carry = 0;
        let value = &mut self.records[start + key.len()..start + self.record_words];
        for (index, word) in value.iter_mut().enumerate() {
            carry += u128::from(*word) + u128::from(count.get(index).copied().unwrap_or(0));
            *word = carry as u64;
            carry >>= 64;
        }
        if carry > 0 {
            let index = start / self.record_words;
            self.rebuild(key.len(), self.record_words + 1);
            self.records[(index + 1) * self.record_words - 1] = 1;
        }
    }

    /// Makes `value` that of `key`, unless it has one whose first word is no greater.
    #[inline(always)]
    pub fn keep_least(&mut self, key: &[u64], value: &[u64]) {
        if let Some(start) = self.find_or_insert(key, value) {
            let known = &mut self.records[start + key.len()..][..value.len()];
            if value[0] < known[0] {
                known.copy_from_slice(value);
            }
        }
    }

    /// Where the record of `key` starts, or `None` if it is new and has been given `value`.
    #[inline(always)]
    fn find_or_insert(&mut self, key: &[u64], value: &[u64]) -> Option<usize> {
        let words = key.len() + value.len();
        if self.len * SLOTS_PER_STATE >= self.slots.len() || words > self.record_words {
            self.rebuild(key.len(), words.max(self.record_words));
        }
        let mut slot = self.first_slot(key);
        while self.slots[slot] != VACANT {
            let start = self.slots[slot] as usize;
            if &self.records[start..][..key.len()] == key {
                return Some(start);
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        self.slots[slot] = self.records.len() as u32;
        self.len += 1;
        self.records.extend_from_slice(key);
        for index in 0..self.record_words - key.len() {
            self.records.push(value.get(index).copied().unwrap_or(0));
        }
        None
    }

    #[inline(always)]
    fn first_slot(&self, key: &[u64]) -> usize {
        let mix = |hash: u64, word: &u64| {
            let mixed = hash ^ word;
            (mixed ^ mixed >> 29).wrapping_mul(SPREAD)
        };
        (key.iter().fold(0, mix) >> (u64::BITS - self.slots.len().trailing_zeros())) as usize
    }

    /// Makes room for more states, and for records of `record_words`.
    #[cold]
    fn rebuild(&mut self, key_words: usize, record_words: usize) {
        if record_words > self.record_words {
            let mut wider = vec![0; self.len * record_words];
            for (index, record) in wider.chunks_exact_mut(record_words).enumerate() {
                record[..self.record_words].copy_from_slice(self.record(index));
            }
            (self.records, self.record_words) = (wider, record_words);
        }
        let slots = (2 * SLOTS_PER_STATE * self.len).next_power_of_two();
        self.slots.clear();
        self.slots.resize(slots.max(MIN_SLOTS), VACANT);
        for start in (0..self.records.len()).step_by(record_words) {
            let mut slot = self.first_slot(&self.records[start..][..key_words]);
            while self.slots[slot] != VACANT {
                slot = (slot + 1) & (self.slots.len() - 1);
            }
            self.slots[slot] = start as u32;
        }
    }
}
