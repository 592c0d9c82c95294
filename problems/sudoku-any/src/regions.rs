//! The sets of cells in which no digit may repeat. Cells are numbered row by row.

pub type Regions = Vec<Vec<usize>>;

/// The rows and columns of the squarest box that is no taller than it is wide.
pub fn squarest_box(side: usize) -> (usize, usize) {
    let rows = (1..=side).rfind(|rows| side % rows == 0 && rows * rows <= side);
    rows.map_or((1, side), |rows| (rows, side / rows))
}

/// The boxes of this many rows and columns.
pub fn boxes((rows, columns): (usize, usize)) -> Regions {
    let side = rows * columns;
    let mut boxes = vec![Vec::new(); side];
    for cell in 0..side * side {
        boxes[cell / side / rows * rows + cell % side / columns].push(cell);
    }
    boxes
}

/// The rows and the columns, and then `others`.
pub fn lines_and(side: usize, others: Regions) -> Regions {
    let mut regions = [boxes((1, side)), boxes((side, 1))].concat();
    for region in others {
        if !regions.contains(&region) {
            regions.push(region);
        }
    }
    regions
}

pub fn standard(side: usize) -> Regions {
    lines_and(side, boxes(squarest_box(side)))
}

pub fn diagonals(side: usize) -> Regions {
    let falling = (0..side).map(|row| row * side + row);
    let rising = (0..side).map(|row| row * side + side - 1 - row);
    vec![falling.collect(), rising.collect()]
}
