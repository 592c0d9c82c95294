//! A jigsaw's map of regions: a label for each cell. The labels are any characters, or any words.

use shared::input::{quote, Reader};
use shared::sudoku::read::AnyPuzzle;
use shared::sudoku::regions::Regions;
use std::collections::BTreeMap;

/// The words of a line, without its comment and what is drawn.
fn words(text: &str) -> Vec<&str> {
    let is_gap = |c| match c {
        '.' | '0'..='9' => false,
        _ => matches!(c, ' ' | '─'..='╿') || "\t,;|\"'`[]{}()".contains(c),
    };
    let words = text.split(is_gap).take_while(|word| !word.starts_with('#'));
    let is_label = |c| !matches!(c, '+' | '=' | '-' | ':');
    words.filter(|word| word.contains(is_label)).collect()
}

fn side_of(cells: usize) -> Option<usize> {
    let side = (cells as f64).sqrt() as usize;
    (side * side == cells && AnyPuzzle::SIDES.contains(&side)).then_some(side)
}

/// The regions of a file that holds one map, below any titles.
pub fn read(path: &str) -> Result<Regions, Box<dyn std::error::Error>> {
    let mut reader = Reader::new(std::fs::File::open(path)?).with_limits(1, 1);
    let mut lines = Vec::new();
    while let Some((_, text)) = reader.next_line()? {
        lines.push(text.to_string());
    }
    let mut fault = None;
    for are_words in [false, true] {
        let labels = |text| match are_words {
            true => words(text),
            false => Vec::from_iter(words(text).iter().flat_map(|word| word.matches(|_| true))),
        };
        let mut rows = Vec::from_iter(lines.iter().map(String::as_str).map(labels));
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
    let (mut by_character, mut by_word) = (Window::default(), Window::default());
    let hash = |word: &&str| {
        word.bytes()
            .fold(0, |hash: u32, byte| hash.rotate_left(7) ^ u32::from(byte))
    };
    while let Ok(Some((line, text))) = reader.next_line() {
        let words = words(text);
        if words.iter().any(|word| looks_like_map(word.as_bytes()))
            || by_character.completes_map(words.iter().flat_map(|word| word.chars().map(u32::from)))
            || by_word.completes_map(words.iter().map(hash))
        {
            return Some(line);
        }
    }
    None
}

/// The labels of the latest rows of one width, too few to make a square.
#[derive(Default)]
struct Window {
    width: usize,
    labels: Vec<u32>,
}

impl Window {
    fn completes_map(&mut self, row: impl Iterator<Item = u32>) -> bool {
        let start = self.labels.len();
        row.for_each(|label| self.labels.push(label));
        let width = self.labels.len() - start;
        if width == 0 || looks_like_map(&self.labels[start..]) {
            return width > 0;
        }
        if std::mem::replace(&mut self.width, width) != width || !AnyPuzzle::SIDES.contains(&width)
        {
            self.labels.drain(..start);
        } else if self.labels.len() == width * width {
            let is_map = looks_like_map(&self.labels);
            self.labels.drain(..width);
            return is_map;
        }
        false
    }
}

/// Whether most cells lie beside one with the same label, and no label is much too common. So one
/// label may be mistyped. Puzzles have fewer such cells: their blanks, and two rows where they meet.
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
        |cell: usize| labels.iter().filter(|&it| *it == labels[cell]).count() <= side + 1;
    let mut pairs = (0..labels.len()).filter(|&cell| same_as_left(cell));
    let fewest = (3 * labels.len() / 4).max(3 * side + 2);
    pairs.clone().all(is_small)
        && pairs.next().is_some()
        && (0..labels.len()).filter(is_joined).count() >= fewest
}
