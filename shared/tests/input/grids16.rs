//! 16×16 grids and their symbols.

use crate::layout::{file, puzzle, Layout};
use crate::saving::{pick, saved};
use crate::{assert_refused, collect, reader, Outcome};
use shared::input::Reader;
use shared::random::Rng;
use shared::sudoku::read::Grids16;
use shared::sudoku::Grid16;

const LETTERS: &str = "A B C D E F G H I J K L M N O P";
const ONE_TO_G: &str = "1 2 3 4 5 6 7 8 9 A B C D E F G";
const HEXADECIMAL: &str = "0 1 2 3 4 5 6 7 8 9 A B C D E F";
const NUMBERS: &str = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16";

/// Each grid, and how it is printed.
fn read(reader: Reader) -> Outcome<(Grid16, String)> {
    let mut grids = Grids16::new(reader);
    collect(|| {
        let next = grids.next_puzzle()?;
        Ok(next.map(|(puzzle, symbols)| (puzzle.grid, symbols.format(&puzzle.grid))))
    })
}

fn printed(grid: &Grid16, names: &str) -> String {
    let separator = if names == NUMBERS { " " } else { "" };
    let names: Vec<_> = ["-"].into_iter().chain(names.split(' ')).collect();
    let row = |row: &[u8]| Vec::from_iter(row.iter().map(|&d| names[usize::from(d)]));
    grid.rows().map(|r| row(r).join(separator) + "\n").collect()
}

/// A line of 256 cells that starts with `givens`.
fn line(givens: &str) -> String {
    format!("{givens:.<256}\n")
}

#[test]
fn random_grids_read_back_and_keep_their_symbols() {
    for seed in 0..1000 {
        let rng = &mut Rng::new(seed);
        let mut names = pick(rng, &[LETTERS, ONE_TO_G, HEXADECIMAL, NUMBERS]).to_string();
        let mut layout = Layout::random(names == NUMBERS, rng);
        if names == HEXADECIMAL && layout.blank == "0" {
            layout.blank = ".";
        }
        if rng.chance(0.3) {
            names.make_ascii_lowercase();
        }
        let mut grids: Vec<Grid16> = (0..rng.range(1..=3)).map(|_| puzzle(1, rng)).collect();
        // The first grid shows which symbols are meant.
        for (cell, digit) in [(rng.below(99), 1), (100, 10), (200, 11), (255, 16)] {
            grids[0].set(cell, digit);
        }
        let write = |grid| layout.write(&layout.cells(grid, &names), 4);
        let text = file(&Vec::from_iter(grids.iter().map(write)), rng);
        let expected = grids.iter().map(|grid| (*grid, printed(grid, &names)));
        let expected = (expected.collect(), None);
        assert_eq!(read(saved(&text, rng)), expected, "\n{text}");
    }
}

#[test]
fn a_damaged_grid_is_refused() {
    for seed in 0..1000 {
        let rng = &mut Rng::new(seed);
        let layout = Layout::random(false, rng);
        let mut cells = [(); 2].map(|()| layout.cells(&puzzle::<256>(55, rng), LETTERS));
        let (row, column) = (rng.below(16), rng.below(16));
        match rng.below(3) {
            0 => drop(cells[0].remove(row)),
            1 => drop(cells[0][row].remove(column)),
            _ => cells[0][row][column] = pick(rng, &["Q", "z", "17", "5"]).into(),
        }
        let text = file(&cells.map(|rows| layout.write(&rows, 4)), rng);
        let (grids, refusal) = read(reader(&text));
        assert!(grids.is_empty() && refusal.is_some(), "\n{text}");
    }
}

#[test]
fn the_judges_format_is_never_ambiguous() {
    let rng = &mut Rng::new(1);
    let grids: Vec<Grid16> = (0..200).map(|_| puzzle(0, rng)).collect();
    let grids = [&[Grid16::EMPTY], &grids[..]].concat();
    let texts: Vec<_> = grids.iter().map(|grid| printed(grid, LETTERS)).collect();
    let expected = (grids.into_iter().zip(texts.clone()).collect(), None);
    assert_eq!(read(reader(&texts.join("\n"))), expected);
    assert_eq!(
        read(reader(&format!("201\n{}", texts.join("\n")))),
        expected
    );
}

#[test]
fn ambiguous_or_mixed_symbols_are_refused() {
    let ambiguous = "line 1: the grid's symbols are ambiguous: they may count from 0 or from 1";
    assert_refused(read(reader(&line("19AF"))), 0, ambiguous);
    for (givens, cause) in [("1P", "1 to G, found \"P\""), ("0G", "0 to F, found \"G\"")] {
        let message = format!("line 1: expected a blank or {cause}");
        assert_refused(read(reader(&line(givens))), 0, &message);
    }
}

#[test]
fn an_earlier_grid_settles_the_symbols() {
    for (first, one) in [("1G", 1), ("0F", 2)] {
        let (grids, refusal) = read(reader(&(line(first) + &line("1A"))));
        assert_eq!((grids[1].0.cells()[0], refusal), (one, None));
    }
}

#[test]
fn a_title_made_of_symbols_is_still_a_title() {
    for title in ["Game 1", "Medium 16x16", "Demo", "No. 12"] {
        let (grids, refusal) = read(reader(&format!("{title}\n{}", line("AB"))));
        assert_eq!((grids.len(), refusal), (1, None));
    }
}
