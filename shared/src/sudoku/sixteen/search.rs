//! Depth-first search with restarts.

use super::board::Board;
use super::propagate::{propagate, Conflict};
use super::weights::Weights;
use super::{fractions, matching};
use crate::bits::BitSet;
use crate::random::Rng;
use crate::vector::{Unions, UnionsTask};
use std::marker::PhantomData;
use std::mem::take;

/// The conflicts allowed before the first restart. The allowance doubles each time, so some run
/// is long enough to finish, and all the earlier ones together are allowed less than it.
const FIRST_RUN: u64 = 16;
/// The conflicts below a board after which matching is tried on it.
const STUCK: u64 = 400;
/// Fractions are tried once, at the first restart after this many conflicts. Few grids get so far.
const HOPELESS: u64 = 20_000;

/// The search of one board, which leaves any solution in it.
pub(super) struct Completion<'a> {
    pub board: &'a mut Board,
    pub solved: &'a mut bool,
    pub nodes: &'a mut u64,
    /// Where the first solution goes, if the search is for a second.
    pub first: Option<&'a mut Option<Board>>,
}

impl UnionsTask for Completion<'_> {
    fn run<V: Unions>(self) {
        let mut search = Search::<V>::new();
        search.wants_two = self.first.is_some();
        *self.solved = search.run(self.board);
        if let Some(first) = self.first {
            *first = search.first;
        }
        *self.nodes += search.nodes;
    }
}

/// How the search below a board ended.
enum Outcome {
    Solved,
    Refuted,
    Interrupted,
}

/// The state of one puzzle's search. The weights outlive a restart: they are what it is for.
struct Search<V> {
    lanes: PhantomData<V>,
    weights: Weights,
    conflict: Conflict,
    rng: Rng,
    conflicts: u64,
    restart_at: u64,
    wants_two: bool,
    first: Option<Board>,
    nodes: u64,
}

impl<V: Unions> Search<V> {
    fn new() -> Self {
        Self {
            lanes: PhantomData,
            weights: Weights::new(),
            conflict: Board([0; 256]),
            rng: Rng::new(0),
            conflicts: 0,
            restart_at: FIRST_RUN,
            wants_two: false,
            first: None,
            nodes: 0,
        }
    }

    /// Completes `board`, or returns false if nothing does.
    fn run(&mut self, board: &mut Board) -> bool {
        self.nodes += 1;
        if !self.propagate(board) {
            return false;
        }
        let mut fractions_untried = true;
        loop {
            match self.descend(board) {
                Outcome::Solved => return true,
                Outcome::Refuted => return false,
                Outcome::Interrupted if !self.filter(board) => return false,
                Outcome::Interrupted => self.restart_at = 2 * self.conflicts + FIRST_RUN,
            }
            if self.conflicts >= HOPELESS
                && take(&mut fractions_untried)
                && fractions::refute(board)
            {
                return false;
            }
        }
    }

    /// Searches below `board`, which has been propagated, and leaves any solution in it. An
    /// interrupted board keeps its completions, and loses the guesses that were refuted.
    ///
    /// Each level of recursion solves a cell, so there are fewer than 256.
    fn descend(&mut self, board: &mut Board) -> Outcome {
        let mut filter_at = self.conflicts + STUCK;
        while self.conflicts < self.restart_at {
            let Some(slot) = self.choose(board) else {
                // A restart may lead to the first solution again.
                return match self.wants_two && self.first.get_or_insert(*board) == board {
                    true => Outcome::Refuted,
                    false => Outcome::Solved,
                };
            };
            let digit = self.any_of(board.0[slot]);
            let mut guess = *board;
            guess.0[slot] = digit;
            if self.visit(&mut guess, slot) {
                match self.descend(&mut guess) {
                    Outcome::Solved => {
                        *board = guess;
                        return Outcome::Solved;
                    }
                    Outcome::Interrupted => break,
                    Outcome::Refuted => {}
                }
            }
            board.0[slot] ^= digit;
            if !self.visit(board, slot) {
                return Outcome::Refuted;
            }
            if self.conflicts >= filter_at {
                filter_at = self.conflicts + STUCK;
                if !self.filter(board) {
                    return Outcome::Refuted;
                }
            }
        }
        Outcome::Interrupted
    }

    /// One copy of the kernel is as fast as three, which would take seconds more to compile.
    #[inline(never)]
    fn propagate(&mut self, board: &mut Board) -> bool {
        V::accelerate(
            #[inline(always)]
            || propagate::<V>(board, &mut self.conflict),
        )
    }

    /// The weights are plain loops, which the compiler vectorises by itself.
    fn choose(&self, board: &Board) -> Option<usize> {
        V::accelerate(
            #[inline(always)]
            || self.weights.choose(board),
        )
    }

    /// A random one of `digits`, so that a restart does not repeat a bad guess.
    fn any_of(&mut self, digits: u16) -> u16 {
        let digits = BitSet(digits.into());
        let digit = digits.iter().nth(self.rng.below(digits.len()));
        digit.map_or(0, |digit| 1 << digit)
    }

    /// Propagates a change to `slot`, and learns from the conflict if there is one.
    fn visit(&mut self, board: &mut Board, slot: usize) -> bool {
        self.nodes += 1;
        let consistent = self.propagate(board);
        if !consistent {
            self.conflicts += 1;
            V::accelerate(
                #[inline(always)]
                || self.weights.blame(&self.conflict, slot),
            );
        }
        consistent
    }

    /// Alternates matching and propagation until neither helps. False on a contradiction.
    fn filter(&mut self, board: &mut Board) -> bool {
        loop {
            let before = *board;
            if !matching::filter(board) || !self.propagate(board) {
                return false;
            }
            if *board == before {
                return true;
            }
        }
    }
}
