//! Flat lists and sets of small numbers.

use std::ops::{Index, Range};

/// Numbered lists, stored end to end.
#[derive(Clone, Debug)]
pub(super) struct Lists {
    /// Where each list starts in `entries`, and where the last one ends.
    starts: Vec<u32>,
    entries: Vec<u32>,
}

impl Lists {
    pub fn new() -> Self {
        Self {
            starts: vec![0],
            entries: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The lists' total length.
    pub fn entries(&self) -> usize {
        self.entries.len()
    }

    pub fn clear(&mut self) {
        self.starts.truncate(1);
        self.entries.clear();
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = u32>) {
        self.entries.extend(list);
        self.starts.push(self.entries.len() as u32);
    }

    /// Adds the list of those in `list` that are in `set`.
    #[inline]
    pub fn push_within(&mut self, list: &[u32], set: &SparseSet) {
        set.filter_into(list, &mut self.entries);
        self.starts.push(self.entries.len() as u32);
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        let list = |ends: &[u32]| &self.entries[ends[0] as usize..ends[1] as usize];
        self.starts.windows(2).map(list)
    }

    /// For each number below `width`, the lists that hold it, in ascending order.
    pub fn transpose(&self, width: usize) -> Self {
        let mut starts = vec![0; width + 1];
        for &entry in &self.entries {
            starts[entry as usize] += 1;
        }
        for entry in 0..width {
            starts[entry + 1] += starts[entry];
        }
        // Each start now stands at its list's end, and falls into place as the list fills.
        let mut entries = vec![0; self.entries.len()];
        for list in (0..self.len() as u32).rev() {
            for &entry in &self[list] {
                starts[entry as usize] -= 1;
                entries[starts[entry as usize] as usize] = list;
            }
        }
        Self { starts, entries }
    }

    /// Where a list lies, for walking it with [`Lists::at`] while its owner changes.
    #[inline]
    pub fn span(&self, list: u32) -> Range<usize> {
        self.starts[list as usize] as usize..self.starts[list as usize + 1] as usize
    }

    #[inline]
    pub fn at(&self, position: usize) -> u32 {
        self.entries[position]
    }
}

impl Index<u32> for Lists {
    type Output = [u32];

    #[inline]
    fn index(&self, list: u32) -> &[u32] {
        &self.entries[self.span(list)]
    }
}

/// A set of numbers below a limit, kept as a permutation with the members first.
pub(super) struct SparseSet {
    order: Vec<u32>,
    position: Vec<u32>,
    len: u32,
}

impl SparseSet {
    pub fn full(limit: usize) -> Self {
        let len = limit as u32;
        Self {
            order: (0..len).collect(),
            position: (0..len).collect(),
            len,
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len as usize
    }

    #[inline]
    pub fn contains(&self, number: u32) -> bool {
        self.position[number as usize] < self.len
    }

    #[inline]
    pub fn members(&self) -> &[u32] {
        &self.order[..self.len()]
    }

    /// The numbers that are not members.
    #[inline]
    pub fn others(&self) -> &[u32] {
        &self.order[self.len()..]
    }

    /// Adds a number that is not a member.
    #[inline]
    pub fn insert(&mut self, number: u32) {
        self.move_to_border(number);
        self.len += 1;
    }

    /// Takes a member out. The last member takes its place.
    #[inline]
    pub fn remove(&mut self, number: u32) {
        self.len -= 1;
        self.move_to_border(number);
    }

    /// Appends the members among `list` to `kept`, with no branch to mispredict.
    #[inline]
    pub fn filter_into(&self, list: &[u32], kept: &mut Vec<u32>) {
        let mut end = kept.len();
        kept.extend_from_slice(list);
        for &number in list {
            kept[end] = number;
            end += usize::from(self.contains(number));
        }
        kept.truncate(end);
    }

    #[inline]
    fn move_to_border(&mut self, number: u32) {
        let (from, other) = (self.position[number as usize], self.order[self.len()]);
        self.order[from as usize] = other;
        self.position[other as usize] = from;
        self.order[self.len as usize] = number;
        self.position[number as usize] = self.len;
    }
}
