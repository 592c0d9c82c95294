//! Making puzzles, by removing needless givens.
//!
//! The givens are tried once each, in a random order. One is needed if the other givens allow
//! another digit in its cell. Removing more givens only adds solutions, so it stays needed, and
//! one pass leaves a minimal puzzle.
//!
//! The first givens to go are mostly singles, which follow from the rest at a glance. Each of
//! the others takes a search, and many puzzles go in step so that those searches fill the lanes.

use super::board::ALL;
use super::single::cell_at;
use super::{alone, together, Solver};
use crate::random::Rng;
use crate::sudoku::generate::shuffled;
use crate::sudoku::Grid9;
use std::slice::from_ref;

/// Enough puzzles in step to keep the lanes full, and few enough to stay in the cache.
const IN_STEP: usize = 1024;

impl Solver {
    /// `count` random puzzles, each with one solution and no needless given. They have about 24
    /// givens, and take some microseconds each.
    ///
    /// Each puzzle comes from the next number of `rng` alone, so it is the same on every machine.
    ///
    /// ```
    /// use shared::{random::Rng, sudoku::nine::Solver};
    ///
    /// let mut solver = Solver::new();
    /// for puzzle in solver.generate(10, &mut Rng::new(7)) {
    ///     assert_eq!(solver.count(&puzzle, 2), 1);
    /// }
    /// ```
    pub fn generate(&mut self, count: usize, rng: &mut Rng) -> Vec<Grid9> {
        let mut puzzles = Vec::new();
        while puzzles.len() < count {
            let len = IN_STEP.min(count - puzzles.len());
            let mut rngs: Vec<Rng> = (0..len).map(|_| Rng::new(rng.next_u64())).collect();
            let starts: Vec<Grid9> = rngs.iter_mut().map(diagonal_boxes).collect();
            let outcomes = self.search_all(&starts, 1).iter();
            let drafts = outcomes.zip(&mut rngs).map(|(outcome, rng)| {
                let full = outcome.solution().expect("any diagonal can be completed");
                Draft::new(shuffled(full, rng), rng)
            });
            let mut drafts: Vec<Draft> = drafts.collect();
            self.thin(&mut drafts);
            puzzles.extend(drafts.iter().map(|draft| draft.puzzle));
        }
        puzzles
    }

    /// `puzzle`, which may be a full grid, less its needless givens. They are tried in a random
    /// order, and another order may leave fewer. It is `None` unless `puzzle` has one solution.
    ///
    /// ```
    /// use shared::{random::Rng, sudoku::{nine::Solver, Grid9}};
    ///
    /// let (mut solver, mut rng) = (Solver::new(), Rng::new(7));
    /// let full = solver.solve(&Grid9::EMPTY).unwrap();
    /// let puzzle = solver.minimize(&full, &mut rng).unwrap();
    /// assert_eq!(solver.solve(&puzzle), Some(full));
    /// assert_eq!(solver.minimize(&Grid9::EMPTY, &mut rng), None);
    /// ```
    pub fn minimize(&mut self, puzzle: &Grid9, rng: &mut Rng) -> Option<Grid9> {
        let mut draft = (self.count(puzzle, 2) == 1).then(|| Draft::new(*puzzle, rng))?;
        while let Some(cell) = draft.next_doubt() {
            if self.search(from_ref(&draft.puzzle), &[cell], 1, alone)[0].count == 0 {
                draft.remove(cell.into());
            }
        }
        Some(draft.puzzle)
    }

