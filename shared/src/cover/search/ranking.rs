//! Finding the item with the fewest options without looking at them all.

/// With more primary items than this, scanning them all at each node costs more than keeping
/// them ranked, and would make a deep search take quadratic time.
pub const MAX_SCANNED: usize = 4096;

/// A knock-out tournament between items, replayed only where their scores have changed.
pub struct Ranking {
    /// Node `n` holds the lesser of nodes `2n` and `2n + 1`. The second half are the leaves,
    /// each a score and an item.
    winners: Vec<(u32, u32)>,
    stale: Vec<usize>,
    is_stale: Vec<bool>,
}

impl Ranking {
    /// A ranking of at least one item.
    pub fn new(items: usize) -> Self {
        Self {
            winners: vec![(u32::MAX, u32::MAX); 2 * items],
            stale: (0..items).collect(),
            is_stale: vec![true; items],
        }
    }

    /// Notes that the score of `item` may have changed, if it is one of those ranked.
    #[inline]
    pub fn touch(&mut self, item: usize) {
        if let Some(is_stale @ false) = self.is_stale.get_mut(item) {
            *is_stale = true;
            self.stale.push(item);
        }
    }

    /// The first item with the lowest score.
    pub fn lowest(&mut self, score: impl Fn(usize) -> u32) -> usize {
        for item in self.stale.drain(..) {
            self.is_stale[item] = false;
            let mut node = self.is_stale.len() + item;
            let mut winner = (score(item), item as u32);
            while node > 0 && self.winners[node] != winner {
                self.winners[node] = winner;
                winner = winner.min(self.winners[node ^ 1]);
                node /= 2;
            }
        }
        self.winners[1].1 as usize
    }
}
