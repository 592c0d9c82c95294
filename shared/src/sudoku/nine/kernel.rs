//! The vector kernel: deduction on sixteen boards at once.
//!
//! # One board to a lane
//!
//! A cell's candidates are nine bits of a `u16`, and a vector holds sixteen of those. A
//! vector could hold sixteen cells of one board, but then every rule would need shuffles to
//! bring a cell's peers together. Here it holds the *same cell of sixteen boards*:
//!
//! ```text
//!              lane 0     lane 1          lane 15
//! cells[0]   [ board 0  | board 1  | … | board 15 ]    row 1, column 1
//! cells[1]   [ board 0  | board 1  | … | board 15 ]    row 1, column 2
//!    …
//! cells[80]  [ board 0  | board 1  | … | board 15 ]    row 9, column 9
//! ```
//!
//! Lanes never mix, so read the code below as if `V` were one `u16` and there were one board.
//! The price is that it cannot branch, since the boards would disagree. In place of
//! `if test { x } else { 0 }` it has `x & flag`, where a flag is all ones or all zeros.
//!
//! # The rules
//!
//! A *triad* is the three cells that a box shares with a row or a column, and stands for the
//! union of their candidates. A *sweep* visits each box and applies three rules to it.
//!
//! 1. **Locked candidates.** The three boxes of a band put a digit in three different rows.
//!    So this box may put it in the top row only if the other two, `a` and `b`, can share out
//!    the rest:
//!
//!    ```text
//!    this   a    b        this   a    b
//!     x     .    .         x     .    .
//!     .     x    .   or    .     .    x       a[1] & b[2] | a[2] & b[1]
//!     .     .    x         .     x    .
//!    ```
//!
//!    That is three operations for all nine digits. The same goes for the columns of a stack.
//! 2. **Naked singles.** A cell with one candidate takes it from the rest of the box.
//! 3. **Hidden singles.** A digit in just one row triad and one column triad has one place in
//!    the box, and that cell drops its other candidates.
//!
//! Singles need no pass over rows and columns: rule 1 carries a placed digit along its row,
//! and turns a digit's only place in a row into its only place in a box.
//!
//! # Rounds
//!
//! [`Kernel::deduce`] transposes sixteen boards into lanes, sweeps twice and says which are
//! solved, impossible or stalled. [`Kernel::choose`] picks a cell to guess at in each, and
//! [`Kernel::store`] transposes them back. All that differs from board to board (guessing,
//! backtracking, taking the next puzzle) is ordinary code, in [`super::search`].

// Rows and columns index several arrays at once, and iterators would hide the geometry.
#![allow(clippy::needless_range_loop)]

use super::lanes::{Board, Lanes, ALL, LANES, SLOTS};

/// What a round found, as one bit for each lane. No lane is in two of the sets, and a lane
/// in none is still making progress.
pub(super) struct Findings {
    pub(super) solved: u16,
    pub(super) impossible: u16,
    pub(super) stalled: u16,
}

/// The cells of a box, by row and column.
type Block<V> = [[V; 3]; 3];

/// What the rules need to know of a box.
#[derive(Clone, Copy)]
struct Triads<V> {
    rows: [V; 3],
    columns: [V; 3],
}

impl<V: Lanes> Triads<V> {
    #[inline(always)]
    fn of([a, b, c]: &Block<V>) -> Self {
        Self {
            rows: [union(*a), union(*b), union(*c)],
            columns: [a[0] | b[0] | c[0], a[1] | b[1] | c[1], a[2] | b[2] | c[2]],
        }
    }

    /// The digits that have more than one place in the box.
    #[inline(always)]
    fn unplaced(&self) -> V {
        in_two(self.rows) | in_two(self.columns)
    }
}

#[inline(always)]
fn union<V: Lanes>([a, b, c]: [V; 3]) -> V {
    a | b | c
}

/// The digits in at least two of three sets.
#[inline(always)]
fn in_two<V: Lanes>([a, b, c]: [V; 3]) -> V {
    a & b | (a | b) & c
}

/// Rule 1: the digits that each line of a box may hold, given the triads that the other two
/// boxes have on those lines.
#[inline(always)]
fn allowed<V: Lanes>(a: &[V; 3], b: &[V; 3]) -> [V; 3] {
    [
        a[1] & b[2] | a[2] & b[1],
        a[0] & b[2] | a[2] & b[0],
        a[0] & b[1] | a[1] & b[0],
    ]
}

/// Rule 2. Returns the digits that it found alone in a cell.
#[inline(always)]
fn naked_singles<V: Lanes>(block: &mut Block<V>) -> V {
    let mut singles = V::splat(0);
    for row in &*block {
        for &cell in row {
            singles = singles | cell & cell.is_single();
        }
    }
    for row in block {
        for cell in row {
            *cell = cell.without(singles.without(cell.is_single()));
        }
    }
    singles
}

/// Rule 3.
#[inline(always)]
fn hidden_singles<V: Lanes>(block: &mut Block<V>) {
    let unplaced = Triads::of(block).unplaced();
    for row in block {
        for cell in row {
            let hidden = cell.without(unplaced);
            *cell = hidden | *cell & hidden.is_empty();
        }
    }
}

