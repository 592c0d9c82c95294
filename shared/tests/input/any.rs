//! Grids whose side is not known.

use crate::layout::{file, puzzle, Layout, DIGITS, PLAIN};
use crate::saving::{pick, saved, unfinished, Endless};
use crate::{assert_refused, collect, read_grids, reader, Outcome};
use shared::input::Reader;
use shared::random::Rng;
use shared::sudoku::read::{AnyGrids, AnyPuzzle};
use shared::sudoku::regions::squarest_box;

fn puzzles(reader: Reader) -> Outcome<AnyPuzzle> {
    let mut grids = AnyGrids::new(reader);
    collect(|| grids.next_puzzle())
}

fn cells(reader: Reader) -> Outcome<Vec<u8>> {
    let (read, refusal) = puzzles(reader);
    (read.into_iter().map(|it| it.cells).collect(), refusal)
}

/// A Latin square with some cells blank. The largest digit shows which symbols are meant.
fn square(side: usize, rng: &mut Rng) -> Vec<u8> {
    let (rows, columns) = (rng.permutation(side), rng.permutation(side));
    let given = pick(rng, &[0.25, 0.5, 0.9]);
    let digit = |cell: usize| (rows[cell / side] + columns[cell % side]) % side + 1;
    let digits = (0..side * side).map(digit);
    let is_kept = |digit: usize, rng: &mut Rng| digit == 1 || digit == side || rng.chance(given);
    digits
        .map(|it| if is_kept(it, rng) { it as u8 } else { 0 })
        .collect()
}

#[test]
fn what_the_reader_of_one_side_takes_or_refuses_is_the_same() {
    for seed in 0..1000 {
        let rng = &mut Rng::new(seed);
        let layout = Layout::random(false, rng);
        let mut grids = [(); 2].map(|()| layout.cells(&puzzle::<81>(17, rng), DIGITS));
        let (victim, row, column) = (rng.below(2), rng.below(9), rng.below(9));
        match rng.below(8) {
            0 => drop(grids[victim].remove(row)),
            1 => drop(grids[victim][row].remove(column)),
            2 => grids[victim][row][column] = pick(rng, &["o", "12", "$"]).into(),
            _ => {}
        }
        let text = file(&grids.map(|rows| layout.write(&rows, 3)), rng);
        let (nines, refusal) = read_grids(reader(&text));
        let nines = Vec::from_iter(nines.iter().map(|grid| grid.cells().to_vec()));
        let (read, cause) = cells(reader(&text));
        assert_eq!(
            (read, cause.is_some()),
            (nines, refusal.is_some()),
            "{cause:?}\n{text}"
        );
    }
}

#[test]
fn grids_of_mixed_sides_read_back_with_their_boxes_up_to_any_damage() {
    for seed in 0..1000 {
        let rng = &mut Rng::new(seed);
        // The number of grids before a damaged one.
        let (mut texts, mut expected, mut whole) = (Vec::new(), Vec::new(), None);
        for _ in 0..rng.range(1..=3) {
            let side = pick(rng, &[4, 4, 5, 6, 6, 7, 8, 9, 10, 12, 16, 25, 36]);
            let (grid, letters) = (square(side, rng), side < 24 && rng.chance(0.3));
            let layout = Layout::random(side > 9 && !letters, rng).in_rows();
            let name = |&digit: &u8| match digit {
                0 if side > 23 && layout.blank.eq_ignore_ascii_case("x") => "0".into(),
                0 => layout.blank.to_string(),
                _ if letters => char::from(b'A' + digit - 1).into(),
                _ => digit.to_string(),
            };
            let mut rows: Vec<Vec<String>> =
                Vec::from_iter(grid.chunks(side).map(|row| row.iter().map(name).collect()));
            if whole.is_none() && rng.chance(0.2) {
                whole = Some(texts.len());
                let (row, column) = (rng.below(side), rng.below(side));
                match rng.below(2) {
                    0 if !layout.blank.is_empty() => drop(rows[row].remove(column)),
                    _ => rows[row][column] = "$".into(),
                }
            }
            texts.push(layout.write_boxes(&rows, squarest_box(side)) + "\n");
            expected.push((grid, Some(squarest_box(side))));
        }
        let text = file(&texts, rng);
        expected.truncate(whole.unwrap_or(usize::MAX));
        let (read, refusal) = puzzles(saved(&text, rng));
        let read = Vec::from_iter(read.into_iter().map(|it| (it.cells, it.boxes)));
        assert!(
            read == expected && refusal.is_some() == whole.is_some(),
            "{refusal:?}\n{text}"
        );
    }
}

#[test]
fn drawn_boxes_are_taken() {
    let rule = "--+--+--\n";
    for (text, boxes) in [
        (
            format!("{0}{rule}{0}", "1 . | . . | . 6\n".repeat(3)),
            Some((3, 2)),
        ),
        ("1. .. .6\n".repeat(6), Some((3, 2))),
        ("1 .  . .  . 6\n".repeat(6), Some((3, 2))),
        ("║1│.║.│.║.│6║\n".repeat(6), Some((3, 2))),
        (format!("{0}\n{0}", "1....6\n".repeat(3)), Some((3, 2))),
        ("1....6\n\n".repeat(6), Some((2, 3))),
        ("| 1 | . | . | . | . | 6 |\n".repeat(6), Some((2, 3))),
        (format!("{0}{rule}{0}", "1..|..6\n".repeat(3)), None),
        ("1 . .|.\n.|.|. .\n. .|.|.\n.|. . 4\n".into(), None),
        ("1 .|. .\n. .|. .\n. . .|.\n. .|. 4\n".into(), Some((2, 2))),
    ] {
        assert_eq!(puzzles(reader(&text)).0[0].boxes, boxes, "{text}");
    }
}

