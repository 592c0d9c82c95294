//! Depth-first search in sixteen lanes.
//!
//! Each lane has a board and a stack of the branches that it has yet to try. After each round
//! of the [kernel](super::kernel), a stalled lane guesses, and a lane that is solved or
//! impossible backtracks. A lane with nothing left takes the next puzzle at once, so a hard
//! puzzle holds up no other. When the puzzles run out, it takes a branch from another lane.

use super::kernel::Kernel;
use super::lanes::{Board, Lanes, LANES, SLOTS};
use super::{weighted, Outcome};
use crate::sudoku::Grid9;

/// After this many guesses, plus [`PATIENCE_PER_SOLUTION`] for each solution found, a puzzle
/// goes to the [`weighted`] search. The hardest known proper puzzles need under half of it.
const PATIENCE: u64 = 4096;
const PATIENCE_PER_SOLUTION: u64 = 32;

/// The lanes' state, kept between searches to save allocating it again.
#[derive(Clone, Debug)]
pub(super) struct Workspace {
    boards: [Board; LANES],
    /// At most 81 deep, since each guess fills a cell.
    branches: [Vec<Board>; LANES],
    /// The puzzle that each busy lane works on.
    puzzle: [usize; LANES],
    /// One bit for each lane that has a board to work on.
    busy: u16,
}

impl Workspace {
    pub(super) fn new() -> Self {
        Self {
            boards: [Board([0; SLOTS]); LANES],
            branches: Default::default(),
            puzzle: [0; LANES],
            busy: 0,
        }
    }
}

/// A search of each puzzle for up to `limit` solutions.
pub(super) struct Search<'a> {
    pub(super) lanes: &'a mut Workspace,
    pub(super) puzzles: &'a [Grid9],
    /// One for each puzzle, with nothing found yet.
    pub(super) outcomes: &'a mut [Outcome],
    /// At least 1.
    pub(super) limit: u64,
    /// Whether several lanes may work on one puzzle. Which solution is found first then
    /// depends on the other puzzles.
    pub(super) share: bool,
}

/// The lanes whose bits are set.
fn each(mut lanes: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize)?;
        lanes &= lanes - 1;
        Some(lane)
    })
}

impl Search<'_> {
    /// Fills in the outcomes.
    #[inline(always)]
    pub(super) fn run<V: Lanes>(mut self) {
        let mut kernel = Kernel::<V>::new();
        let mut waiting = self.puzzles.iter().enumerate();
        loop {
            for (lane, (index, puzzle)) in each(!self.lanes.busy).zip(&mut waiting) {
                V::encode(puzzle, &mut self.lanes.boards[lane]);
                self.start(lane, index);
            }
            let spare_lanes = self.share && self.share_branches();
            if self.lanes.busy == 0 {
                return;
            }

            let found = kernel.deduce(&self.lanes.boards);
            kernel.store(&mut self.lanes.boards);
            let finished = found.solved | found.impossible;
            // A guess costs nothing when a spare lane can try the other branch.
            let guessing = if spare_lanes {
                !finished
            } else {
                found.stalled
            };

            for lane in each(found.solved & self.lanes.busy) {
                self.record::<V>(lane);
            }
            for lane in each(finished & self.lanes.busy) {
                self.backtrack(lane);
            }
            if guessing & self.lanes.busy != 0 {
                let cells = kernel.choose();
                for lane in each(guessing & self.lanes.busy) {
                    self.guess(lane, cells[lane].into());
                }
            }
        }
    }

    #[inline(always)]
    fn start(&mut self, lane: usize, puzzle: usize) {
        self.lanes.puzzle[lane] = puzzle;
        self.lanes.busy |= 1 << lane;
    }

    /// Gives idle lanes the oldest branches of busy ones, since those hold the most work.
    /// Returns whether any lane is still idle.
    #[inline(always)]
    fn share_branches(&mut self) -> bool {
        for giver in each(self.lanes.busy) {
            let Some(taker) = each(!self.lanes.busy).next() else {
                break;
            };
            if !self.lanes.branches[giver].is_empty() {
                self.lanes.boards[taker] = self.lanes.branches[giver].remove(0);
                self.start(taker, self.lanes.puzzle[giver]);
            }
        }
        self.lanes.busy != !0
    }

    #[inline(always)]
    fn record<V: Lanes>(&mut self, lane: usize) {
        let puzzle = self.lanes.puzzle[lane];
        let outcome = &mut self.outcomes[puzzle];
        if outcome.count == 0 {
            let digits = V::decode(&self.lanes.boards[lane]);
            outcome.solution = Grid9::new(digits).expect("nine bits give nine digits");
        }
        // Two lanes may each find a last solution in the same round.
        outcome.count = self.limit.min(outcome.count + 1);
        // Without a guess there are no branches to abandon.
        if outcome.count == self.limit && outcome.guesses > 0 {
            self.abandon(puzzle);
        }
    }

    #[inline(always)]
    fn backtrack(&mut self, lane: usize) {
        match self.lanes.branches[lane].pop() {
            Some(board) => self.lanes.boards[lane] = board,
            None => self.lanes.busy &= !(1 << lane),
        }
    }

    /// Tries the lowest candidate of `cell`, and keeps the others for later.
    #[inline(always)]
    fn guess(&mut self, lane: usize, cell: usize) {
        // An earlier lane may have abandoned this puzzle in the same round.
        if self.lanes.busy >> lane & 1 == 0 {
            return;
        }
        let (board, branches) = (&mut self.lanes.boards[lane], &mut self.lanes.branches[lane]);
        let others = board.0[cell] & (board.0[cell] - 1);
        let depth = branches.len();
        branches.push(*board);
        branches[depth].0[cell] = others;
        board.0[cell] ^= others;

        let puzzle = self.lanes.puzzle[lane];
        let outcome = &mut self.outcomes[puzzle];
        outcome.guesses += 1;
        if outcome.guesses > PATIENCE + PATIENCE_PER_SOLUTION * outcome.count {
            weighted::search(&self.puzzles[puzzle], self.limit, outcome);
            self.abandon(puzzle);
        }
    }

    /// Frees every lane that works on `puzzle`.
    fn abandon(&mut self, puzzle: usize) {
        for lane in 0..LANES {
            if self.lanes.puzzle[lane] == puzzle {
                self.lanes.branches[lane].clear();
                self.lanes.busy &= !(1 << lane);
            }
        }
    }
}
