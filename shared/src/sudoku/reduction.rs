//! Sudoku as exact cover, for any box size.
//!
//! There is an item for each cell, which must be filled once, and one for each digit in each
//! unit, which must appear once. Writing a digit in a cell is an option that covers four items.

use super::Grid;
use crate::cover::Model;

const FITS: &str = "the largest grid is far within a model's limits";

/// A puzzle's [`Model`], and the way back from its solutions to grids.
///
/// Givens that clash make a model with no solution. Building one takes time and memory in
/// proportion to cells × digits.
///
/// ```
/// use shared::cover::Solver;
/// use shared::sudoku::{reduction::Reduction, Grid};
///
/// let mut puzzle = Grid::<16>::EMPTY;
/// puzzle.set(5, 3);
/// let reduction = Reduction::new(&puzzle);
/// let mut solver = Solver::automatic(reduction.model());
/// assert_eq!(solver.count(), 288 / 4);
/// let solution = solver.first().unwrap();
/// assert!(reduction.grid(&solution).solves(&puzzle));
/// ```
#[derive(Clone, Debug)]
pub struct Reduction<const CELLS: usize> {
    puzzle: Grid<CELLS>,
    model: Model,
    /// The cell and digit of each option, apart from merged givens.
    placements: Vec<(usize, u8)>,
}

impl<const CELLS: usize> Reduction<CELLS> {
    /// The model in which each given is an option that is chosen in advance.
    pub fn new(puzzle: &Grid<CELLS>) -> Self {
        let mut reduction = Self::of_blanks(puzzle);
        for (cell, digit) in Self::givens(puzzle) {
            let option = reduction.add_placement(cell, digit);
            reduction.model.choose(option).expect(FITS);
        }
        reduction
    }

    /// The model in which all givens form one long option. Nothing else covers their cells,
    /// so the search has to take it.
    pub fn with_givens_merged(puzzle: &Grid<CELLS>) -> Self {
        let mut reduction = Self::of_blanks(puzzle);
        if puzzle.clash().is_none() {
            let items = Self::givens(puzzle).flat_map(|(cell, digit)| Self::items_of(cell, digit));
            reduction.model.add_option(items).expect(FITS);
        }
        reduction
    }

    /// The items and options.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The puzzle with the options of `solution` written in. Numbers that are not options of
    /// this model write nothing.
    pub fn grid(&self, solution: &[usize]) -> Grid<CELLS> {
        let mut grid = self.puzzle;
        for &(cell, digit) in solution.iter().filter_map(|&it| self.placements.get(it)) {
            grid.set(cell, digit);
        }
        grid
    }

    fn of_blanks(puzzle: &Grid<CELLS>) -> Self {
        let mut reduction = Self {
            puzzle: *puzzle,
            model: Model::new(4 * CELLS, 0).expect(FITS),
            placements: Vec::new(),
        };
        for cell in (0..CELLS).filter(|&cell| puzzle.cells()[cell] == 0) {
            for digit in 1..=Grid::<CELLS>::SIDE as u8 {
                reduction.add_placement(cell, digit);
            }
        }
        reduction
    }

    fn add_placement(&mut self, cell: usize, digit: u8) -> usize {
        self.placements.push((cell, digit));
        let items = Self::items_of(cell, digit);
        self.model.add_option(items).expect(FITS)
    }

    fn givens(puzzle: &Grid<CELLS>) -> impl Iterator<Item = (usize, u8)> + '_ {
        let cells = puzzle.cells().iter().copied().enumerate();
        cells.filter(|&(_, digit)| digit != 0)
    }

    fn items_of(cell: usize, digit: u8) -> [usize; 4] {
        let in_unit = |unit| unit * Grid::<CELLS>::SIDE + usize::from(digit - 1);
        let [row, column, square] = Grid::<CELLS>::units(cell).map(in_unit);
        [cell, CELLS + row, 2 * CELLS + column, 3 * CELLS + square]
    }
}
