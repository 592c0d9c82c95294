//! A jigsaw's map of regions: a label for each cell. The labels are any characters, or any words.

use shared::input::{quote, Reader};
use shared::sudoku::read::AnyPuzzle;
use shared::sudoku::regions::Regions;
use std::collections::BTreeMap;

/// The labels of a line, as characters and as words, without its comment and what is drawn.
fn labels(text: &str) -> [Vec<&str>; 2] {
    let is_gap = |c| matches!(c, '─'..='╿') || " \t,;|\"'`[]{}()".contains(c);
    let words = text.split(is_gap).take_while(|word| !word.starts_with('#'));
    let words =
        Vec::from_iter(words.filter(|word| word.contains(|c| !matches!(c, '+' | '=' | '-' | ':'))));
    let characters = words.iter().flat_map(|word| word.matches(|_| true));
    [characters.collect(), words]
}

fn side_of(cells: usize) -> Option<usize> {
    AnyPuzzle::SIDES
        .into_iter()
        .find(|side| side * side == cells)
}

/// The regions of a file that holds one map, below any titles.
pub fn read(path: &str) -> Result<Regions, Box<dyn std::error::Error>> {
    let mut reader = Reader::new(std::fs::File::open(path)?).with_limits(1, 1);
    let mut lines = Vec::new();
    while let Some((_, text)) = reader.next_line()? {
        lines.push(text.to_string());
    }
    let mut fault = None;
    for reading in 0..2 {
        let mut rows = Vec::from_iter(lines.iter().map(|text| labels(text)[reading].clone()));
        rows.retain(|row| !row.is_empty());
        let width = rows.last().map_or(0, Vec::len);
        let labels = Vec::from_iter(
            rows.into_iter()
                .skip_while(|row| row.len() != width)
                .flatten(),
        );
        let Some(side) = side_of(labels.len()) else {
            continue;
        };
        let mut regions: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (cell, label) in labels.into_iter().enumerate() {
            regions.entry(label).or_default().push(cell);
        }
        let Some((label, cells)) = regions.iter().find(|(_, cells)| cells.len() != side) else {
            return Ok(regions.into_values().collect());
        };
        let (label, size) = (quote(label), cells.len());
        fault.get_or_insert(format!("region {label} has {size} cells, not {side}"));
    }
    let no_square = "its labels are no square of 4 to 36 rows";
    Err(fault.unwrap_or(no_square.into()).into())
}

/// The line on which a map ends, if a file of puzzles holds one. It may lie on one line.
pub fn find(mut reader: Reader) -> Option<usize> {
    // For each reading, the width of the latest rows, and a square's worth of their labels.
    let mut squares = [(0, Vec::new()), (0, Vec::new())];
    while let Ok(Some((line, text))) = reader.next_line() {
        let readings = labels(text);
        if readings[1]
            .iter()
            .any(|word| looks_like_map(word.as_bytes()))
        {
            return Some(line);
        }
        for (row, (width, square)) in readings.iter().zip(&mut squares) {
            if !row.is_empty() && std::mem::replace(width, row.len()) != row.len() {
                square.clear();
            }
            let start = square.len();
            let hash = |label: &&str| {
                label
                    .bytes()
                    .fold(0u64, |h, b| h.rotate_left(7) ^ u64::from(b))
            };
            square.extend(row.iter().map(hash));
            if looks_like_map(&square[start..]) {
                return Some(line);
            }
            if square.len() >= *width * (*width).min(*AnyPuzzle::SIDES.end()) {
                if square.len() == *width * *width && looks_like_map(square) {
                    return Some(line);
                }
                square.drain(..*width);
            }
        }
    }
    None
}

/// Whether most cells lie beside one with the same label, even if the map is mistyped. In a
/// puzzle only the blanks do, and they are either few or far more than a region.
fn looks_like_map<T: Eq>(labels: &[T]) -> bool {
    let Some(side) = side_of(labels.len()) else {
        return false;
    };
    let same_as_left = |cell: usize| cell % side > 0 && labels.get(cell) == labels.get(cell - 1);
    let same_as_above = |cell: usize| cell >= side && labels.get(cell) == labels.get(cell - side);
    let is_joined = |&cell: &usize| {
        same_as_left(cell)
            || same_as_left(cell + 1)
            || same_as_above(cell)
            || same_as_above(cell + side)
    };
    let is_small =
        |cell: usize| labels.iter().filter(|&it| *it == labels[cell]).count() <= 2 * side;
    let mut pairs = (0..labels.len()).filter(|&cell| same_as_left(cell));
    pairs.clone().all(is_small)
        && pairs.nth(side / 2).is_some()
        && 4 * (0..labels.len()).filter(is_joined).count() >= 3 * labels.len()
}
