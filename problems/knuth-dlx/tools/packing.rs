//! Packing pieces made of unit cubes into a box.

use crate::sheet::Sheet;
use std::collections::BTreeSet;

type Cube = [i32; 3];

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

fn cubes(picture: &str) -> Vec<Cube> {
    let mut cubes = Vec::new();
    for (layer, z) in picture.split('|').zip(0..) {
        for (row, y) in layer.split('/').zip(0..) {
            cubes.extend(row.match_indices('#').map(|(x, _)| [x as i32, y, z]));
        }
    }
    cubes
}

/// The distinct ways to turn a shape, each moved so that its first cube is at the origin.
fn orientations(shape: Vec<Cube>) -> BTreeSet<Vec<Cube>> {
    let (mut seen, mut pending) = (BTreeSet::new(), vec![shape]);
    while let Some(mut shape) = pending.pop() {
        shape.sort_unstable();
        let [a, b, c] = shape[0];
        let shape: Vec<Cube> = shape
            .iter()
            .map(|[x, y, z]| [x - a, y - b, z - c])
            .collect();
        if seen.insert(shape.clone()) {
            pending.push(shape.iter().map(|&[x, y, z]| [y, -x, z]).collect());
            pending.push(shape.iter().map(|&[x, y, z]| [x, z, -y]).collect());
        }
    }
    seen
}

/// Each piece is used once, and each cell is filled once. A piece with an empty name may be
/// used any number of times.
pub fn packing(pieces: &[Piece], [width, height, depth]: Cube) -> Sheet {
    let layer = |z| (0..height).flat_map(move |y| (0..width).map(move |x| [x, y, z]));
    let cells: BTreeSet<Cube> = (0..depth).flat_map(layer).collect();
    let cell_name = |[x, y, z]: &Cube| format!("{x}.{y}.{z}");
    let mut sheet = Sheet::default();
    for &(name, picture) in pieces {
        let name = (!name.is_empty()).then(|| name.to_string());
        sheet.primary.extend(name.clone());
        for shape in orientations(cubes(picture)) {
            for [a, b, c] in &cells {
                let placed = shape.iter().map(|[x, y, z]| [x + a, y + b, z + c]);
                let filled = placed.map(|cube| cells.get(&cube).map(cell_name));
                let option: Option<Vec<_>> =
                    name.clone().map(Some).into_iter().chain(filled).collect();
                sheet.options.extend(option);
            }
        }
    }
    sheet.primary.extend(cells.iter().map(cell_name));
    sheet
}
