//! Branch and bound.
//!
//! Methods that return an `Option` give `None` when the node holds no better cover, so `?`
//! reads as "or backtrack".

use super::endgame;
use super::local::LocalSearch;
use super::relaxation::Relaxation;
use super::residual::{Part, Residual};
use super::sweep::MatrixSweep;
use crate::cover::budget::Budget;
use std::cell::OnceCell;

/// The local search gets one unit of work for this many of the tree search.
const LOCAL_RATIO: u64 = 10;
/// It opens with this much work for each 1 of the matrix, and doubles that while it succeeds...
const OPENING_PER_ENTRY: u64 = 200;
/// ...up to about a tenth of a second's worth.
const MAX_OPENING: u64 = 8_000_000;
/// Setting it up costs about this much for each 1.
const SETUP_PER_ENTRY: u64 = 20;
/// It starts from the rows of which the relaxation takes more than this.
const LIKELY_SHARE: f32 = 0.5;
/// A node's work for each live row and column, apart from the relaxation's.
const WORK_PER_LINE: usize = 4;

/// The bounds deserve another look once they settle over one row in this many.
const MUCH_SETTLED: usize = 5;

/// As a branch, a row is worth this much even if the relaxation takes none of it.
const BASE_MERIT: f32 = 0.1;
/// Its worth is a parabola in its share, with the peak here. Beyond, the relaxation has all but
/// chosen the row, so choosing it tells little.
const BEST_SHARE: f32 = 1.0 / 1.4;

/// The largest part gets a compact copy once it has at most one column in this many.
const SMALL_PART: usize = 3;
/// Small problems are not worth splitting.
const MIN_ALLOWED_TO_SPLIT: usize = 8;
/// While nothing splits, the nodes between two attempts grow to this many.
const MAX_SPLIT_PAUSE: u32 = 8;

pub(super) struct Search<'a> {
    residual: Residual,
    relaxation: Relaxation,
    local: Option<LocalSearch>,
    /// The local search must earn this much work first, so small parts never set one up.
    local_setup: u64,
    pub best: Option<Vec<u32>>,
    /// A cover of `floor` rows ends the search, and only one with fewer than `limit` is wanted.
    floor: usize,
    limit: usize,
    /// The length of the pause between attempts to split, and what remains of it.
    split_pause: u32,
    split_wait: u32,
    /// Its updates count work: roughly, the entries visited.
    budget: &'a mut Budget<'static>,
    urgency: Vec<f32>,
}

impl<'a> Search<'a> {
    pub fn new(
        residual: Residual,
        relaxation: Relaxation,
        floor: usize,
        limit: usize,
        budget: &'a mut Budget<'static>,
    ) -> Self {
        Self {
            local_setup: SETUP_PER_ENTRY * residual.rows.lists.entries() as u64,
            urgency: vec![0.0; residual.rows.lists.len()],
            residual,
            relaxation,
            local: None,
            best: None,
            floor,
            limit,
            split_pause: 0,
            split_wait: 0,
            budget,
        }
    }

    /// Finds a first cover, and improves it for as long as that is easy.
    pub fn find_first_cover(&mut self) {
        let mut deadline = OPENING_PER_ENTRY * self.residual.rows.lists.entries() as u64;
        // With no limit yet, the local search only adds rows, so it soon has a first cover.
        self.search_locally(u64::MAX);
        loop {
            let before = self.limit;
            while self.search_locally(deadline.min(MAX_OPENING)) {}
            deadline *= 2;
            if self.limit == before {
                break;
            }
        }
    }

    /// The smallest cover below the limit, if there is one.
    pub fn run(mut self) -> Option<Vec<u32>> {
        let start = self.budget.effort.updates;
        let head_start = self.local.as_ref().map_or(0, |local| local.work);
        // The rows now in the cover by choice, each still to be tried as banned.
        let mut branches = Vec::new();
        let model = OnceCell::new();
        let mut sweep = MatrixSweep::new(&model);
        while self.limit > self.floor {
            let work = head_start + self.budget.effort.updates - start;
            if let Some(cover) = sweep.resume(&self.residual, work, self.budget) {
                return (cover.len() < self.limit).then_some(cover).or(self.best);
            }
            let lines = self.residual.rows.live.len() + self.residual.columns.live.len();
            if self.budget.enter_node().is_none() {
                break;
            }
            self.budget.effort.updates += (WORK_PER_LINE * lines) as u64;
            if self.settle().is_some() {
                let row = self.branching_row();
                branches.push((self.residual.mark(), row));
                self.residual.choose(row);
            } else if let Some((mark, row)) = branches.pop() {
                self.residual.undo(mark);
                self.residual.ban(row);
            } else {
                break;
            }
            let earned = (self.budget.effort.updates - start) / LOCAL_RATIO;
            while earned > self.local_setup && self.search_locally(head_start + earned) {}
        }
        self.best
    }

