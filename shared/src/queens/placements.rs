//! Listing placements, with the three-mask backtracker.

use super::sweep::MAX_N;
use crate::bits::BitSet;

/// The placements in lexicographic order, each as the column of every row's queen, from 0.
///
/// A placement takes microseconds on average, and the first up to a millisecond or so. The
/// empty board has one.
///
/// ```
/// use shared::queens::Placements;
///
/// let all: Vec<_> = Placements::new(4).collect();
/// assert_eq!(all, [[1, 3, 0, 2], [2, 0, 3, 1]]);
/// ```
#[derive(Clone, Debug)]
pub struct Placements {
    n: usize,
    columns: Vec<usize>,
    /// For each row up to the current one, its attacked columns and those yet to try.
    stack: Vec<(Attacks, BitSet)>,
}

impl Placements {
    /// The placements of `n` queens.
    ///
    /// # Panics
    ///
    /// If `n` is above [`MAX_N`].
    pub fn new(n: usize) -> Self {
        assert!(n <= MAX_N, "the board is too large");
        Self {
            n,
            columns: vec![0; n],
            stack: vec![(Attacks::default(), BitSet::below(n))],
        }
    }
}

impl Iterator for Placements {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        while let Some((attacks, mut untried)) = self.stack.pop() {
            let row = self.stack.len();
            if row == self.n {
                return Some(self.columns.clone());
            }
            if let Some(column) = untried.iter().next() {
                self.columns[row] = column;
                untried.remove(column);
                let below = attacks.below(1 << column);
                let free =
                    BitSet::below(self.n) - BitSet(below.down | below.rightward | below.leftward);
                self.stack.extend([(attacks, untried), (below, free)]);
            }
        }
        None
    }
}

/// The columns of one row that the queens above attack, by direction.
#[derive(Clone, Copy, Debug, Default)]
struct Attacks {
    down: u64,
    rightward: u64,
    leftward: u64,
}

impl Attacks {
    /// The attacks on the next row, once `queen` stands in this one.
    fn below(self, queen: u64) -> Self {
        Self {
            down: self.down | queen,
            rightward: (self.rightward | queen) << 1,
            leftward: (self.leftward | queen) >> 1,
        }
    }
}
