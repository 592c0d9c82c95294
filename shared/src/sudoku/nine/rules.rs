//! The rules of deduction, for a box in each lane.
//!
//! Lanes never mix here, so read this file as if `V` were one `u16`, a set of digits. The
//! price is that it cannot branch, since the lanes would disagree. In place of
//! `if test { x } else { 0 }` it has `x & flag`, where a flag is all ones or all zeros.
//!
//! A *triad* is the three cells that a box shares with a row or a column, and stands for the
//! union of their candidates. Three rules run all the time.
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
//! 2. **Hidden singles.** A digit in just one row triad and one column triad has one place in
//!    the box, and that cell drops its other candidates.
//! 3. **Naked singles.** A cell with one candidate takes it from the rest of the box.
//!
//! Singles need no pass over rows and columns: rule 1 carries a placed digit along its row,
//! and turns a digit's only place in a row into its only place in a box. So all that a box
//! needs to know of the others is their triads.
//!
//! A fourth rule waits until those stall on a [sparse](SPARSE) board, where a dead end that goes
//! unseen costs thousands of guesses. Elsewhere a guess is cheaper.
//!
//! 4. **Triples.** A triad holds exactly three digits. If three have no other place in the box,
//!    it holds no others. If it has only three candidates, the rest of the box loses them.

use super::board::ALL;
use crate::vector::Arithmetic;

/// A board with at least this many candidates is sparse. A full grid has 81, and an empty one 729.
pub(super) const SPARSE: u16 = 260;

/// The cells of a box, by row and column.
pub(super) type Block<V> = [[V; 3]; 3];

/// A value for each row and each column of a box, such as its triads.
#[derive(Clone, Copy)]
pub(super) struct Lines<V> {
    pub(super) rows: [V; 3],
    pub(super) columns: [V; 3],
}

#[inline(always)]
pub(super) fn triads<V: Arithmetic>([a, b, c]: &Block<V>) -> Lines<V> {
    Lines {
        rows: [a[0] | a[1] | a[2], b[0] | b[1] | b[2], c[0] | c[1] | c[2]],
        columns: [a[0] | b[0] | c[0], a[1] | b[1] | c[1], a[2] | b[2] | c[2]],
    }
}

#[inline(always)]
fn sums<V: Arithmetic>([a, b, c]: &Block<V>) -> Lines<V> {
    Lines {
        rows: [a[0] + a[1] + a[2], b[0] + b[1] + b[2], c[0] + c[1] + c[2]],
        columns: [a[0] + b[0] + c[0], a[1] + b[1] + c[1], a[2] + b[2] + c[2]],
    }
}

/// The sum of the cells. Candidates only disappear, so it falls with every change.
#[inline(always)]
pub(super) fn total<V: Arithmetic>(block: &Block<V>) -> V {
    let [a, b, c] = sums(block).rows;
    a + b + c
}

/// The digits that have more than one place in a box with these triads.
#[inline(always)]
pub(super) fn unplaced<V: Arithmetic>(triads: &Lines<V>) -> V {
    let ([a, b, c], [x, y, z]) = (triads.rows, triads.columns);
    a & b | (a | b) & c | x & y | (x | y) & z
}

/// Rule 1. `a` and `b` each hold the row triads of another box in the band, and the column
/// triads of another box in the stack.
#[inline(always)]
pub(super) fn locked_candidates<V: Arithmetic>(block: &mut Block<V>, a: &Lines<V>, b: &Lines<V>) {
    restrict(
        block,
        allowed(a.rows, b.rows),
        allowed(a.columns, b.columns),
    );
}

/// Keeps in each cell the digits that both its row and its column may have.
#[inline(always)]
fn restrict<V: Arithmetic>(block: &mut Block<V>, rows: [V; 3], columns: [V; 3]) {
    for row in 0..3 {
        for column in 0..3 {
            block[row][column] = block[row][column] & rows[row] & columns[column];
        }
    }
}

#[inline(always)]
fn allowed<V: Arithmetic>(a: [V; 3], b: [V; 3]) -> [V; 3] {
    [
        a[1] & b[2] | a[2] & b[1],
        a[0] & b[2] | a[2] & b[0],
        a[0] & b[1] | a[1] & b[0],
    ]
}