    /// Whether the local search finds a better cover before its work reaches `deadline`.
    fn search_locally(&mut self, deadline: u64) -> bool {
        if self.limit <= self.floor {
            return false;
        }
        let local = self.local.get_or_insert_with(|| {
            let rows = 0..self.residual.rows.lists.len() as u32;
            let likely = rows.filter(|&row| self.relaxation.share(row) > LIKELY_SHARE);
            LocalSearch::new(&self.residual, likely)
        });
        let cover = local.next_cover(&self.residual, self.limit, deadline);
        cover.map(|cover| self.record(cover)).is_some()
    }

    fn record(&mut self, cover: Vec<u32>) {
        self.limit = cover.len();
        self.best = Some(cover);
    }

    /// How many more rows a better cover could have. Records a cover that is complete.
    fn allowed(&mut self) -> Option<usize> {
        let allowed = self.limit.checked_sub(self.residual.chosen.len() + 1)?;
        if self.residual.columns.live.len() == 0 {
            self.record(self.residual.chosen.clone());
            return None;
        }
        Some(allowed)
    }

    /// Does all that can be done at a node without branching, the cheapest steps first.
    fn settle(&mut self) -> Option<()> {
        loop {
            let allowed = self.allowed()?;
            let open = self.residual.columns.live.len();
            if allowed <= endgame::MAX_ALLOWED && open <= endgame::MAX_COLUMNS {
                let rest = endgame::cover(&self.residual, allowed, self.budget)?;
                self.record([&self.residual.chosen[..], &rest].concat());
                continue;
            }
            self.residual.reduce()?;

            let (allowed, rows) = (self.allowed()?, self.residual.rows.live.len());
            self.relaxation
                .prune(&mut self.residual, allowed, &mut self.budget.effort.updates)?;
            if (rows - self.residual.rows.live.len()) * MUCH_SETTLED > rows {
                continue;
            }
            self.residual.reduce()?;
            if !self.split()? {
                return Some(());
            }
        }
    }

    /// Solves independent parts one by one, so that their trees add up rather than multiply.
    /// Returns whether there were any.
    ///
    /// A part gets a search of its own only if it has at most half the matrix's columns, which
    /// keeps the recursion shallow. The largest part stays in this search until it is so small
    /// that a compact copy pays.
    fn split(&mut self) -> Option<bool> {
        if self.allowed()? < MIN_ALLOWED_TO_SPLIT || self.split_wait > 0 {
            self.split_wait = self.split_wait.saturating_sub(1);
            return Some(false);
        }
        let mut parts = self.residual.parts();
        parts.sort_by_key(|part| part.columns.len());
        let largest_stays =
            parts.last()?.columns.len() * SMALL_PART > self.residual.columns.lists.len();
        let leaving = parts.len() - usize::from(largest_stays);
        if leaving == 0 {
            self.split_pause = MAX_SPLIT_PAUSE.min(self.split_pause + 1);
            self.split_wait = self.split_pause;
            return Some(false);
        }
        self.split_pause = 0;
        let bound_of = |part| self.relaxation.bound_of(&self.residual, part);
        let floors: Vec<usize> = parts.iter().map(bound_of).collect();
        let mut reserved: usize = floors.iter().sum();
        for (part, floor) in parts[..leaving].iter().zip(floors) {
            reserved -= floor;
            let limit = self.allowed()?.checked_sub(reserved)? + 1;
            self.solve_part(part, floor, limit)?;
        }
        Some(true)
    }

    /// Chooses the rows of the part's smallest cover, if it has fewer than `limit`.
    fn solve_part(&mut self, part: &Part, floor: usize, limit: usize) -> Option<()> {
        let (residual, relaxation) = (self.residual.extract(part), self.relaxation.restrict(part));
        for row in Search::new(residual, relaxation, floor, limit, self.budget).run()? {
            self.residual.choose(part.rows[row as usize]);
        }
        Some(())
    }

    /// A row that matters both ways: it is in many columns that have few rows, and the
    /// relaxation takes much of it but not all.
    fn branching_row(&mut self) -> u32 {
        let Residual { rows, columns, .. } = &self.residual;
        for &row in rows.live.members() {
            self.urgency[row as usize] = 0.0;
        }
        for &column in columns.live.members() {
            let degree = columns.degree[column as usize] as f32;
            let weight = 1.0 / (degree * degree);
            for &row in &columns.lists[column] {
                self.urgency[row as usize] += weight;
            }
        }
        let merit = |&row: &u32| {
            let share = self.relaxation.share(row);
            let worth = BASE_MERIT + share * (1.0 - 0.5 / BEST_SHARE * share);
            // Positive floats sort as their bits do.
            (self.urgency[row as usize] * worth).to_bits()
        };
        let best = rows.live.members().iter().copied().max_by_key(merit);
        best.expect("after reducing, an open column has rows")
    }
}

#[cfg(test)]
mod tests;
