//! Refuting a board that cannot be filled even with fractions of digits.
//!
//! Matching sees a shortage within one unit or one digit. One that is spread over many takes the
//! linear relaxation of the whole board, which [`Scaling`] tests.

use super::board::Board;
use super::matching::UNITS;
use crate::cover::find_one::scaling::{Group, Scaling};

/// Scaling stops after this many entries, a few tenths of a second, or once a proof is this many
/// sweeps away.
const MAX_WORK: u64 = 100_000_000;
const PATIENCE: f64 = 30_000.0;

/// Whether scaling proves that `board` has no completion.
pub(super) fn refute(board: &Board) -> bool {
    // An option is 16 × slot + digit. Each cell needs one, and so does each digit of each unit.
    let group = |options: [usize; 16]| {
        let is_candidate = |option: &usize| board.0[option / 16] >> (option % 16) & 1 == 1;
        let options = options.into_iter().filter(is_candidate).collect();
        Group {
            options,
            least: 1,
            most: 1,
        }
    };
    let mut groups = Vec::new();
    for slot in 0..256 {
        groups.push(group(std::array::from_fn(|digit| 16 * slot + digit)));
    }
    for slots in &UNITS {
        groups.extend((0..16).map(|digit| group(slots.map(|slot| 16 * usize::from(slot) + digit))));
    }
    Scaling::new(16 * 256, PATIENCE).refute(&groups, MAX_WORK)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Rng;
    use crate::sudoku::generate::{solved, with_clues};
    use crate::sudoku::Grid16;

    #[test]
    fn a_board_with_a_completion_is_not_refuted() {
        let mut rng = Rng::new(1);
        for clues in [0, 40, 256] {
            let puzzle: Grid16 = with_clues(&solved(&mut rng), clues, &mut rng);
            assert!(!refute(&Board::new(&puzzle)), "{puzzle:?}");
        }
    }

    #[test]
    fn ten_cells_cannot_share_nine_digits() {
        let mut board = Board::new(&Grid16::EMPTY);
        for &slot in &UNITS[0][..10] {
            board.0[usize::from(slot)] = (1 << 9) - 1;
        }
        assert!(refute(&board));
    }
}