/// Rules 2 and 3. Returns a value that is not 0 if the box cannot be filled.
#[inline(always)]
pub(super) fn singles<V: Arithmetic>(block: &mut Block<V>) -> V {
    let open = unplaced(&triads(block));
    for row in &mut *block {
        for cell in row {
            let hidden = cell.without(open);
            *cell = hidden | *cell & hidden.is_empty();
        }
    }
    let alone = naked_singles(block);

    let triads = triads(block);
    let present = triads.rows[0] | triads.rows[1] | triads.rows[2];
    // A digit that is neither open nor alone shares its only place with another.
    let homeless = V::splat(ALL).without(present & (open | alone));
    let repeated = alone & unplaced(&triads);
    let mut smallest = block[0][0];
    for &[a, b, c] in &*block {
        smallest = smallest.min(a.min(b).min(c));
    }
    homeless | repeated | smallest.is_empty()
}

/// Rule 3. Returns the digits that it found alone in a cell.
#[inline(always)]
pub(super) fn naked_singles<V: Arithmetic>(block: &mut Block<V>) -> V {
    let mut alone = V::splat(0);
    for row in &*block {
        for &cell in row {
            alone = alone | cell & cell.is_single();
        }
    }
    for row in block {
        for cell in row {
            *cell = cell.without(alone.without(cell.is_single()));
        }
    }
    alone
}

/// Rule 4, in the lanes that are `flagged`. It empties a triad that cannot hold three digits.
#[inline(always)]
pub(super) fn triples<V: Arithmetic>(block: &mut Block<V>, flagged: V) {
    let Lines { rows, columns } = triads(block);
    restrict(block, kept(rows, flagged), kept(columns, flagged));
}

/// The digits that rule 4 leaves to each of three parallel triads.
#[inline(always)]
fn kept<V: Arithmetic>(triads: [V; 3], flagged: V) -> [V; 3] {
    let mut kept = [V::splat(ALL); 3];
    for (this, a, b) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)] {
        let confined = triads[this].without(triads[a] | triads[b]);
        let past_two = confined.drop_lowest().drop_lowest();
        kept[this] = kept[this] & (past_two.is_empty() | confined & past_two.is_single());

        let past_two = triads[this].drop_lowest().drop_lowest();
        let taken = triads[this] & past_two.is_single();
        kept[this] = kept[this].without(past_two.is_empty());
        (kept[a], kept[b]) = (kept[a].without(taken), kept[b].without(taken));
    }
    [kept[0] | !flagged, kept[1] | !flagged, kept[2] | !flagged]
}

/// Flags the boards that are sparse, given their numbers of candidates.
#[inline(always)]
pub(super) fn is_sparse<V: Arithmetic>(candidates: V) -> V {
    candidates.min(V::splat(SPARSE)).equals(V::splat(SPARSE))
}

/// Replaces each cell with its number of candidates, and sums those along each line.
#[inline(always)]
pub(super) fn count_candidates<V: Arithmetic>(block: &mut Block<V>) -> Lines<V> {
    for row in &mut *block {
        for cell in row {
            *cell = cell.count_ones();
        }
    }
    sums(block)
}

/// Ranks the cells of a box for a guess, and returns the lowest rank. Its last four bits are
/// the cell's place in the box, from 0 to 8.
///
/// The fewest candidates come first. Among those come the cells whose row, column and box
/// hold the most, since a guess there strikes out the most. `counts` has the number in each
/// cell, and `crowds` the number in each whole row and column that crosses the box.
#[inline(always)]
pub(super) fn best_rank<V: Arithmetic>(counts: &Block<V>, crowds: &Lines<V>) -> V {
    let in_box = total(counts);
    let mut best = V::splat(!0);
    for row in 0..3 {
        for column in 0..3 {
            // A crowd is below 256. The rank of a cell with one candidate wraps to the top.
            let crowd = in_box + crowds.rows[row] + crowds.columns[column];
            let rank = (counts[row][column] - V::splat(1)) * V::splat(256) - crowd;
            best = best.min(rank * V::splat(16) + V::splat((3 * row + column) as u16));
        }
    }
    best
}
