//! Where to branch when the relaxation is loose.
//!
//! A few of its fractions are to blame, and many others are there only because nothing decides
//! them. Branching on one of those doubles the work for nothing. Two things avoid it: asking
//! whether a digit is in a corner block at all, which is what the score depends on, and
//! remembering what each question has gained before (*pseudo-costs*).

use super::board::{members, Board, Candidate, Cells};
use super::relaxation::Relaxation;

const BLOCK: Cells = 0b11 * (1 | 1 << 9);
const BOX: Cells = 0b111 * (1 | 1 << 9 | 1 << 18);
/// The 2×2 corner blocks, each with its box.
const BLOCKS: [(Cells, Cells); 4] = [
    (BLOCK, BOX),
    (BLOCK << 7, BOX << 6),
    (BLOCK << 63, BOX << 54),
    (BLOCK << 70, BOX << 60),
];
const REGIONS: usize = 81 + BLOCKS.len();

/// Does `digit` stand in `region`? The regions are the 81 cells, then the corner blocks.
#[derive(Clone, Copy)]
pub(super) struct Question {
    digit: usize,
    region: usize,
}

impl Question {
    /// The places that the digit loses if the answer is `yes`, or if it is not.
    fn ruled_out(self, yes: bool) -> Cells {
        let (inside, unit) = match self.region.checked_sub(81) {
            Some(block) => BLOCKS[block],
            None => (1 << self.region, 0x1ff << (self.region / 9 * 9)),
        };
        if yes {
            unit & !inside
        } else {
            inside
        }
    }

    pub fn answer(self, yes: bool, board: &mut Board) {
        board.places[self.digit] &= !self.ruled_out(yes);
    }
}

/// How far each answer to each question has lowered the bound.
pub(super) struct History {
    /// By digit, region and answer: the total fall and the number of branches.
    falls: [[[(f32, f32); 2]; REGIONS]; 9],
}

impl History {
    pub fn new() -> Self {
        // An untried answer starts with half an observation of a modest fall.
        let falls = [[[(0.1, 0.5); 2]; REGIONS]; 9];
        Self { falls }
    }

    pub fn record(&mut self, question: Question, yes: bool, fall: f32) {
        let (total, count) = &mut self.falls[question.digit][question.region][usize::from(yes)];
        *total += fall;
        *count += 1.0;
    }

    /// The best question about a board with open cells: one that the relaxation answers with
    /// about a half, so that both branches move it, and where both have gained before.
    ///
    /// Blocks are asked about only if `scoring`, for they do not help to refute a grid.
    pub fn choose(&self, board: &Board, relaxation: &Relaxation, scoring: bool) -> Question {
        let mut best = None;
        for (digit, places) in board.places.iter().enumerate() {
            let blocks = if scoring { 81..REGIONS } else { 0..0 };
            for region in members(places & board.open).chain(blocks) {
                let question = Question { digit, region };
                let inside = places & question.ruled_out(false);
                if inside == 0 || places & question.ruled_out(true) == 0 {
                    continue;
                }
                let share = |cell| relaxation.appeal(Candidate { cell, digit }).max(0.0);
                let share = members(inside).map(share).sum::<f32>().min(1.0);
                let falls = self.falls[digit][region].iter();
                let promise: f32 = falls.map(|(total, count)| total / count).product();
                // A "no" says more in a cell with few candidates. A block ranks with the best.
                let choices = if region < 81 { board.count(region) } else { 2 };
                let merit = share * (1.0 - share) * promise / choices as f32;
                if best.map_or(true, |(most, _)| merit > most) {
                    best = Some((merit, question));
                }
            }
        }
        best.expect("an open cell's digits have other places").1
    }
}
