//! Depth-first search around the two kernels.
//!
//! In a [batch](super::batch), each lane has a board and a stack of the branches that it has
//! yet to try. After each round a stalled lane guesses, and one that is solved or impossible
//! backtracks. A lane with nothing left takes the next puzzle at once, so a hard puzzle holds
//! up no other. Once too few lanes are busy, the [single](super::single) kernel finishes
//! their work.
//!
//! Both kernels guess only when the rules find nothing more, and then at the same cell. So
//! they walk the same tree, and an answer never depends on which of them found it.

use super::batch::Batch;
use super::board::{Board, ALL};
use super::outcome::Outcome;
use super::single::{Boxes, Finding};
use super::weighted;
use crate::sudoku::Grid9;
use crate::vector::{Arithmetic, Rotations, Task, MOST_LANES};

/// With fewer busy lanes than this, the single kernel is the quicker one.
const FEWEST_LANES: u32 = 10;

/// After this many guesses, plus [`PATIENCE_PER_SOLUTION`] for each solution found, a puzzle
/// goes to the [`weighted`] search. The hardest known proper puzzles need about 1,000.
const PATIENCE: u64 = 4096;
const PATIENCE_PER_SOLUTION: u64 = 32;

/// The branches yet to be tried, kept between searches to save allocating them again. Each
/// stack is at most 81 deep, since a guess fills a cell.
#[derive(Clone, Debug, Default)]
pub(super) struct Branches {
    batch: [Vec<Board>; MOST_LANES],
    single: Vec<Boxes>,
}

/// A search of each puzzle for up to `limit` solutions.
pub(super) struct Search<'a> {
    pub(super) puzzles: &'a [Grid9],
    /// Empty, or for each puzzle a cell that must hold any digit but its given.
    pub(super) denied: &'a [u8],
    /// One for each puzzle, with nothing found yet.
    pub(super) outcomes: &'a mut [Outcome],
    /// At least 1.
    pub(super) limit: u64,
    pub(super) branches: &'a mut Branches,
}

/// A search of one puzzle after another. It is a type apart from [`Together`] so that a
/// solution that uses only this one is bundled without the batch kernel.
pub(super) struct Alone<'a>(pub(super) Search<'a>);

impl Task for Alone<'_> {
    #[inline(always)]
    fn run<V: Arithmetic>(self) {
        let Self(mut search) = self;
        for index in 0..search.puzzles.len() {
            let mut board = Board::BLANK;
            search.load(index, &mut board);
            search.branches.single.push(Boxes::from_board(&board));
            search.run_single::<V::Narrow>(index);
        }
    }
}

/// A search of a puzzle in each lane.
pub(super) struct Together<'a>(pub(super) Search<'a>);

impl Task for Together<'_> {
    #[inline(always)]
    fn run<V: Arithmetic>(self) {
        let Self(mut search) = self;
        let mut puzzle_of = [0; MOST_LANES];
        for lane in each(search.run_batch::<V>(&mut puzzle_of)) {
            for board in search.branches.batch[lane].drain(..) {
                search.branches.single.push(Boxes::from_board(&board));
            }
            search.run_single::<V::Narrow>(puzzle_of[lane]);
        }
    }
}