/// Sixteen boards, one to a lane.
pub(super) struct Kernel<V> {
    cells: [V; SLOTS],
    /// Each box's triads, by band and stack, as of its last visit.
    triads: [[Triads<V>; 3]; 3],
    /// The digits that rule 2 found on that visit.
    singles: [[V; 3]; 3],
}

impl<V: Lanes> Kernel<V> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        let none = V::splat(0);
        Self {
            cells: [none; SLOTS],
            triads: [[Triads::of(&[[none; 3]; 3]); 3]; 3],
            singles: [[none; 3]; 3],
        }
    }

    /// Loads `boards` and strikes out candidates that are in no solution.
    #[inline(always)]
    pub(super) fn deduce(&mut self, boards: &[Board; LANES]) -> Findings {
        V::from_boards(boards, &mut self.cells);
        // Rule 1 sees a given or a guess only once its own box has made room for it.
        for band in 0..3 {
            for stack in 0..3 {
                let mut block = self.block(band, stack);
                naked_singles(&mut block);
                self.set_block(band, stack, &block);
            }
        }
        let mut unplaced = [V::splat(0); 2];
        for after_sweep in &mut unplaced {
            self.sweep();
            *after_sweep = self.unplaced();
        }
        // The last box of each band and stack was held to the final state of the other two,
        // so a board with every digit placed needs no further check.
        let impossible = self.impossible();
        let solved = unplaced[1].is_empty().to_bits() & !impossible;
        let stalled = unplaced[1].equals(unplaced[0]).to_bits() & !impossible & !solved;
        Findings {
            solved,
            impossible,
            stalled,
        }
    }

    /// For each board that is neither solved nor impossible, the cell to guess at: one with
    /// the fewest candidates, and of those the one whose units hold the most, since a guess
    /// there strikes out the most.
    #[inline(always)]
    pub(super) fn choose(&self) -> [u16; LANES] {
        let (zero, one) = (V::splat(0), V::splat(1));
        let mut counts = [[zero; 9]; 9];
        let (mut rows, mut columns, mut boxes) = ([zero; 9], [zero; 9], [[zero; 3]; 3]);
        for row in 0..9 {
            for column in 0..9 {
                let count = self.cells[9 * row + column].count_ones();
                counts[row][column] = count;
                rows[row] = rows[row] + count;
                columns[column] = columns[column] + count;
                boxes[row / 3][column / 3] = boxes[row / 3][column / 3] + count;
            }
        }
        let (mut best_rank, mut best_cell, mut cell) = (V::splat(!0), zero, zero);
        for row in 0..9 {
            for column in 0..9 {
                // A crowd is below 256, so it only breaks ties. The rank of a cell with one
                // candidate wraps round to the top.
                let crowd = rows[row] + boxes[row / 3][column / 3] + columns[column];
                let rank = (counts[row][column] - one).times(V::splat(256)) - crowd;
                best_rank = best_rank.min(rank);
                let better = rank.equals(best_rank);
                best_cell = cell & better | best_cell.without(better);
                cell = cell + one;
            }
        }
        best_cell.to_array()
    }

    /// Writes the boards back.
    #[inline(always)]
    pub(super) fn store(&self, boards: &mut [Board; LANES]) {
        V::to_boards(&self.cells, boards);
    }

    #[inline(always)]
    fn sweep(&mut self) {
        const OTHERS: [[usize; 2]; 3] = [[1, 2], [0, 2], [0, 1]];
        for band in 0..3 {
            for stack in 0..3 {
                let ([left, right], [above, below]) = (OTHERS[stack], OTHERS[band]);
                let triads = &self.triads;
                let rows = allowed(&triads[band][left].rows, &triads[band][right].rows);
                let columns = allowed(&triads[above][stack].columns, &triads[below][stack].columns);
                let mut block = self.block(band, stack);
                for row in 0..3 {
                    for column in 0..3 {
                        block[row][column] = block[row][column] & rows[row] & columns[column];
                    }
                }
                self.singles[band][stack] = naked_singles(&mut block);
                hidden_singles(&mut block);
                self.set_block(band, stack, &block);
            }
        }
    }

    /// A sum that falls whenever a digit is placed in a box, and is 0 once all are.
    #[inline(always)]
    fn unplaced(&self) -> V {
        let mut sum = V::splat(0);
        for band in &self.triads {
            for triads in band {
                sum = sum + triads.unplaced();
            }
        }
        sum
    }

    /// The lanes with an empty cell, or a box that lacks a digit or has one twice.
    #[inline(always)]
    fn impossible(&self) -> u16 {
        let (mut smallest, mut faults) = (V::splat(ALL), V::splat(0));
        for band in 0..3 {
            for stack in 0..3 {
                for [a, b, c] in self.block(band, stack) {
                    smallest = smallest.min(a.min(b).min(c));
                }
                let triads = &self.triads[band][stack];
                let lacking = V::splat(ALL).without(union(triads.rows));
                faults = faults | lacking | self.singles[band][stack] & triads.unplaced();
            }
        }
        smallest.is_empty().to_bits() | !faults.is_empty().to_bits()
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
        self.triads[band][stack] = Triads::of(block);
    }
}
