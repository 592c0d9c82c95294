//! The kernel for many puzzles: one board to a lane.
//!
//! A vector holds the same cell of 16 boards, or of 32 with AVX-512, so a cell's peers are simply other
//! vectors, and the [rules] need no shuffles:
//!
//! ```text
//!              lane 0     lane 1          lane 15
//! cells[0]   [ board 0  | board 1  | … | board 15 ]    row 1, column 1
//! cells[1]   [ board 0  | board 1  | … | board 15 ]    row 1, column 2
//!    …
//! cells[80]  [ board 0  | board 1  | … | board 15 ]    row 9, column 9
//! ```
//!
//! A *sweep* applies the rules to each box in turn. A *round* transposes the boards into
//! lanes, sweeps twice and transposes them back. All that differs from board to board happens
//! between rounds, as ordinary code in [`super::search`].

use super::board::{Board, SLOTS};
use super::rules::{self, Block, Lines};
use super::single::cell_at;
use crate::vector::{Arithmetic, MOST_LANES};

/// What a round found, as one bit for each lane. No lane is in two of the sets, and a lane
/// in none is still making progress.
pub(super) struct Findings {
    pub(super) solved: u32,
    pub(super) impossible: u32,
    pub(super) stalled: u32,
}

/// The state of the boards after a sweep.
struct Summary<V> {
    total: V,
    unplaced: V,
    faults: V,
}

/// One board to a lane.
pub(super) struct Batch<V> {
    cells: [V; SLOTS],
    /// Each box's triads, by band and stack.
    triads: [[Lines<V>; 3]; 3],
    /// The number of candidates in each cell, by band and stack.
    counts: [[Block<V>; 3]; 3],
    /// Where to guess: the box, and the [rank](rules::best_rank) of its best cell.
    best_box: V,
    best_rank: V,
}

impl<V: Arithmetic> Batch<V> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self {
            cells: [V::splat(0); SLOTS],
            triads: [[rules::triads(&[[V::splat(0); 3]; 3]); 3]; 3],
            counts: [[[[V::splat(0); 3]; 3]; 3]; 3],
            best_box: V::splat(0),
            best_rank: V::splat(0),
        }
    }

    /// Strikes out candidates that are in no solution.
    #[inline(always)]
    pub(super) fn round(&mut self, boards: &mut [Board; MOST_LANES]) -> Findings {
        V::from_rows(boards, &mut self.cells, 81);
        // Triads show a given or a guess only once its own box has made room for it.
        for band in 0..3 {
            for stack in 0..3 {
                let mut block = self.block(band, stack);
                rules::naked_singles(&mut block);
                self.set_block(band, stack, &block);
                self.triads[band][stack] = rules::triads(&block);
            }
        }
        let (first, second) = (self.sweep(), self.sweep());
        let (possible, full) = (second.faults.is_empty(), second.unplaced.is_empty());
        let mut stalled = possible.without(full) & second.total.equals(first.total);
        if stalled.to_bits() != 0 {
            let sparse = stalled & rules::is_sparse(self.choose());
            if sparse.to_bits() != 0 {
                stalled = stalled & self.triples(sparse).equals(second.total);
            }
        }
        V::to_rows(&self.cells, boards, 81);

        // The last box of each band and stack was held to the final state of the other two,
        // so a board with every digit placed needs no further check.
        Findings {
            solved: (possible & full).to_bits(),
            impossible: (!possible).to_bits(),
            stalled: stalled.to_bits(),
        }
    }

    /// The cell to guess at, in a board that the last round left stalled.
    #[inline(always)]
    pub(super) fn best_cell(&self, lane: usize) -> usize {
        let place = self.best_rank.as_slice()[lane] % 16;
        cell_at(self.best_box.as_slice()[lane].into(), place.into())
    }

    /// Finds each board's best cell, and returns its number of candidates.
    #[inline(always)]
    fn choose(&mut self) -> V {
        let zero = V::splat(0);
        let (mut rows, mut columns) = ([[zero; 3]; 3], [[zero; 3]; 3]);
        for band in 0..3 {
            for stack in 0..3 {
                let mut block = self.block(band, stack);
                let counts = rules::count_candidates(&mut block);
                self.counts[band][stack] = block;
                for line in 0..3 {
                    rows[band][line] = rows[band][line] + counts.rows[line];
                    columns[stack][line] = columns[stack][line] + counts.columns[line];
                }
            }
        }
        let (mut best_box, mut best_rank) = (zero, V::splat(!0));
        for band in 0..3 {
            for stack in 0..3 {
                let (rows, columns) = (rows[band], columns[stack]);
                let rank = rules::best_rank(&self.counts[band][stack], &Lines { rows, columns });
                let no_better = best_rank.min(rank).equals(best_rank);
                let this_box = V::splat((3 * band + stack) as u16);
                best_box = best_box & no_better | this_box.without(no_better);
                best_rank = best_rank.min(rank);
            }
        }
        (self.best_box, self.best_rank) = (best_box, best_rank);
        let mut candidates = zero;
        for [a, b, c] in rows {
            candidates = candidates + a + b + c;
        }
        candidates
    }

    /// Applies rule 4 to the `flagged` boards, and returns every board's total.
    #[inline(always)]
    fn triples(&mut self, flagged: V) -> V {
        let mut total = V::splat(0);
        for band in 0..3 {
            for stack in 0..3 {
                let mut block = self.block(band, stack);
                rules::triples(&mut block, flagged);
                self.set_block(band, stack, &block);
                total = total + rules::total(&block);
            }
        }
        total
    }

    #[inline(always)]
    fn sweep(&mut self) -> Summary<V> {
        let [mut total, mut unplaced, mut faults] = [V::splat(0); 3];
        for band in 0..3 {
            for stack in 0..3 {
                let mut block = self.block(band, stack);
                let (a, b) = (self.others(band, stack, 1), self.others(band, stack, 2));
                rules::locked_candidates(&mut block, &a, &b);
                faults = faults | rules::singles(&mut block);
                self.set_block(band, stack, &block);
                self.triads[band][stack] = rules::triads(&block);
                total = total + rules::total(&block);
                unplaced = unplaced | rules::unplaced(&self.triads[band][stack]);
            }
        }
        Summary {
            total,
            unplaced,
            faults,
        }
    }

    /// The row triads of the box `step` to the right, and the column triads of the box `step`
    /// down, wrapping round.
    #[inline(always)]
    fn others(&self, band: usize, stack: usize, step: usize) -> Lines<V> {
        const WRAPPED: [usize; 5] = [0, 1, 2, 0, 1];
        Lines {
            rows: self.triads[band][WRAPPED[stack + step]].rows,
            columns: self.triads[WRAPPED[band + step]][stack].columns,
        }
    }

    #[inline(always)]
    fn block(&self, band: usize, stack: usize) -> Block<V> {
        let cells = &self.cells[27 * band + 3 * stack..];
        [
            [cells[0], cells[1], cells[2]],
            [cells[9], cells[10], cells[11]],
            [cells[18], cells[19], cells[20]],
        ]
    }

    #[inline(always)]
    fn set_block(&mut self, band: usize, stack: usize, block: &Block<V>) {
        for row in 0..3 {
            for column in 0..3 {
                self.cells[27 * band + 3 * stack + 9 * row + column] = block[row][column];
            }
        }
    }
}