impl Search<'_> {
    /// Searches while it can keep enough lanes busy. Returns the lanes that are unfinished,
    /// with their puzzles in `puzzle_of` and all their work on their stacks.
    #[inline(always)]
    fn run_batch<V: Arithmetic>(&mut self, puzzle_of: &mut [usize; MOST_LANES]) -> u32 {
        let mut batch = Batch::<V>::new();
        let mut boards = [Board::BLANK; MOST_LANES];
        let mut waiting = 0..self.puzzles.len();
        let every_lane = u32::MAX >> (32 - V::WIDTH);
        let mut busy = 0u32;
        loop {
            for (lane, index) in each(every_lane & !busy).zip(&mut waiting) {
                self.load(index, &mut boards[lane]);
                puzzle_of[lane] = index;
                busy |= 1 << lane;
            }
            if busy.count_ones() < FEWEST_LANES {
                break;
            }
            let found = batch.round(&mut boards);
            let mut over = 0;

            for lane in each(found.solved & busy) {
                over |= u32::from(!self.record(puzzle_of[lane], &boards[lane])) << lane;
            }
            for lane in each(found.stalled & busy) {
                let cell = batch.best_cell(lane);
                let (board, branches) = (&mut boards[lane], &mut self.branches.batch[lane]);
                let depth = branches.len();
                branches.push(*board);
                split(&mut board.0[cell], &mut branches[depth].0[cell]);
                over |= u32::from(!self.note_guess(puzzle_of[lane])) << lane;
            }
            for lane in each(over) {
                self.branches.batch[lane].clear();
            }
            busy &= !over;
            for lane in each((found.solved | found.impossible) & busy) {
                match self.branches.batch[lane].pop() {
                    Some(board) => boards[lane] = board,
                    None => busy &= !(1 << lane),
                }
            }
        }
        for lane in each(busy) {
            self.branches.batch[lane].push(boards[lane]);
        }
        busy
    }

    /// Searches the branches on the single kernel's stack, where the top one is under way.
    #[inline(always)]
    fn run_single<V: Rotations>(&mut self, puzzle: usize) {
        while let Some(boxes) = self.branches.single.last_mut() {
            let goes_on = match boxes.deduce::<V>() {
                Finding::Stalled(lane, place) => {
                    let branches = &mut self.branches.single;
                    branches.extend_from_within(branches.len() - 1..);
                    if let [.., later, now] = &mut branches[..] {
                        split(&mut now.0[place][lane], &mut later.0[place][lane]);
                    }
                    self.note_guess(puzzle)
                }
                Finding::Solved => {
                    let board = boxes.to_board();
                    self.branches.single.pop();
                    self.record(puzzle, &board)
                }
                Finding::Impossible => self.branches.single.pop().is_some(),
            };
            if !goes_on {
                self.branches.single.clear();
            }
        }
    }

    #[inline(always)]
    fn load(&self, puzzle: usize, board: &mut Board) {
        board.load(&self.puzzles[puzzle]);
        if let Some(&cell) = self.denied.get(puzzle) {
            board.0[usize::from(cell)] ^= ALL;
        }
    }

    /// Counts a solution, and returns whether the search of `puzzle` goes on.
    #[inline(always)]
    fn record(&mut self, puzzle: usize, board: &Board) -> bool {
        let outcome = &mut self.outcomes[puzzle];
        if outcome.count == 0 {
            outcome.solution = board.solution();
        }
        outcome.count += 1;
        outcome.count < self.limit
    }

    /// Counts a guess, and returns whether the search of `puzzle` goes on.
    #[inline(always)]
    fn note_guess(&mut self, puzzle: usize) -> bool {
        let outcome = &mut self.outcomes[puzzle];
        outcome.guesses += 1;
        let patient = outcome.guesses <= PATIENCE + PATIENCE_PER_SOLUTION * outcome.count;
        if !patient {
            self.start_again(puzzle);
        }
        patient
    }

    #[cold]
    fn start_again(&mut self, puzzle: usize) {
        let mut board = Board::BLANK;
        self.load(puzzle, &mut board);
        weighted::search(&board, self.limit, &mut self.outcomes[puzzle]);
    }
}

/// Makes a guess in two copies of a cell: the lowest candidate `now`, and the others `later`.
#[inline(always)]
fn split(now: &mut u16, later: &mut u16) {
    *later = *now & (*now - 1);
    *now ^= *later;
}

/// The lanes whose bits are set.
fn each(mut lanes: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize)?;
        lanes &= lanes - 1;
        Some(lane)
    })
}