#[test]
fn a_last_comma_is_told_from_an_empty_column() {
    let sides = |text: &str| Vec::from_iter(puzzles(reader(text)).0.iter().map(|it| it.side));
    assert_eq!(sides(&"1,2,,4,\n".repeat(4)), [4]);
    assert_eq!(sides(&"1,2,,4,\n".repeat(5)), [5]);
    assert_eq!(sides(&"1,2,,4,\n".repeat(8)), [4, 4]);
    assert_eq!(sides(&"1,0,2,0,3,0,4,0,\n".repeat(9)), [9]);
    assert_eq!(sides(&"1,,2,,3,,4,,\n".repeat(9)), [9]);
    assert_eq!(sides(&("1,2,0,4,\n".repeat(4) + ",,,,\n")), [4]);
}

#[test]
fn a_number_may_end_in_a_point_and_a_zero() {
    let text = "12,0,0,0,0,0,0,0,0,0,0,1,\n".repeat(12);
    assert_eq!(
        cells(reader(&text.replace(',', ".0,"))),
        cells(reader(&text))
    );
}

#[test]
fn dates_and_times_are_no_rows() {
    for date in [
        "2024-01-15",
        "15.01.2024",
        "15/01/24",
        "12:30:45",
        "2024-1-5,",
    ] {
        for grid in [PLAIN, "1..4\n.4..\n..4.\n4.21\n"] {
            let text = format!("{date}\n{date}\n{grid}").repeat(2);
            assert_eq!(
                cells(reader(&text)),
                cells(reader(&grid.repeat(2))),
                "{text}"
            );
        }
    }
    // Rows may look like dates.
    assert_eq!(cells(reader(&"1.2.3\n".repeat(5))).0.len(), 1);
}

#[test]
fn small_grids_may_lie_one_on_a_line() {
    for seed in 0..200 {
        let rng = &mut Rng::new(seed);
        let (side, blank) = (rng.range(4..=6), pick(rng, &[".", "0"]));
        let count = pick(rng, &[1, 3, side * side, 2 * side * side]);
        let form = pick(rng, &["P\n", "P\n\n", "7,P,S\n", "P S\n"]);
        let grids = Vec::from_iter((0..count).map(|_| square(side, rng)));
        let line = |grid: &Vec<u8>| {
            let digits = String::from_iter(grid.iter().map(u8::to_string));
            let form = form.replace('S', &digits.replace('0', "2"));
            form.replace('P', &digits.replace('0', blank))
        };
        let lines = String::from_iter(grids.iter().map(line));
        let text = format!("puzzle,solution\n{lines}");
        assert_eq!(
            cells(reader(&text[16 * usize::from(form.len() < 4)..])),
            (grids, None),
            "{text}"
        );
    }
    let (small, either) = ("1..4.4....4.4.21\n", "1.....2..3.....4\n");
    let mistyped = small.repeat(2) + &small.replace('2', "5") + &small.repeat(20);
    assert_refused(
        cells(reader(&mistyped)),
        2,
        "line 3: expected a blank or 1 to 4",
    );
    assert_refused(
        cells(reader(&either.repeat(16))),
        0,
        "line 1: cannot tell whether 16",
    );
    let clash = "AA..............\n".to_string() + &"................\n".repeat(15);
    assert_eq!(puzzles(reader(&clash)).0[0].side, 16);
}

#[test]
fn a_grid_is_handed_over_at_the_blank_line_below_it() {
    let puzzle = AnyGrids::new(unfinished(&format!("{PLAIN}\n"))).next_puzzle();
    assert_eq!(puzzle.unwrap().unwrap().side, 9);
}

#[test]
fn what_is_no_grid_is_refused_by_name() {
    let no_row = "line 4: expected a row of 4 to 36 cells, found \"1\"";
    assert_refused(cells(Reader::new(Endless::new("1\n"))), 0, no_row);
    assert_refused(cells(reader(&"1\n".repeat(16))), 0, no_row);
    let lost = "1004040000404021\n4.0000404E+11\n";
    assert_refused(cells(reader(lost)), 1, "line 2: a spreadsheet has turned");
    let spaced = cells(reader(&"| a     k |   b     |\n".repeat(16)));
    assert!(spaced.1.unwrap().contains("a space is no blank"));
    let unclear = format!("{:.<256}", "19AF");
    assert_refused(
        cells(reader(&unclear)),
        0,
        "line 1: the grid's symbols are ambiguous",
    );
    let from_zero = PLAIN.replace('9', "0");
    assert_refused(
        cells(reader(&from_zero)),
        0,
        "line 3: the grid has 0 and another blank",
    );
}
