//! Sudoku as exact cover, for any box size or any list of regions.
//!
//! There is an item for each cell, which must be filled once, and one for each digit in each
//! unit, which must appear once. Writing a digit in a cell is an option that covers four items.

pub use super::constraints::{Constraints, Item};

use super::Grid;
use crate::cover::Model;
use crate::dlx::Dlx;

const FITS: &str = "the largest grid is far within a model's limits";

/// The four items that writing `digit` in `cell` covers, of `4 * CELLS`.
pub fn items<const CELLS: usize>(cell: usize, digit: u8) -> [usize; 4] {
    let in_unit = |unit| unit * Grid::<CELLS>::SIDE + usize::from(digit - 1);
    let [row, column, square] = Grid::<CELLS>::units(cell).map(in_unit);
    [cell, CELLS + row, 2 * CELLS + column, 3 * CELLS + square]
}

/// The links of `puzzle`, with its givens already taken, or `None` if they clash. Row
/// `cell * SIDE + digit - 1` writes that digit in that cell.
///
/// ```
/// use shared::sudoku::{reduction, Grid9};
///
/// let rows = reduction::links(&Grid9::EMPTY).unwrap().first().unwrap();
/// assert!(reduction::filled(Grid9::EMPTY, &rows).solves(&Grid9::EMPTY));
/// ```
pub fn links<const CELLS: usize>(puzzle: &Grid<CELLS>) -> Option<Dlx> {
    let mut dlx = Dlx::new(4 * CELLS);
    for cell in 0..CELLS {
        for digit in 1..=Grid::<CELLS>::SIDE as u8 {
            dlx.add_row(items::<CELLS>(cell, digit));
        }
    }
    for (cell, &digit) in puzzle.cells().iter().enumerate().filter(|it| *it.1 > 0) {
        for item in items::<CELLS>(cell, digit) {
            dlx.is_open(item).then(|| dlx.cover(item))?;
        }
    }
    Some(dlx)
}

/// The grid with these rows of its [`links`] written in.
pub fn filled<const CELLS: usize>(mut grid: Grid<CELLS>, rows: &[usize]) -> Grid<CELLS> {
    let side = Grid::<CELLS>::SIDE;
    for row in rows {
        grid.set(row / side, (row % side + 1) as u8);
    }
    grid
}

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
        let items = Self::givens(puzzle).flat_map(|(cell, digit)| items::<CELLS>(cell, digit));
        // Givens that clash repeat an item. The model refuses that, and so has no solution.
        let _ = reduction.model.add_option(items);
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
        let items = items::<CELLS>(cell, digit);
        self.model.add_option(items).expect(FITS)
    }

    fn givens(puzzle: &Grid<CELLS>) -> impl Iterator<Item = (usize, u8)> + '_ {
        let cells = puzzle.cells().iter().copied().enumerate();
        cells.filter(|&(_, digit)| digit != 0)
    }
}

/// The [`Model`] of a grid of any shape: jigsaw, diagonal, or with boxes that are not square.
///
/// No digit may repeat in a *region*, so one with as many cells as there are digits holds them
/// all. A blank gets options only for the digits that its regions' givens leave.
///
/// ```
/// use shared::cover::Solver;
/// use shared::sudoku::reduction::RegionReduction;
///
/// let rows_and_columns = [vec![0, 1], vec![2, 3], vec![0, 2], vec![1, 3]];
/// let reduction = RegionReduction::new(&[2, 0, 0, 0], 2, &rows_and_columns);
/// let solution = Solver::automatic(reduction.model()).first().unwrap();
/// assert_eq!(reduction.cells(&solution), [2, 1, 1, 2]);
/// ```
#[derive(Clone, Debug)]
pub struct RegionReduction {
    puzzle: Vec<u8>,
    model: Model,
    /// The cell and digit of each option.
    placements: Vec<(usize, u8)>,
}

impl RegionReduction {
    /// The model of `cells`, each 0 for a blank or from 1 to `digits`. A region lists indices of
    /// `cells`. Time and memory are in proportion to `digits` × the cells and regions' lengths.
    ///
    /// # Panics
    ///
    /// If a cell is above `digits`, a region repeats a cell or names one that does not exist, or
    /// the model would pass its limits.
    pub fn new(cells: &[u8], digits: u8, regions: &[Vec<usize>]) -> Self {
        Self::with_constraints(cells, digits, regions, &Constraints::default())
    }

    /// As [`new`](Self::new), with further rules.
    ///
    /// # Panics
    ///
    /// As `new`, and if the rules name a cell or a digit that does not exist, or one of their
    /// options repeats an item.
    pub fn with_constraints(
        cells: &[u8],
        digits: u8,
        regions: &[Vec<usize>],
        rules: &Constraints,
    ) -> Self {
        let exists =
            |&(cell, digit): &(usize, u8)| cell < cells.len() && (1..=digits).contains(&digit);
        assert!(
            rules.attached.keys().all(exists),
            "a rule's cell or digit is out of range"
        );
        assert!(
            cells.iter().all(|&cell| cell <= digits),
            "digit out of range"
        );
        let count = usize::from(digits);
        // A smaller region need not hold each digit, so its items are secondary.
        let (full, small): (Vec<_>, Vec<_>) = regions.iter().partition(|it| it.len() >= count);
        // The rules' primary items come first, and their secondary ones last.
        let first_cell = rules.primary;
        let first_region = first_cell + cells.len();
        let (primary, end) = (
            first_region + full.len() * count,
            first_region + regions.len() * count,
        );
        let number = |item: &Item| item.number + if item.is_secondary { end } else { 0 };
        // For each cell, the item of the digit 1 in each of its regions.
        let mut homes = vec![Vec::new(); cells.len()];
        for (index, region) in full.iter().chain(&small).enumerate() {
            for &cell in *region {
                homes[cell].push(first_region + index * count);
            }
        }
        let items_of = |cell: usize, digit: u8| {
            let in_regions = homes[cell]
                .iter()
                .map(move |one| one + usize::from(digit - 1));
            let attached = rules.attached.get(&(cell, digit)).into_iter().flatten();
            in_regions
                .chain([first_cell + cell])
                .chain(attached.map(number))
        };
        let mut is_given = vec![false; end + rules.secondary];
        for (cell, &digit) in cells.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            items_of(cell, digit).for_each(|item| is_given[item] = true);
        }
        let mut model = Model::new(primary, end + rules.secondary - primary)
            .expect("too many cells or regions");
        let mut placements = Vec::new();
        for (cell, &given) in cells.iter().enumerate() {
            for digit in 1..=digits {
                if digit == given || items_of(cell, digit).all(|item| !is_given[item]) {
                    model
                        .add_option(items_of(cell, digit))
                        .expect("a region repeats a cell, or the model is full");
                    placements.push((cell, digit));
                }
            }
        }
        for option in &rules.options {
            let added = model.add_option(option.iter().map(number));
            added.expect("a rule's option repeats an item, or the model is full");
        }
        Self {
            puzzle: cells.to_vec(),
            model,
            placements,
        }
    }

    /// The items and options.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The puzzle's cells with the options of `solution` written in. Numbers that are not options
    /// of this model write nothing.
    pub fn cells(&self, solution: &[usize]) -> Vec<u8> {
        let mut cells = self.puzzle.clone();
        for &(cell, digit) in solution.iter().filter_map(|&it| self.placements.get(it)) {
            cells[cell] = digit;
        }
        cells
    }
}
