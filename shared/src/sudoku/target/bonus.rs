//! The 17 cells that decide the score, and the cheap bound on them.

use super::board::{Board, Cells};

const CORNERS: Cells = 1 | 1 << 8 | 1 << 72 | 1 << 80;

/// The four 2×2 corner blocks and the centre.
pub(super) const SCORED: Cells = (0b110_000_011 * (1 | 1 << 9 | 1 << 63 | 1 << 72)) | 1 << 40;

/// How many times the digit in `cell` counts towards the bonus: 0, 1 or 2.
pub(super) fn multiplier(cell: usize) -> u8 {
    ((SCORED >> cell & 1) + (CORNERS >> cell & 1)) as u8
}

/// The bonus if each scored cell took its largest candidate. It is exact on a full board.
pub(super) fn ceiling(board: &Board) -> u32 {
    // A cell whose largest candidate is d is counted once for each of d, d - 1, ..., 1.
    let (mut reached, mut total) = (0, 0);
    for places in board.places.iter().rev() {
        reached |= places;
        // Shifted, the corners fall on unscored cells, so that one count takes them twice.
        total += (reached & SCORED | (reached & CORNERS) << 3).count_ones();
    }
    total
}

/// Propagates, and removes the candidates that would bring the ceiling below `goal`.
/// Returns false if `board` cannot reach the goal.
pub(super) fn narrow(board: &mut Board, goal: u32) -> bool {
    while board.propagate() {
        let Some(slack) = ceiling(board).checked_sub(goal) else {
            return false;
        };
        if slack >= 16 || board.open & SCORED == 0 {
            return true;
        }
        let slack = slack as usize;
        // The cells that have a candidate of at least each digit.
        let mut reached = [0; 25];
        let mut removed = 0;
        for digit in (0..9).rev() {
            let places = &mut board.places[digit];
            reached[digit] = reached[digit + 1] | *places;
            let too_low =
                reached[digit + slack + 1] & SCORED | reached[digit + slack / 2 + 1] & CORNERS;
            removed |= *places & too_low;
            *places &= !too_low;
        }
        if removed == 0 {
            return true;
        }
    }
    false
}
