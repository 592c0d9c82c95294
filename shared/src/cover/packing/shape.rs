//! Laying a piece on a board in all its turns.

use std::collections::BTreeSet;

/// A layer, a row and a column.
pub type Cell = [isize; 3];

type Turn = fn(Cell) -> Cell;

/// A quarter turn on the table, a quarter turn about a row, and a half turn about a column.
const SPIN: Turn = |[layer, row, column]| [layer, column, -row];
const ROLL: Turn = |[layer, row, column]| [row, -layer, column];
const FLIP: Turn = |[layer, row, column]| [-layer, row, -column];

/// A piece made of squares or cubes, such as a pentomino.
///
/// Each of its placements is a list of cells in ascending order, and is given once, however
/// symmetric the piece. A [`Packing`](super::Packing) does the numbering for you.
///
/// ```
/// use shared::cover::Shape;
///
/// let corner = Shape::new("##/#");
/// assert_eq!(corner.on_board(2, 2), [[0, 1, 2], [0, 1, 3], [0, 2, 3], [1, 2, 3]]);
/// assert_eq!(Shape::new("##/.##").one_side_up(3, 3).len(), 4);
/// assert_eq!(corner.in_box(2, 2, 2).len(), 24);
/// ```
#[derive(Clone, Debug)]
pub struct Shape {
    pub(super) cells: Vec<Cell>,
}

/// The picture with `\n` alone between rows, and `|` alone between layers.
pub fn tidy(picture: &str) -> String {
    let picture = picture.replace(crate::input::INVISIBLE, "");
    let picture = picture.replace("\r\n", "\n").replace('\r', "\n");
    let lines = picture
        .lines()
        .map(str::trim_end)
        .skip_while(|line| line.is_empty());
    let text = Vec::from_iter(lines)
        .join("\n")
        .replace("/\n", "/")
        .replace("|\n", "|");
    Vec::from_iter(text.split('|').map(str::trim_end))
        .join("|")
        .replace('/', "\n")
}

impl Shape {
    /// The piece in a picture: `#` is a cell, `/` or a line end starts a row, `|` starts a layer,
    /// and any other character is a gap. A line end just after `/` or `|` is ignored.
    /// A picture with no `#` has no placements.
    pub fn new(picture: &str) -> Self {
        let mut cells = Vec::new();
        for (rows, layer) in tidy(picture).split('|').zip(0..) {
            for (marks, row) in rows.split('\n').zip(0..) {
                let filled = marks.chars().zip(0..).filter(|&(mark, _)| mark == '#');
                cells.extend(filled.map(|(_, column)| [layer, row, column]));
            }
        }
        Self { cells }
    }

    /// Every way to lay it on a board, turned and flipped. Cells are numbered from 0, row by row.
    pub fn on_board(&self, rows: usize, columns: usize) -> Vec<Vec<usize>> {
        self.placements(&[SPIN, FLIP], [1, rows, columns])
    }

    /// As [`Shape::on_board`], but never flipped, as in Tetris.
    pub fn one_side_up(&self, rows: usize, columns: usize) -> Vec<Vec<usize>> {
        self.placements(&[SPIN], [1, rows, columns])
    }

    /// Every way to put it in a box, turned but not mirrored. Cells are numbered layer by layer.
    pub fn in_box(&self, layers: usize, rows: usize, columns: usize) -> Vec<Vec<usize>> {
        self.placements(&[SPIN, ROLL], [layers, rows, columns])
    }

    pub(super) fn turns_in_space(&self) -> BTreeSet<Vec<Cell>> {
        self.orientations(&[SPIN, ROLL])
    }

    pub(super) fn turns_on_table(&self) -> BTreeSet<Vec<Cell>> {
        self.orientations(&[SPIN])
    }

    fn placements(&self, turns: &[Turn], sides: [usize; 3]) -> Vec<Vec<usize>> {
        let [layers, rows, columns] = sides;
        let mut placements = Vec::new();
        for cells in self.orientations(turns) {
            for first in 0..layers * rows * columns {
                let corner = [
                    first / columns / rows,
                    first / columns % rows,
                    first % columns,
                ];
                let number = |cell: &Cell| {
                    (0..3).try_fold(0, |number, axis| {
                        let place = corner[axis].checked_add_signed(cell[axis])?;
                        (place < sides[axis]).then(|| number * sides[axis] + place)
                    })
                };
                placements.extend(cells.iter().map(number).collect::<Option<Vec<_>>>());
            }
        }
        placements.sort_unstable();
        placements
    }

    /// All that `turns` can make of it, each sorted and moved so that its first cell is at 0.
    fn orientations(&self, turns: &[Turn]) -> BTreeSet<Vec<Cell>> {
        let (mut seen, mut pending) = (BTreeSet::new(), vec![self.cells.clone()]);
        while let Some(mut cells) = pending.pop() {
            cells.sort_unstable();
            let Some(&first) = cells.first() else { break };
            for cell in &mut cells {
                *cell = std::array::from_fn(|axis| cell[axis] - first[axis]);
            }
            if seen.insert(cells.clone()) {
                pending.extend(
                    turns
                        .iter()
                        .map(|turn| cells.iter().copied().map(turn).collect()),
                );
            }
        }
        seen
    }
}
