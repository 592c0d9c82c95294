//! A slow search that learns where a puzzle is impossible.
//!
//! A sparse grid can hide a small flaw, such as three digits that share two places across
//! a box. A search that guesses elsewhere meets the flaw again under each of billions of
//! guesses. This one counts how often each constraint fails, branches on those that fail
//! most, and restarts so that they come first.
//!
//! It sees the puzzle as an exact cover. The 324 *items* are the cells, and the digits of
//! each row, column and box. Each must be covered once, by one of its nine *options*: a
//! digit in a cell.

use super::board::Board;
use super::outcome::Outcome;
use crate::sudoku::Grid9;

const ITEMS: usize = 4 * 81;

/// Marks an item that is covered.
const COVERED: u16 = 1 << 9;

/// Counts the solutions afresh, up to `limit`, and adds its guesses to those of `outcome`.
pub(super) fn search(board: &Board, limit: u64, outcome: &mut Outcome) {
    outcome.count = 0;
    let mut start = State([COVERED - 1; ITEMS]);
    for cell in 0..81 {
        for (cell, digit) in options(cell, !board.0[cell]) {
            start.strike(cell, digit);
        }
    }
    let mut search = Search {
        failures: [1; ITEMS],
        grid: Grid9::EMPTY,
        outcome,
        limit,
        nodes: 0,
        restart_at: 200,
    };
    while !search.visit(&start) {
        search.restart_at += search.restart_at / 2;
    }
}

/// The four items that `digit`, from 0, covers in `cell`, and which option of each it is.
fn items_of(cell: usize, digit: usize) -> [(usize, usize); 4] {
    let [row, column, block] = Grid9::units(cell);
    [
        (cell, digit),
        (81 + row * 9 + digit, column),
        (162 + column * 9 + digit, row),
        (243 + block * 9 + digit, row % 3 * 3 + column % 3),
    ]
}

/// The cell and the digit of an item's option: the inverse of [`items_of`].
fn option_of(item: usize, option: usize) -> (usize, usize) {
    let (unit, digit) = (item / 9 % 9, item % 9);
    let corner = unit / 3 * 27 + unit % 3 * 3;
    match item / 81 {
        0 => (item, option),
        1 => (unit * 9 + option, digit),
        2 => (option * 9 + unit, digit),
        _ => (corner + option / 3 * 9 + option % 3, digit),
    }
}

/// The cells and digits of the options of `item` whose bits are set in `left`.
fn options(item: usize, left: u16) -> impl Iterator<Item = (usize, usize)> {
    let options = (0..9).filter(move |option| left >> option & 1 == 1);
    options.map(move |option| option_of(item, option))
}

/// The options that each item has left, one to a bit.
#[derive(Clone)]
struct State([u16; ITEMS]);

impl State {
    /// Takes an option and strikes out its rivals.
    fn place(&mut self, cell: usize, digit: usize) {
        for (covered, _) in items_of(cell, digit) {
            for (cell, digit) in options(covered, self.0[covered]) {
                self.strike(cell, digit);
            }
            self.0[covered] = COVERED;
        }
    }

    fn strike(&mut self, cell: usize, digit: usize) {
        for (item, option) in items_of(cell, digit) {
            self.0[item] &= !(1 << option);
        }
    }
}

struct Search<'a> {
    failures: [u64; ITEMS],
    grid: Grid9,
    outcome: &'a mut Outcome,
    limit: u64,
    nodes: u64,
    restart_at: u64,
}

impl Search<'_> {
    /// Searches below `state`, at most 81 calls deep. Returns false to ask for a restart.
    fn visit(&mut self, state: &State) -> bool {
        self.nodes += 1;
        // A restart after the first solution would count that solution again.
        if self.nodes > self.restart_at && self.outcome.count == 0 {
            return false;
        }
        let Some(item) = self.choose(state) else {
            self.outcome.count += 1;
            self.outcome.solution = self.grid;
            return true;
        };
        self.failures[item] += u64::from(state.0[item] == 0);
        self.outcome.guesses += u64::from(state.0[item].count_ones() > 1);
        for (cell, digit) in options(item, state.0[item]) {
            let mut next = state.clone();
            next.place(cell, digit);
            self.grid.set(cell, digit as u8 + 1);
            if self.outcome.count < self.limit && !self.visit(&next) {
                return false;
            }
        }
        true
    }

    /// An item that leaves no choice, or else the one with the most failures per option.
    fn choose(&self, state: &State) -> Option<usize> {
        let (mut best, mut best_failures, mut best_options) = (None, 0, 1);
        for (item, &left) in state.0.iter().enumerate() {
            if left == COVERED {
                continue;
            }
            let options = u64::from(left.count_ones());
            if options <= 1 {
                return Some(item);
            }
            if self.failures[item] * best_options > best_failures * options {
                (best, best_failures, best_options) = (Some(item), self.failures[item], options);
            }
        }
        best
    }
}
