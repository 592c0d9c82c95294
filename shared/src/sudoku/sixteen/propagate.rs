//! The vector kernel: cheap deductions, in all sixteen boxes at once.
//!
//! A *segment* is the four cells that a box shares with a line (a row or a column). A digit
//! lies in exactly one of a box's four parallel segments, and in exactly one of a line's four,
//! and a segment holds exactly four digits. A sweep works out two sets for every segment:
//!
//! - `may`, the union of its cells' candidates;
//! - `must`, the digits that it certainly holds: those of its solved cells, those that the
//!   rest of its box or the rest of its line has no room for, and all of `may` if that is
//!   only four.
//!
//! Then it strikes from the cells what another segment of the box or line must hold, and
//! everything but `must` if that is already four. A digit of `must` that fits only one cell of
//! the segment goes there. These rules include naked singles, hidden singles and locked
//! candidates, and counting to four finds many subsets as well.
//!
//! A [`Board`] gives each box a lane, so all that happens inside a box is arithmetic between
//! whole vectors. Only "the rest of its line" looks at other lanes. Sweeps take the rows'
//! segments and the columns' in turn, until neither changes anything.

use super::board::Board;
use crate::vector::Unions;

/// `for index in 0..4`, written out. The vectors stay in registers only if the loops are
/// unrolled, and at the optimisation level of online judges they would not be.
macro_rules! for_four {
    ($index:ident, $body:block) => {
        for_four!($index, $body, 0 1 2 3)
    };
    ($index:ident, $body:block, $($value:literal)*) => {
        $({
            let $index: usize = $value;
            $body
        })*
    };
}

/// A board has no completion. Holds the cells where that showed, as those that are not zero.
pub(super) type Conflict = Board;

/// Applies the rules until nothing changes. Returns false, having filled in `conflict`, if
/// they contradict each other. A board that passes with one candidate a cell is a solution.
#[inline(always)]
pub(super) fn propagate<V: Unions>(board: &mut Board, conflict: &mut Conflict) -> bool {
    let mut columns_changed = true;
    loop {
        let Some(rows_changed) = sweep::<V, true>(board, conflict) else {
            return false;
        };
        if !rows_changed && !columns_changed {
            return true;
        }
        let Some(changed) = sweep::<V, false>(board, conflict) else {
            return false;
        };
        if !rows_changed && !changed {
            return true;
        }
        columns_changed = changed;
    }
}

/// For each of a box's four parallel segments, the union of the three others.
#[inline(always)]
fn rest_of_box<V: Unions>([a, b, c, d]: [V; 4]) -> [V; 4] {
    [b | (c | d), a | (c | d), (a | b) | d, (a | b) | c]
}

/// For a segment of each box, the union of the three others in its line.
#[inline(always)]
fn rest_of_line<V: Unions, const ROWS: bool>(segment: V) -> V {
    if ROWS {
        segment.rest_across()
    } else {
        segment.rest_down()
    }
}

/// Applies the rules once to the rows' segments or the columns', and tells whether any cell
/// changed, unless there is a conflict.
#[inline(always)]
fn sweep<V: Unions, const ROWS: bool>(board: &mut Board, conflict: &mut Conflict) -> Option<bool> {
    // The steps in position from a segment to the next, and between a segment's cells.
    let (across, along) = if ROWS { (4, 1) } else { (1, 4) };
    let none = V::splat(0);
    let [mut may, mut must, mut twice, mut broken] = [[none; 4]; 4];
    for_four!(segment, {
        for_four!(place, {
            let cell = V::from_array(*board.vector(segment * across + place * along));
            twice[segment] = twice[segment] | (may[segment] & cell);
            may[segment] = may[segment] | cell;
            must[segment] = must[segment] | (cell & cell.is_single());
        });
    });

    let box_may = rest_of_box(may);
    for_four!(segment, {
        let may = may[segment];
        let past_three = may.drop_lowest().drop_lowest().drop_lowest();
        let no_room_elsewhere = !(box_may[segment] & rest_of_line::<V, ROWS>(may));
        let only_four = past_three.is_single();
        must[segment] = must[segment] | (may & (no_room_elsewhere | only_four));
        broken[segment] = past_three.is_empty() | (no_room_elsewhere & !may);
    });

    let box_must = rest_of_box(must);
    let (mut struck, mut failed) = (none, none);
    for_four!(segment, {
        let must = must[segment];
        let past_three = must.drop_lowest().drop_lowest().drop_lowest();
        let taken = box_must[segment] | rest_of_line::<V, ROWS>(must);
        let allowed = !taken & (must | past_three.is_empty());
        broken[segment] = broken[segment] | past_three.drop_lowest() | (must & taken);
        failed = failed | broken[segment];
        for_four!(place, {
            let sets = board.vector(segment * across + place * along);
            let cell = V::from_array(*sets);
            let forced = cell & must & !twice[segment];
            // A cell with two forced digits is left empty.
            let kept = allowed & (forced | forced.is_empty()) & forced.is_single();
            *sets = (cell & kept).to_array();
            struck = struck | (cell & !kept);
            failed = failed | (cell & kept).is_empty();
        });
    });

    if !failed.any() {
        return Some(struck.any());
    }
    for_four!(segment, {
        for_four!(place, {
            let position = segment * across + place * along;
            let emptied = V::from_array(*board.vector(position)).is_empty();
            *conflict.vector(position) = (emptied | broken[segment]).to_array();
        });
    });
    None
}
