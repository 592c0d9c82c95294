//! Finding the item with the fewest live options, which is most of the engine's work.

use super::table::{count_common, for_common, Table};

/// A way to count each item's live options. A value holds what it needs for one table.
pub trait ColumnCounts: Send + Sized {
    /// The same way to count, for another table.
    fn sibling(&self) -> Self;

    /// Runs `work` with the instructions that this way may use, if `work` is inlined.
    fn accelerate<T>(&self, work: impl FnOnce() -> T) -> T;

    /// Gets ready for `table`.
    fn prepare(&mut self, table: &Table);

    /// The number of live options and the place of an item to branch on: one with at most one
    /// option, or else the first with the fewest. Some item must be uncovered.
    ///
    /// `words` is the table's `option_words`, given apart so that it can be a constant. `live` may
    /// be shorter, if the rest would be empty.
    fn scarcest(
        &self,
        table: &Table,
        words: usize,
        live: &[u64],
        uncovered: &[u64],
    ) -> (usize, usize);
}

/// A population count for each item, on any processor.
pub struct Portable;

impl ColumnCounts for Portable {
    fn sibling(&self) -> Self {
        Self
    }

    #[inline(always)]
    fn accelerate<T>(&self, work: impl FnOnce() -> T) -> T {
        work()
    }

    fn prepare(&mut self, _: &Table) {}

    #[inline(always)]
    fn scarcest(&self, table: &Table, _: usize, live: &[u64], uncovered: &[u64]) -> (usize, usize) {
        let mut best = (usize::MAX, 0);
        for (index, &word) in uncovered.iter().enumerate() {
            for_common(&[word], &[word], |bit| {
                let place = index * 64 + bit;
                let count = count_common(live, table.column(place));
                if count < best.0 {
                    best = (count, place);
                }
            });
            if best.0 <= 1 {
                break;
            }
        }
        best
    }
}
