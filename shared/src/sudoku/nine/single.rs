//! The kernel for one puzzle: one box to a lane.
//!
//! Nine vectors hold the board, one for each place in a box, so one pass of the
//! [rules] serves all nine boxes. Seen as a 4×4 square, the lanes lie as the
//! boxes do:
//!
//! ```text
//!  0   1   2   -
//!  4   5   6   -       lanes marked - stay empty
//!  8   9  10   -
//!  -   -   -   -
//! ```
//!
//! Rotating a vector of triads along the rows or the columns of that square shows each box
//! its neighbours' triads. Those twelve shuffles are the only traffic between lanes.

use super::board::{Board, SLOTS};
use super::rules::{self, Block, Lines};
use crate::vector::{Rotations, Row, LANES};

/// The lanes that hold a box.
const USED: u32 = 0b0111_0111_0111;
const EVERY_LANE: u32 = 0xffff;

/// What deduction came to.
pub(super) enum Finding {
    Solved,
    Impossible,
    /// The cell to guess at, as its lane and its place in the box.
    Stalled(usize, usize),
}

/// The candidates of each cell, by its place in its box and then its box's lane.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(super) struct Boxes(pub(super) [[u16; LANES]; 9]);

/// The cell at a place in a box. Both are numbered row by row.
#[inline(always)]
pub(super) fn cell_at(block: usize, place: usize) -> usize {
    const OFFSETS: [usize; 9] = [0, 1, 2, 9, 10, 11, 18, 19, 20];
    3 * OFFSETS[block] + OFFSETS[place]
}

/// The lane of each box.
const LANE_OF: [usize; 9] = [0, 1, 2, 4, 5, 6, 8, 9, 10];

impl Boxes {
    pub(super) fn from_board(board: &Board) -> Self {
        let mut boxes = [[0; LANES]; 9];
        for place in 0..9 {
            for block in 0..9 {
                boxes[place][LANE_OF[block]] = board.0[cell_at(block, place)];
            }
        }
        Self(boxes)
    }

    pub(super) fn to_board(self) -> Board {
        let mut board = [0; SLOTS];
        for place in 0..9 {
            for block in 0..9 {
                board[cell_at(block, place)] = self.0[place][LANE_OF[block]];
            }
        }
        Row(board)
    }

    /// Strikes out candidates until the rules find no more.
    #[inline(always)]
    pub(super) fn deduce<V: Rotations>(&mut self) -> Finding {
        let mut block = [[V::splat(0); 3]; 3];
        for place in 0..9 {
            block[place / 3][place % 3] = V::from_array(self.0[place]);
        }
        // Triads show a given or a guess only once its own box has made room for it.
        rules::naked_singles(&mut block);
        let mut total = rules::total(&block);
        let finding = loop {
            let next = rotated(&rules::triads(&block));
            rules::locked_candidates(&mut block, &next, &rotated(&next));
            if !rules::singles(&mut block).is_empty().to_bits() & USED != 0 {
                return Finding::Impossible;
            }
            let before = std::mem::replace(&mut total, rules::total(&block));
            if total.equals(before).to_bits() != EVERY_LANE {
                continue;
            }
            if rules::unplaced(&rules::triads(&block)).is_empty().to_bits() == EVERY_LANE {
                break Finding::Solved;
            }
            let (stalled, candidates) = choose(block);
            if candidates < rules::SPARSE {
                break stalled;
            }
            rules::triples(&mut block, V::splat(!0));
            total = rules::total(&block);
            if total.equals(before).to_bits() == EVERY_LANE {
                break stalled;
            }
        };
        for place in 0..9 {
            self.0[place] = block[place / 3][place % 3].to_array();
        }
        finding
    }
}

/// Gives each box the rows of the next box in its band, and the columns of the next in its
/// stack.
#[inline(always)]
fn rotated<V: Rotations>(lines: &Lines<V>) -> Lines<V> {
    let mut next = *lines;
    for line in 0..3 {
        next.rows[line] = lines.rows[line].rotate_across();
        next.columns[line] = lines.columns[line].rotate_down();
    }
    next
}

/// The cell to guess at, and the number of candidates on the board.
#[inline(always)]
fn choose<V: Rotations>(mut block: Block<V>) -> (Finding, u16) {
    let mut crowds = rules::count_candidates(&mut block);
    let next = rotated(&crowds);
    let last = rotated(&next);
    for line in 0..3 {
        crowds.rows[line] = crowds.rows[line] + next.rows[line] + last.rows[line];
        crowds.columns[line] = crowds.columns[line] + next.columns[line] + last.columns[line];
    }
    let ranks = rules::best_rank(&block, &crowds).to_array();
    let mut best = usize::MAX;
    for lane in LANE_OF {
        best = best.min(usize::from(ranks[lane]) * LANES + lane);
    }
    let bands = (crowds.rows[0] + crowds.rows[1] + crowds.rows[2]).to_array();
    let stalled = Finding::Stalled(best % LANES, best / LANES % 16);
    (stalled, bands[0] + bands[4] + bands[8])
}
