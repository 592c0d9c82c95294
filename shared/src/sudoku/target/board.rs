//! Candidates as one set of cells per digit, and what follows from them without guessing.

use crate::sudoku::Grid9;

/// A set of cells: bit `9 * row + column`.
pub(super) type Cells = u128;

const ALL: Cells = (1 << 81) - 1;
const ROW: u32 = 0x1ff;
const BAND: u32 = (1 << 27) - 1;
/// The first column of a band.
const COLUMN: u32 = 1 | 1 << 9 | 1 << 18;

/// A digit, from 0 to 8, in a cell.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub cell: usize,
    pub digit: usize,
}

/// A partly solved grid. Digits count from 0.
#[derive(Clone, Copy)]
pub(super) struct Board {
    /// Where each digit can stand.
    pub places: [Cells; 9],
    /// The cells whose digit is not known yet.
    pub open: Cells,
    /// Each digit's places when [`lock`] last saw them.
    locked: [Cells; 9],
}

impl Board {
    /// Places the givens. [`Self::propagate`] finds out if they clash.
    pub fn new(grid: &Grid9) -> Self {
        let mut givens = [0; 10];
        for (cell, &digit) in grid.cells().iter().enumerate() {
            givens[usize::from(digit)] |= 1 << cell;
        }
        let mut board = Self {
            places: std::array::from_fn(|digit| givens[0] | givens[digit + 1]),
            open: ALL,
            locked: [ALL; 9],
        };
        for digit in 0..9 {
            board.clear_rows(digit, givens[digit + 1]);
        }
        board
    }

    /// The number of candidates in `cell`.
    pub fn count(&self, cell: usize) -> usize {
        self.places
            .iter()
            .filter(|&places| places >> cell & 1 != 0)
            .count()
    }

    /// A copy in which the candidate is placed.
    pub fn with(&self, Candidate { cell, digit }: Candidate) -> Self {
        let mut board = *self;
        board.clear_rows(digit, 1 << cell);
        board
    }

    pub fn remove(&mut self, Candidate { cell, digit }: Candidate) {
        self.places[digit] &= !(1 << cell);
    }

    /// Takes `digit` from the other cells in the row of each of `cells`. Their columns and
    /// boxes follow from locked candidates.
    fn clear_rows(&mut self, digit: usize, cells: Cells) {
        for cell in members(cells) {
            self.places[digit] &= !(Cells::from(ROW) << (cell / 9 * 9)) | 1 << cell;
        }
    }

    /// Applies locked candidates, hidden singles and naked singles until nothing changes.
    /// Returns false on a contradiction.
    pub fn propagate(&mut self) -> bool {
        loop {
            let mut changed = false;
            for digit in 0..9 {
                if self.places[digit] == self.locked[digit] {
                    continue;
                }
                let Some((places, singles)) = lock(self.places[digit]) else {
                    return false;
                };
                if singles & self.open != 0 {
                    self.open &= !singles;
                    self.places.iter_mut().for_each(|other| *other &= !singles);
                    changed = true;
                }
                self.places[digit] = places;
                self.locked[digit] = places;
            }
            let [one, two] = self.cells_with_at_least();
            if one != ALL {
                return false;
            }
            let singles = self.open & !two;
            if singles != 0 {
                for digit in 0..9 {
                    self.clear_rows(digit, singles & self.places[digit]);
                }
            } else if !changed {
                return true;
            }
        }
    }

    /// The cells with at least one candidate, at least two, and so on up to `N`.
    pub fn cells_with_at_least<const N: usize>(&self) -> [Cells; N] {
        let mut cells = [0; N];
        for places in self.places {
            for count in (1..N).rev() {
                cells[count] |= cells[count - 1] & places;
            }
            cells[0] |= places;
        }
        cells
    }

    /// The grid of a board with no open cell.
    pub fn to_grid(self) -> Grid9 {
        let mut grid = Grid9::EMPTY;
        for (digit, places) in (1..).zip(self.places) {
            members(places).for_each(|cell| grid.set(cell, digit));
        }
        grid
    }
}

/// The cells of a set, in ascending order.
pub(super) fn members(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(lowest)
    })
}

/// Locked candidates for one digit. In a band, the digit stands once in each of three rows
/// and once in each of three boxes, so it matches rows with boxes; a place that is in no such
/// matching goes. The same holds for the columns of a stack.
///
/// Returns the places that are left and those that are alone in their row, which include all
/// that are alone in their column or box; or `None` if some unit has no place.
fn lock(places: Cells) -> Option<(Cells, Cells)> {
    let mut bands = [0, 27, 54].map(|shift| (places >> shift) as u32 & BAND);
    loop {
        // Bit `9 * band + column`: whether the digit can stand in that column of that band.
        let mut columns = 0;
        for (index, band) in bands.iter_mut().enumerate() {
            *band &= MATCHED_IN_BAND[gather((*band | *band >> 1 | *band >> 2) & 0o111_111_111)];
            columns |= ((*band | *band >> 9 | *band >> 18) & ROW) << (9 * index);
        }
        let mut matched = 0;
        for shift in [0, 3, 6] {
            let stack = columns >> shift & (7 * COLUMN);
            matched |=
                MATCHED_IN_STACK[((stack | stack >> 6 | stack >> 12) & ROW) as usize] << shift;
        }
        if matched == 0 {
            return None;
        }
        if matched == columns {
            break;
        }
        for (index, band) in bands.iter_mut().enumerate() {
            *band &= (matched >> (9 * index) & ROW) * COLUMN;
        }
    }
    let join = |[a, b, c]: [u32; 3]| Cells::from(a) | Cells::from(b) << 27 | Cells::from(c) << 54;
    Some((join(bands), join(bands.map(alone_in_row))))
}

/// Packs bits 0, 3, 6 and so on up to 24 into nine bits.
fn gather(spread: u32) -> usize {
    let rows = (spread | spread >> 2 | spread >> 4) & (7 * COLUMN);
    ((rows | rows >> 6 | rows >> 12) & ROW) as usize
}

/// The cells of `band`, which has no empty row, that are alone in their row.
fn alone_in_row(band: u32) -> u32 {
    const LAST: u32 = COLUMN << 8;
    let rest = band & (band - COLUMN);
    // The last bit of a row is set if anything is left after taking out its first cell.
    let crowded = (((rest & !LAST) + (LAST - COLUMN)) | rest) & LAST;
    band & !((crowded >> 8) * ROW)
}

/// For each 3×3 matrix of bits, those of its ones that lie on a permutation. The one at
/// `(i, j)` is returned as `unit << (9 * i + step * j)`.
const fn matchings(unit: u32, step: usize) -> [u32; 512] {
    let mut table = [0; 512];
    let mut index = 0;
    while index < 512 * 9 {
        let (matrix, a, b) = (index / 9, index / 3 % 3, index % 3);
        if a != b {
            let c = 3 - a - b;
            if matrix >> a & matrix >> (3 + b) & matrix >> (6 + c) & 1 != 0 {
                table[matrix] |=
                    unit << (step * a) | unit << (9 + step * b) | unit << (18 + step * c);
            }
        }
        index += 1;
    }
    table
}

static MATCHED_IN_BAND: [u32; 512] = matchings(7, 3);
static MATCHED_IN_STACK: [u32; 512] = matchings(1, 1);
