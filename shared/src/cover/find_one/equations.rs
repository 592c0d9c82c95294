//! Colouring arguments, found by Gaussian elimination.
//!
//! Number the squares of a chessboard +1 and −1. A domino adds up to 0, so a board that does not
//! cannot be tiled. In general, a *numbering* of the primary items modulo a prime, in which each
//! option adds up to 0 and the whole does not, proves that there is no cover. This starts with a
//! basis of all numberings, and option by option keeps those in which that option adds up to 0.

use super::scaling::Group;

/// Numberings are tried modulo each of these, from the last.
const PRIMES: [u8; 6] = [13, 11, 7, 5, 3, 2];
/// A basis takes a byte for each pair of items, so none is made for more items than this.
const MAX_ITEMS: usize = 4096;
/// Adding this many numbers is one unit of work.
const NUMBERS_PER_UNIT: usize = 64;

#[derive(Default)]
pub struct Equations {
    /// For each item, how many options cover it.
    counts: Vec<usize>,
    /// The items of each option, and how many options the basis balances.
    options: Vec<Vec<usize>>,
    balanced: usize,
    primes: Vec<u8>,
    prime: u8,
    /// For each item, its number in each numbering of the basis. The last row has the totals.
    rows: Vec<Vec<u8>>,
    work: u64,
}

fn add(target: &mut [u8], source: &[u8], prime: u8) -> u64 {
    for (number, other) in target.iter_mut().zip(source) {
        let sum = *number + other;
        *number = sum.min(sum.wrapping_sub(prime));
    }
    1 + (source.len() / NUMBERS_PER_UNIT) as u64
}

impl Equations {
    /// Only the groups with a fixed number of options make an equation.
    pub fn new(groups: &[Group], option_count: usize) -> Self {
        let groups = Vec::from_iter(groups.iter().filter(|group| group.least == group.most));
        let items = groups.len();
        if items > MAX_ITEMS {
            return Self::default();
        }
        let mut options = vec![Vec::new(); option_count];
        for (item, group) in groups.iter().enumerate() {
            group.options.iter().for_each(|&it| options[it].push(item));
        }
        Self {
            counts: groups.iter().map(|group| group.most).collect(),
            options,
            primes: PRIMES.into(),
            ..Self::default()
        }
    }

    /// Goes on until its work reaches `deadline`. Returns whether it has proved that there is no
    /// cover.
    pub fn refute(&mut self, deadline: u64) -> bool {
        while self.work < deadline {
            if self
                .rows
                .last()
                .is_some_and(|totals| totals.iter().any(|&it| it != 0))
            {
                if self.balanced == self.options.len() {
                    return true;
                }
                self.balance_next();
            } else if let Some(prime) = self.primes.pop() {
                (self.prime, self.balanced) = (prime, 0);
                let items = self.counts.len();
                self.rows = vec![vec![0; items]; items];
                (0..items).for_each(|item| self.rows[item][item] = 1);
                let totals = self.counts.iter().map(|count| count % usize::from(prime));
                self.rows.push(totals.map(|total| total as u8).collect());
            } else {
                break;
            }
        }
        false
    }

    /// Keeps the numberings in which the next option adds up to 0.
    fn balance_next(&mut self) {
        let (prime, mut sums) = (self.prime, vec![0; self.rows[0].len()]);
        for &item in &self.options[self.balanced] {
            self.work += add(&mut sums, &self.rows[item], prime);
        }
        self.balanced += 1;
        let Some(pivot) = sums.iter().rposition(|&sum| sum != 0) else {
            return;
        };
        // One numbering that fails is used up to mend the others. Each row gets the multiple of
        // the sums that cancels its number in that one.
        let mut cancelling = vec![Vec::new(); prime.into()];
        let mut multiple = sums.clone();
        while multiple[pivot] != 0 {
            cancelling[usize::from(prime - multiple[pivot])] = multiple.clone();
            self.work += add(&mut multiple, &sums, prime);
        }
        for row in &mut self.rows {
            let multiple = &cancelling[usize::from(row[pivot])];
            self.work += add(row, multiple, prime);
            row.swap_remove(pivot);
        }
    }
}
