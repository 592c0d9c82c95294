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
use super::lanes::{for_four, Lanes};

/// A board has no completion. Holds the cells where that showed, as those that are not zero.
pub(super) type Conflict = Board;

/// Applies the rules until nothing changes. Returns false, having filled in `conflict`, if
/// they contradict each other. A board that passes with one candidate a cell is a solution.
#[inline(always)]
pub(super) fn propagate<L: Lanes>(board: &mut Board, conflict: &mut Conflict) -> bool {
    let mut columns_changed = true;
    loop {
        let Some(rows_changed) = sweep::<L, true>(board, conflict) else {
            return false;
        };
        if !rows_changed && !columns_changed {
            return true;
        }
        let Some(changed) = sweep::<L, false>(board, conflict) else {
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
fn rest_of_box<L: Lanes>([a, b, c, d]: [L; 4]) -> [L; 4] {
    [b | (c | d), a | (c | d), (a | b) | d, (a | b) | c]
}

/// For a segment of each box, the union of the three others in its line.
#[inline(always)]
fn rest_of_line<L: Lanes, const ROWS: bool>(segment: L) -> L {
    if ROWS {
        segment.rest_of_band()
    } else {
        segment.rest_of_stack()
    }
}

/// Applies the rules once to the rows' segments or the columns', and tells whether any cell
/// changed, unless there is a conflict.
#[inline(always)]
fn sweep<L: Lanes, const ROWS: bool>(board: &mut Board, conflict: &mut Conflict) -> Option<bool> {
    // The steps in position from a segment to the next, and between a segment's cells.
    let (across, along) = if ROWS { (4, 1) } else { (1, 4) };
    let none = L::load(&[0; 16]);
    let [mut may, mut must, mut twice, mut broken] = [[none; 4]; 4];
    for_four!(segment, {
        for_four!(place, {
            let cell = L::load(board.vector(segment * across + place * along));
            twice[segment] = twice[segment] | (may[segment] & cell);
            may[segment] = may[segment] | cell;
            must[segment] = must[segment] | (cell & cell.drop_lowest().if_empty());
        });
    });

    let box_may = rest_of_box(may);
    for_four!(segment, {
        let may = may[segment];
        let past_three = may.drop_lowest().drop_lowest().drop_lowest();
        let no_room_elsewhere = !(box_may[segment] & rest_of_line::<L, ROWS>(may));
        let only_four = past_three.drop_lowest().if_empty();
        must[segment] = must[segment] | (may & (no_room_elsewhere | only_four));
        broken[segment] = past_three.if_empty() | (no_room_elsewhere & !may);
    });

    let box_must = rest_of_box(must);
    let (mut struck, mut failed) = (none, none);
    for_four!(segment, {
        let must = must[segment];
        let past_three = must.drop_lowest().drop_lowest().drop_lowest();
        let taken = box_must[segment] | rest_of_line::<L, ROWS>(must);
        let allowed = !taken & (must | past_three.if_empty());
        broken[segment] = broken[segment] | past_three.drop_lowest() | (must & taken);
        failed = failed | broken[segment];
        for_four!(place, {
            let sets = board.vector(segment * across + place * along);
            let cell = L::load(sets);
            let forced = cell & must & !twice[segment];
            // A cell with two forced digits is left empty.
            let kept = allowed & (forced | forced.if_empty()) & forced.drop_lowest().if_empty();
            *sets = (cell & kept).store();
            struck = struck | (cell & !kept);
            failed = failed | (cell & kept).if_empty();
        });
    });

    if !failed.any() {
        return Some(struck.any());
    }
    for_four!(segment, {
        for_four!(place, {
            let position = segment * across + place * along;
            let emptied = L::load(board.vector(position)).if_empty();
            *conflict.vector(position) = (emptied | broken[segment]).store();
        });
    });
    None
}
