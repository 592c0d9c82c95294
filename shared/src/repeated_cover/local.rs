//! Local search with column weights, for small covers with no proof.
//!
//! It holds one row fewer than the best cover, and swaps: out goes the row whose loss uncovers
//! the least weight, in comes the best row of a random open column. Columns that stay open
//! grow heavier, which drives the search out of local minima.
//!
//! It works on the whole of a [`Residual`]'s matrix, whatever is live at the time.

use super::lists::SparseSet;
use super::residual::Residual;
use crate::random::Rng;
use std::cmp::Reverse;

/// In a larger cover, the row that leaves is the best of a sample.
const SAMPLE: usize = 64;

pub(super) struct LocalSearch {
    /// Roughly the number of entries visited.
    pub work: u64,
    unused: SparseSet,
    open: SparseSet,
    /// For each column, how many used rows cover it, and the XOR of their numbers. Where there
    /// is one such row, the XOR names it.
    coverers: Vec<(u32, u32)>,
    weights: Vec<i64>,
    /// The weight that would become covered if a row came in or, as a negative, went out.
    scores: Vec<i64>,
    /// The work done when each row last moved. Ties go to the row that has waited longest.
    moved: Vec<u64>,
    /// The row that moved last, which may not move straight back.
    tabu: u32,
    rng: Rng,
}

impl LocalSearch {
    pub fn new(matrix: &Residual, start: impl Iterator<Item = u32>) -> Self {
        let (rows, width) = (&matrix.rows.lists, matrix.columns.lists.len());
        let mut search = Self {
            work: 0,
            unused: SparseSet::full(rows.len()),
            open: SparseSet::full(width),
            coverers: vec![(0, 0); width],
            weights: vec![1; width],
            scores: rows.iter().map(|row| row.len() as i64).collect(),
            moved: vec![0; rows.len()],
            tabu: u32::MAX,
            rng: Rng::new(1),
        };
        start.for_each(|row| search.add(matrix, row));
        search
    }

    /// A cover of fewer than `limit` rows, if one turns up before the work reaches `deadline`.
    pub fn next_cover(
        &mut self,
        matrix: &Residual,
        limit: usize,
        deadline: u64,
    ) -> Option<Vec<u32>> {
        while self.open.len() > 0 || self.used().len() >= limit {
            if self.work >= deadline || limit <= 1 {
                return None;
            }
            let is_swap = self.used().len() + 1 >= limit;
            while self.used().len() + 1 >= limit {
                let row = self.row_to_remove();
                self.remove(matrix, row);
            }
            if self.open.len() > 0 {
                let column = self.open.members()[self.rng.below(self.open.len())];
                self.add(matrix, self.best_of(&matrix.columns.lists[column]));
            }
            if is_swap {
                self.weigh_open_columns(matrix);
            }
        }
        Some(self.used().to_vec())
    }

    fn used(&self) -> &[u32] {
        self.unused.others()
    }

    fn row_to_remove(&mut self) -> u32 {
        let used = self.unused.others();
        self.work += used.len().min(SAMPLE) as u64;
        if used.len() <= SAMPLE {
            return self.best_of(used);
        }
        let sample = [(); SAMPLE].map(|()| used[self.rng.below(used.len())]);
        self.best_of(&sample)
    }

    fn best_of(&self, rows: &[u32]) -> u32 {
        let merit = |&row: &u32| {
            let (score, moved) = (self.scores[row as usize], self.moved[row as usize]);
            (row != self.tabu, score, Reverse(moved))
        };
        let best = rows.iter().copied().max_by_key(merit);
        best.expect("every column has a row, and so has every cover")
    }

    fn add(&mut self, matrix: &Residual, row: u32) {
        let score = self.scores[row as usize];
        self.unused.remove(row);
        for &column in &matrix.rows.lists[row] {
            let weight = self.weights[column as usize];
            let (count, xor) = self.coverers[column as usize];
            self.coverers[column as usize] = (count + 1, xor ^ row);
            if count == 0 {
                self.open.remove(column);
                self.reward_rows(matrix, column, -weight);
            } else if count == 1 {
                self.scores[xor as usize] += weight;
            }
        }
        self.finish_move(matrix, row, score);
    }

    fn remove(&mut self, matrix: &Residual, row: u32) {
        let score = self.scores[row as usize];
        self.unused.insert(row);
        for &column in &matrix.rows.lists[row] {
            let weight = self.weights[column as usize];
            let (count, xor) = self.coverers[column as usize];
            self.coverers[column as usize] = (count - 1, xor ^ row);
            if count == 1 {
                self.open.insert(column);
                self.reward_rows(matrix, column, weight);
            } else if count == 2 {
                self.scores[(xor ^ row) as usize] -= weight;
            }
        }
        self.finish_move(matrix, row, score);
    }

    fn finish_move(&mut self, matrix: &Residual, row: u32, old_score: i64) {
        self.work += 4 * matrix.rows.lists[row].len() as u64;
        self.scores[row as usize] = -old_score;
        self.moved[row as usize] = self.work;
        self.tabu = row;
    }

    fn weigh_open_columns(&mut self, matrix: &Residual) {
        for position in 0..self.open.len() {
            let column = self.open.members()[position];
            self.weights[column as usize] += 1;
            self.reward_rows(matrix, column, 1);
        }
    }

    #[inline]
    fn reward_rows(&mut self, matrix: &Residual, column: u32, weight: i64) {
        let rows = &matrix.columns.lists[column];
        rows.iter()
            .for_each(|&row| self.scores[row as usize] += weight);
        self.work += rows.len() as u64;
    }
}