    /// As [`Self::minimize`] for each puzzle, and several times as quick.
    ///
    /// A result depends on its puzzle and `seed` alone, not on the rest of the batch.
    pub fn minimize_all(&mut self, puzzles: &[Grid9], seed: u64) -> Vec<Option<Grid9>> {
        let mut results = Vec::new();
        for puzzles in puzzles.chunks(IN_STEP) {
            let outcomes = self.search_all(puzzles, 2).iter();
            let is_proper: Vec<bool> = outcomes.map(|outcome| outcome.count == 1).collect();
            let proper = puzzles.iter().zip(&is_proper).filter(|(_, &it)| it);
            let drafts = proper.map(|(puzzle, _)| Draft::new(*puzzle, &mut rng_for(puzzle, seed)));
            let mut drafts: Vec<Draft> = drafts.collect();
            self.thin(&mut drafts);
            let mut minimal = drafts.iter().map(|draft| draft.puzzle);
            results.extend(is_proper.iter().map(|it| it.then(|| minimal.next())?));
        }
        results
    }

    /// Tries every given of every draft.
    fn thin(&mut self, drafts: &mut [Draft]) {
        let mut unfinished: Vec<&mut Draft> = drafts.iter_mut().collect();
        let (mut puzzles, mut cells) = (Vec::new(), Vec::new());
        while !unfinished.is_empty() {
            puzzles.clear();
            cells.clear();
            unfinished.retain_mut(|draft| {
                let doubt = draft.next_doubt();
                cells.extend(doubt);
                puzzles.extend(doubt.map(|_| draft.puzzle));
                doubt.is_some()
            });
            let outcomes = self.search(&puzzles, &cells, 1, together);
            for ((draft, &cell), outcome) in unfinished.iter_mut().zip(&cells).zip(outcomes) {
                if outcome.count == 0 {
                    draft.remove(cell.into());
                }
            }
        }
    }
}

/// The three boxes of the diagonal share no line, so each can be filled freely.
fn diagonal_boxes(rng: &mut Rng) -> Grid9 {
    let (mut grid, mut digits) = (Grid9::EMPTY, [1, 2, 3, 4, 5, 6, 7, 8, 9]);
    for block in [0, 4, 8] {
        rng.shuffle(&mut digits);
        for place in 0..9 {
            grid.set(cell_at(block, place), digits[place]);
        }
    }
    grid
}

/// With one order for all puzzles, their givens would gather in the same cells.
fn rng_for(puzzle: &Grid9, seed: u64) -> Rng {
    let mix = |hash: u64, &digit: &u8| hash.wrapping_mul(31).wrapping_add(digit.into());
    Rng::new(puzzle.cells().iter().fold(seed, mix))
}

/// A puzzle with one solution, on its way to being minimal.
struct Draft {
    puzzle: Grid9,
    /// The cells yet to be tried.
    untried: std::array::IntoIter<u8, 81>,
    /// The givens of each row, column and box, as a set of digits.
    givens: [[u16; 9]; 3],
}

impl Draft {
    fn new(puzzle: Grid9, rng: &mut Rng) -> Self {
        let mut order: [u8; 81] = std::array::from_fn(|cell| cell as u8);
        rng.shuffle(&mut order);
        let mut draft = Self {
            puzzle,
            untried: order.into_iter(),
            givens: [[0; 9]; 3],
        };
        (0..81).for_each(|cell| draft.toggle(cell));
        draft
    }

    /// Removes givens while they are naked singles, and returns the next cell that takes a search.
    fn next_doubt(&mut self) -> Option<u8> {
        loop {
            let cell = usize::from(self.untried.next()?);
            let [row, column, block] = Grid9::units(cell);
            let seen = self.givens[0][row] | self.givens[1][column] | self.givens[2][block];
            match self.puzzle.cells()[cell] {
                0 => {}
                _ if seen == ALL => self.remove(cell),
                _ => return Some(cell as u8),
            }
        }
    }

    fn remove(&mut self, cell: usize) {
        self.toggle(cell);
        self.puzzle.set(cell, 0);
    }

    /// Adds the given of `cell` to the sets of its units, or takes it out.
    fn toggle(&mut self, cell: usize) {
        let bit = 1 << self.puzzle.cells()[cell] >> 1;
        for (sets, unit) in self.givens.iter_mut().zip(Grid9::units(cell)) {
            sets[unit] ^= bit;
        }
    }
}
