//! Colouring arguments, found by Gaussian elimination.
//!
//! Number the squares of a chessboard +1 and −1. A domino adds up to 0, so a board that does not
//! cannot be tiled. In general, a *numbering* of the primary items modulo a prime, in which each
//! option adds up to 0 and the whole does not, proves that there is no cover. This starts with a
//! basis of all numberings, and option by option keeps those in which that option adds up to 0.

/// Adding this many numbers is one unit of work.
const NUMBERS_PER_UNIT: usize = 64;

pub struct Numberings {
    prime: u8,
    /// For each item, its number in each numbering of the basis. The last row has the totals.
    rows: Vec<Vec<u8>>,
}

fn add(target: &mut [u8], source: &[u8], prime: u8) -> u64 {
    for (number, other) in target.iter_mut().zip(source) {
        let sum = *number + other;
        *number = sum.min(sum.wrapping_sub(prime));
    }
    1 + (source.len() / NUMBERS_PER_UNIT) as u64
}

impl Numberings {
    pub fn new(items: usize, prime: u8) -> Self {
        let mut rows = vec![vec![0; items]; items];
        for (item, row) in rows.iter_mut().enumerate() {
            row[item] = 1;
        }
        rows.push(vec![1; items]);
        Self { prime, rows }
    }

    /// Whether the whole fails to add up to 0 in some numbering.
    pub fn any_unbalanced(&self) -> bool {
        self.rows
            .last()
            .into_iter()
            .flatten()
            .any(|&total| total != 0)
    }

    /// Keeps the numberings in which `items` add up to 0, and returns the work that it took.
    pub fn balance(&mut self, items: &[usize]) -> u64 {
        let (prime, mut work) = (self.prime, 1);
        let mut sums = vec![0; self.rows[0].len()];
        for &item in items {
            work += add(&mut sums, &self.rows[item], prime);
        }
        let Some(pivot) = sums.iter().rposition(|&sum| sum != 0) else {
            return work;
        };
        // One numbering that fails is used up to mend the others. Each row gets the multiple of
        // the sums that cancels its number in that one.
        let mut cancelling = vec![Vec::new(); prime.into()];
        let mut multiple = sums.clone();
        while multiple[pivot] != 0 {
            cancelling[usize::from(prime - multiple[pivot])] = multiple.clone();
            work += add(&mut multiple, &sums, prime);
        }
        for row in &mut self.rows {
            let multiple = &cancelling[usize::from(row[pivot])];
            work += add(row, multiple, prime);
            row.swap_remove(pivot);
        }
        work
    }
}
