//! Packing pieces made of unit cubes into a box.

use crate::sheet::Sheet;
use shared::cover::Shape;

/// A name and a picture, in which `/` starts a row and `|` a layer.
pub type Piece = (&'static str, &'static str);

pub const PENTOMINOES: [Piece; 12] = [
    ("F", ".##/##./.#."),
    ("I", "#####"),
    ("L", "####/#"),
    ("N", "##/.###"),
    ("P", "###/##"),
    ("T", "###/.#/.#"),
    ("U", "#.#/###"),
    ("V", "###/#/#"),
    ("W", "##/.##/..#"),
    ("X", ".#/###/.#"),
    ("Y", "####/.#"),
    ("Z", "##/.#/.##"),
];

pub const SOMA: [Piece; 7] = [
    ("V", "##/#"),
    ("L", "###/#"),
    ("T", "###/.#"),
    ("Z", "##/.##"),
    ("A", "##/#|.#"),
    ("B", "##/#|./#"),
    ("P", "##/#|#"),
];

pub const TETROMINOES: [Piece; 5] = [
    ("I", "####"),
    ("O", "##/##"),
    ("T", "###/.#"),
    ("L", "###/#"),
    ("S", "##/.##"),
];

/// Each piece is used once, and each cell is filled once. A piece with an empty name may be
/// used any number of times.
pub fn packing(pieces: &[Piece], [width, height, depth]: [usize; 3]) -> Sheet {
    let cell_name = |cell: usize| {
        let (x, y, z) = (cell % width, cell / width % height, cell / width / height);
        format!("{x}.{y}.{z}")
    };
    let mut sheet = Sheet::default();
    for &(name, picture) in pieces {
        let name = (!name.is_empty()).then(|| name.to_string());
        sheet.primary.extend(name.clone());
        for cells in Shape::new(picture).in_box(depth, height, width) {
            let cells = cells.into_iter().map(cell_name);
            sheet
                .options
                .push(name.clone().into_iter().chain(cells).collect());
        }
    }
    sheet
        .primary
        .extend((0..width * height * depth).map(cell_name));
    sheet
}

/// Tetrominoes of any kinds, on a square board.
pub fn tetrominoes(side: usize) -> Sheet {
    packing(
        &TETROMINOES.map(|(_, picture)| ("", picture)),
        [side, side, 1],
    )
}

/// Two or three of each tetromino, on a board 8 wide.
pub fn few_tetrominoes(rows: usize) -> Sheet {
    let mut sheet = packing(&TETROMINOES, [8, rows, 1]);
    for piece in &mut sheet.primary[..TETROMINOES.len()] {
        piece.insert_str(0, "2:3|");
    }
    sheet
}
