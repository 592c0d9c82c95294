//! Solving 16×16 grids.
//!
//! At this size a faster node is not enough: a search that always guesses where candidates
//! are fewest meets trees of many millions. Five ideas keep them to thousands.
//!
//! | File | Idea |
//! |---|---|
//! | `propagate.rs` | Reason about the four cells that a line shares with a box, in all boxes at once |
//! | `weights.rs` | Guess in the cells that recent conflicts touched |
//! | `search.rs` | Restart, so that the first guesses are made with what the weights have learnt |
//! | `matching.rs` | Where the search is stuck, look for pigeonholes by bipartite matching |
//! | `fractions.rs` | If it stays stuck, ask whether even fractions of digits could fill the board |
//!
//! `board.rs` has the layout that they share.

mod board;
mod fractions;
mod matching;
mod propagate;
mod search;
mod weights;

use super::Grid16;
use crate::vector::{run_unions_task, Instructions};
use board::{slot, Board};
use search::Completion;

/// Finds a completion of a 16×16 grid, or proves that there is none.
///
/// An easy grid takes microseconds and a very hard one some milliseconds, though the worst
/// case is exponential. Only a very long search allocates, and it recurses fewer than 256 levels deep. The same
/// grid always gets the same completion, whatever was solved before and with either kernel.
///
/// ```
/// use shared::sudoku::{sixteen::Solver, Grid16};
///
/// let mut puzzle = Grid16::EMPTY;
/// puzzle.set(0, 16);
/// let mut solver = Solver::new();
/// assert!(solver.solve(&puzzle).unwrap().solves(&puzzle));
///
/// puzzle.set(1, 16);
/// assert_eq!(solver.solve(&puzzle), None);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver {
    instructions: Instructions,
    nodes: u64,
}

impl Solver {
    /// A solver that uses AVX2 if the processor has it.
    pub fn new() -> Self {
        Self::default()
    }

    /// A solver that uses only what every processor of its kind has, for tests and benchmarks.
    pub fn portable() -> Self {
        Self {
            instructions: Instructions::Portable,
            nodes: 0,
        }
    }

    /// A completion of `puzzle`, unless it has none or its givens clash.
    pub fn solve(&mut self, puzzle: &Grid16) -> Option<Grid16> {
        self.complete(Board::new(puzzle), None)
    }

    /// Two completions of `puzzle`, or all that it has if those are fewer.
    pub fn up_to_two(&mut self, puzzle: &Grid16) -> Vec<Grid16> {
        let mut first = None;
        let second = self.complete(Board::new(puzzle), Some(&mut first));
        first
            .map(Board::to_grid)
            .into_iter()
            .chain(second)
            .collect()
    }

    /// A completion of `puzzle` in which `cell` does not hold `digit`, if there is one.
    ///
    /// A puzzle with one solution keeps just that one without a given exactly when this finds
    /// nothing for the given's cell and digit, which is how puzzles are made minimal.
    ///
    /// # Panics
    ///
    /// If `cell` is not below 256 or `digit` is not from 1 to 16.
    pub fn solve_avoiding(&mut self, puzzle: &Grid16, cell: usize, digit: u8) -> Option<Grid16> {
        assert!(cell < 256, "cell out of range");
        assert!((1..=16).contains(&digit), "digit out of range");
        let mut board = Board::new(puzzle);
        board.0[slot(cell / 16, cell % 16)] &= !(1 << (digit - 1));
        self.complete(board, None)
    }

    /// The boards examined in all searches so far: one for each puzzle, guess and refuted guess.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    fn complete(&mut self, mut board: Board, first: Option<&mut Option<Board>>) -> Option<Grid16> {
        let mut solved = false;
        let completion = Completion {
            board: &mut board,
            solved: &mut solved,
            nodes: &mut self.nodes,
            first,
        };
        run_unions_task(completion, self.instructions);
        solved.then(|| board.to_grid())
    }
}
