//! The ways to fill each box, and the ways in which three boxes in a line fit together.

use crate::sudoku::Grid9;

/// Which digits lie in each of a box's three rows, or in each of its columns: nine bits for each.
pub type Split = u32;

/// Each digit in each of the three: what the splits of three boxes in a line must add up to.
const COMPLETE: Split = (1 << 27) - 1;
const ALL_DIGITS: u16 = (1 << 9) - 1;

/// A direction: an index into a [`Filling`].
pub const ROWS: usize = 0;
pub const COLUMNS: usize = 1;

/// A box's splits by rows and by columns, which together say where each digit is.
pub type Filling = [Split; 2];

/// For each cell, the digits that no other given rules out, from bit 0.
pub fn candidates(puzzle: &Grid9) -> [u16; 81] {
    let mut used = [0; 27];
    let units = |cell: usize| [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
    let given = |cell: usize| 1 << puzzle.cells()[cell] >> 1;
    for cell in 0..81 {
        units(cell)
            .iter()
            .for_each(|&unit| used[unit] |= given(cell));
    }
    std::array::from_fn(|cell| match given(cell) {
        0 => units(cell)
            .iter()
            .fold(ALL_DIGITS, |left, &unit| left & !used[unit]),
        digit => digit,
    })
}

/// The boxes of a band, if the direction is `ROWS`, or of a stack.
pub fn boxes_in_line(direction: usize, line: usize) -> [usize; 3] {
    [0, 1, 2].map(|place| match direction {
        ROWS => 3 * line + place,
        _ => 3 * place + line,
    })
}

pub fn cells_of_box(index: usize) -> [usize; 9] {
    std::array::from_fn(|place| index / 3 * 27 + index % 3 * 3 + place / 3 * 9 + place % 3)
}

/// Every way to fill a box from its cells' candidates.
pub fn fillings(candidates: &[u16; 81], index: usize) -> Vec<Filling> {
    let mut cells = cells_of_box(index);
    cells.sort_by_key(|&cell| candidates[cell].count_ones());
    let mut partial = vec![(0, [0, 0])];
    for cell in cells {
        let mut longer = Vec::new();
        for (used, [rows, columns]) in partial {
            let mut digits = u32::from(candidates[cell]) & !used;
            while digits != 0 {
                let digit = digits & digits.wrapping_neg();
                let (row, column) = (cell / 9 % 3, cell % 3);
                longer.push((
                    used | digit,
                    [rows | digit << (9 * row), columns | digit << (9 * column)],
                ));
                digits ^= digit;
            }
        }
        partial = longer;
    }
    partial.into_iter().map(|(_, filling)| filling).collect()
}

/// Three boxes side by side, seen only by their splits in that direction.
pub struct Line {
    /// For each box, its splits that are in some triple, in ascending order.
    pub splits: [Vec<Split>; 3],
    /// The places in `splits` of every three that put each digit once in each row or column.
    pub triples: Vec<[usize; 3]>,
}

impl Line {
    pub fn new(fillings: &[Vec<Filling>; 9], direction: usize, line: usize) -> Self {
        let [first, second, third] = boxes_in_line(direction, line)
            .map(|index| distinct(fillings[index].iter().map(|filling| filling[direction])));
        let mut triples = Vec::new();
        for &one in &first {
            for &other in second.iter().filter(|&&other| one & other == 0) {
                let rest = COMPLETE ^ one ^ other;
                if third.binary_search(&rest).is_ok() {
                    triples.push([one, other, rest]);
                }
            }
        }
        let splits = [0, 1, 2].map(|place| distinct(triples.iter().map(|triple| triple[place])));
        let number = |triple: &[Split; 3]| {
            [0, 1, 2].map(|place| splits[place].partition_point(|&split| split < triple[place]))
        };
        let triples = triples.iter().map(number).collect();
        Self { splits, triples }
    }

    /// The place of `split` among those of the box at `place`.
    pub fn number_of(&self, place: usize, split: Split) -> Option<usize> {
        self.splits[place].binary_search(&split).ok()
    }
}

fn distinct(splits: impl Iterator<Item = Split>) -> Vec<Split> {
    let mut splits: Vec<Split> = splits.collect();
    splits.sort_unstable();
    splits.dedup();
    splits
}
