//! A jigsaw's map of regions: a label for each cell. The labels are any characters, or any words.
//!
//! A map among the puzzles must not pass for a title or a puzzle, or they would be solved with
//! ordinary boxes.

use super::cells::SIDES;
use crate::input::{quote, Reader, Refusal};
use crate::sudoku::regions::Regions;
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
    (side * side == cells && SIDES.contains(&side)).then_some(side)
}

/// The index and the labels of each line that has any, read first as characters and then as words.
fn readings(lines: &[String]) -> [Vec<(usize, Vec<&str>)>; 2] {
    let mut by_word = Vec::from_iter(lines.iter().map(|text| words(text)).enumerate());
    by_word.retain(|(_, words)| !words.is_empty());
    let by_character = by_word.iter().map(|(index, words)| {
        let characters = words.iter().flat_map(|word| word.matches(|_| true));
        (*index, characters.collect())
    });
    [by_character.collect(), by_word]
}

/// The regions of a file that holds one jigsaw's map, below any titles. A map is a grid of labels,
/// which may be any characters or words. The file may hold 1 MiB.
///
/// ```
/// use shared::{input::Reader, sudoku::read};
///
/// let regions = read::regions(Reader::new(&b"aaab\ncabb\nccdb\ncddd\n"[..]))?;
/// assert_eq!(regions[0], [0, 1, 2, 5]);
/// # Ok::<(), shared::input::Refusal>(())
/// ```
pub fn regions(reader: Reader) -> Result<Regions, Refusal> {
    let (mut reader, mut lines, mut fault) = (reader.with_limits(1, 1), Vec::new(), None);
    while let Some((_, text)) = reader.next_line()? {
        lines.push(text.to_string());
    }
    for rows in readings(&lines) {
        let width = rows.last().map_or(0, |row| row.1.len());
        let rows = rows.into_iter().skip_while(|row| row.1.len() != width);
        let labels = Vec::from_iter(rows.flat_map(|row| row.1));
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
    Err(Refusal::new(0, fault.unwrap_or(no_square.into())))
}

pub fn misplaced(line: usize) -> Refusal {
    let cause = "this looks like a map of regions: put it in a file of its own, for --regions";
    Refusal::new(line, cause)
}

/// The index of the first of `lines` on which a map starts. It may lie on one line, or in one word.
pub fn find(lines: &[String]) -> Option<usize> {
    // A file of one puzzle a line comes here for each, and its bytes are its labels.
    if lines.len() == 1 && lines[0].bytes().all(|it| it.is_ascii_digit() || it == b'.') {
        return looks_like_map(lines[0].as_bytes()).then_some(0);
    }
    let starts_map = |rows: &[(usize, Vec<&str>)]| {
        let (first, side) = (&rows[0].1, rows[0].1.len());
        let square = rows
            .get(..side)
            .filter(|it| it.iter().all(|row| row.1.len() == side));
        looks_like_map(first)
            || first.iter().any(|word| looks_like_map(word.as_bytes()))
            || square
                .is_some_and(|it| looks_like_map(&Vec::from_iter(it.iter().flat_map(|row| &row.1))))
    };
    readings(lines).iter().find_map(|rows| {
        let start = (0..rows.len()).find(|&start| starts_map(&rows[start..]))?;
        Some(rows[start].0)
    })
}

/// How many numbers a line holds.
pub fn numbers(text: &str) -> usize {
    let runs = text.split(|c: char| !c.is_ascii_digit());
    runs.filter(|run| !run.is_empty()).count()
}

/// Whether titles that hold so many numbers may rather list the cells of each region. A few dates
/// and times hold as many as a 4×4 grid has cells.
pub fn may_list_cells(numbers: usize, side: usize) -> bool {
    numbers >= side.max(5).pow(2)
}

/// Whether most cells lie beside one with the same label, and no label is much too common. So one
/// label may be mistyped. Puzzles have fewer such cells: their blanks, and two rows where they meet.
pub fn looks_like_map<T: Eq>(labels: &[T]) -> bool {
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
