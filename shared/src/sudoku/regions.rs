//! The sets of cells in which no digit may repeat. Cells are numbered row by row.

use super::Clash;

/// The cells of each region.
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

/// The rows, the columns and the squarest boxes.
pub fn standard(side: usize) -> Regions {
    lines_and(side, boxes(squarest_box(side)))
}

/// The two long diagonals.
pub fn diagonals(side: usize) -> Regions {
    let falling = (0..side).map(|row| row * side + row);
    let rising = (0..side).map(|row| row * side + side - 1 - row);
    vec![falling.collect(), rising.collect()]
}

/// Two cells of one region that hold the same digit, if there are any.
pub fn clash(cells: &[u8], side: usize, regions: &[Vec<usize>]) -> Option<Clash> {
    let place = |cell: usize| (cell / side + 1, cell % side + 1);
    let in_region = |region: &Vec<usize>| {
        let mut holder = [None; 256];
        let mut givens = region.iter().filter(|&&cell| cells[cell] != 0);
        givens.find_map(|&cell| Some((holder[usize::from(cells[cell])].replace(cell)?, cell)))
    };
    let (first, second) = regions.iter().find_map(in_region)?;
    let (first, second) = (place(first.min(second)), place(first.max(second)));
    Some(Clash { first, second })
}
