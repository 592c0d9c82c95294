//! Puzzles that need colours.

use crate::sheet::{names, Sheet};
use shared::random::Rng;
use std::collections::BTreeSet;

/// MacMahon's 24 squares, whose edges take three colours in every way, on a board `rows` high
/// and `24 / rows` wide. Edges that meet must match, and the border has the first colour.
pub fn macmahon(rows: usize) -> Sheet {
    let columns = 24 / rows;
    let mut sheet = Sheet::default();
    let (mut tiles, mut edges) = (BTreeSet::new(), BTreeSet::new());
    for cell in 0..rows * columns {
        let (row, column) = (cell / columns, cell % columns);
        let clockwise = [
            (row > 0).then(|| format!("h{}", cell - columns)),
            (column + 1 < columns).then(|| format!("v{cell}")),
            (row + 1 < rows).then(|| format!("h{cell}")),
            (column > 0).then(|| format!("v{}", cell - 1)),
        ];
        edges.extend(clockwise.iter().flatten().cloned());
        // A turned tile is four digits in base 3, and a quarter turn rotates them.
        for turned in 0..81 {
            let turns = std::iter::successors(Some(turned), |code| Some(code / 3 + code % 3 * 27));
            let sides = || clockwise.iter().zip(turns.clone().map(|code| code % 3));
            if sides().all(|(edge, colour)| edge.is_some() || colour == 0) {
                let tile = format!("t{}", turns.clone().take(4).fold(turned, usize::min));
                tiles.insert(tile.clone());
                let mut option = vec![tile, format!("c{cell}")];
                for (edge, colour) in sides() {
                    option.extend(edge.iter().map(|edge| format!("{edge}:{colour}")));
                }
                sheet.options.push(option);
            }
        }
    }
    sheet.primary = names("c", rows * columns);
    sheet.primary.extend(tiles);
    sheet.secondary.extend(edges);
    sheet
}

/// A 4×5 crossword with no black squares, from `count` made-up words of each length. Early
/// letters are the most common, as some are in a real language.
pub fn word_rectangle(rng: &mut Rng, count: usize) -> Sheet {
    let mut sheet = Sheet {
        secondary: names("c", 20),
        ..Sheet::default()
    };
    for (kind, slots, length, slot_step, letter_step) in [("a", 4, 5, 5, 1), ("d", 5, 4, 1, 5)] {
        let mut letter =
            || char::from(b'a' + (0..4).fold(25, |low, _| rng.below(26).min(low)) as u8);
        let word = |_| (0..length).map(|_| letter()).collect();
        let words: BTreeSet<String> = (0..count).map(word).collect();
        for (slot, name) in names(kind, slots).into_iter().enumerate() {
            for word in &words {
                let cells = (slot * slot_step..).step_by(letter_step);
                let letters = cells.zip(word.chars());
                let mut option = vec![name.clone()];
                option.extend(letters.map(|(cell, letter)| format!("c{cell}:{letter}")));
                sheet.options.push(option);
            }
            sheet.primary.push(name);
        }
    }
    sheet
}
