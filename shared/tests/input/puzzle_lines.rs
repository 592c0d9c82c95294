//! Puzzles, one a line.

use crate::layout::{grid_of, puzzle, PLAIN, TITLES};
use crate::saving::{pick, saved, unfinished, Endless};
use crate::{assert_refused, read_puzzle_lines, reader};
use shared::input::Reader;
use shared::random::Rng;
use shared::sudoku::read::{Batch, PuzzleLines};
use shared::sudoku::Grid9;

fn digits(grid: &Grid9) -> String {
    grid.cells().iter().map(u8::to_string).collect()
}

fn plain() -> String {
    PLAIN.replace('\n', "")
}

/// In these, `P` is the puzzle and `S` a full grid.
const FORMS: &[&str] = &[
    "P",
    "P ",
    "\tP",
    "P,S",
    "P S",
    "P:1:S",
    "17,P,S,2.5",
    "\"P\";\"S\"",
    "P  ED=11.9/1.2/1.2",
    "P # 12",
    "no 3: P",
    "P\n",
    "P\n# 123",
    "9f86d081884c7d659a2feaa0c55ad015 P",
];

#[test]
fn random_puzzles_with_random_fields_read_back() {
    for seed in 0..1500 {
        let rng = &mut Rng::new(seed);
        let (form, blank) = (pick(rng, FORMS), pick(rng, &[".", ".", "0", "-", "*", "x"]));
        let count = rng.range(1..=8);
        let mut grids: Vec<Grid9> = (0..count).map(|_| puzzle(2, rng)).collect();
        // Beside a full grid, a long field is taken for a damaged puzzle.
        grids.iter_mut().for_each(|grid| grid.set(40, 0));
        let mut text = match rng.below(4) {
            0 => format!("{}\nquizzes,solutions\n", pick(rng, TITLES)),
            1 => format!("{}\n", grids.len()),
            _ => String::new(),
        };
        for grid in &grids {
            let line = form.replace('S', &digits(&full_grid(rng)));
            text += &(line.replace('P', &digits(grid).replace('0', blank)) + "\n");
        }
        text += pick(rng, &["", "end\n", "END \nanything\n"]);
        let read = read_puzzle_lines(saved(&text, rng));
        assert_eq!(read, (grids, None), "\n{text}");
    }
}

fn full_grid(rng: &mut Rng) -> Grid9 {
    Grid9::new([(); 81].map(|()| rng.range(1..=9) as u8)).unwrap()
}

/// A leading space keeps a line off the fast path.
#[test]
fn the_fast_path_agrees_with_the_general_one() {
    let rng = &mut Rng::new(1);
    for _ in 0..10_000 {
        let solution = digits(&full_grid(rng));
        let first = pick(rng, &[&plain(), &solution]).clone();
        let line = pick(rng, &FORMS[..10]).replace('P', &first);
        let mut line = line.replace('S', &solution).into_bytes();
        let index = rng.below(line.len());
        line[index] = pick(rng, b"09.,:/ #x\x10\x19\x1e") + rng.below(2) as u8;
        let line = String::from_utf8(line).unwrap();
        let read = |indent| read_puzzle_lines(reader(&format!("{}\n{indent}{line}\n", plain())));
        assert_eq!(read(""), read(" "), "{line}");
    }
}

#[test]
fn a_damaged_puzzle_is_no_header_and_its_solution_no_puzzle() {
    let (good, solution) = (plain(), "123456789".repeat(9));
    for bad in [
        good[..80].into(),
        good[..30].into(),
        good[..4].into(),
        format!("{good}5"),
        good.replace('.', "o"),
        good.replacen('4', "l", 1),
        good.replacen('4', " ", 1),
        format!("{},{solution}", &good[1..]),
        format!("first one,{}", &good[..40]),
        format!("{good} {good}"),
        format!("{good},{solution}o{good}"),
        format!("1,{good}2,{good}"),
    ] {
        let read = |text: String| read_puzzle_lines(reader(&text));
        assert_refused(read(format!("{bad}\n{good}\n")), 0, "line 1: expected 81");
        assert_refused(
            read(format!("{good}\r\n{bad}\r\n")),
            1,
            "line 2: expected 81",
        );
    }
}

#[test]
fn refusals_come_after_the_puzzles_before_them() {
    let five = (plain() + "\n").repeat(5);
    let read = |text: &str| read_puzzle_lines(reader(text));
    assert_refused(
        read(&format!("{five}hello\n{five}")),
        5,
        "line 6: expected 81",
    );
    assert_refused(read(&format!("4\n{five}")), 4, "line 1: the count is 4");
    assert_refused(read(&format!("6\n{five}end")), 5, "line 1: the count is 6");
    assert_refused(read("\n"), 0, "the input is empty");
    assert!(read(PLAIN).1.unwrap().ends_with("grids of nine lines"));
    assert_eq!(read("end"), (vec![], None));
}

#[test]
fn a_batch_holds_what_has_arrived_with_its_lines() {
    let text = format!("{0}\n\n# note\n{0}\r\n{0},1\n12", plain());
    let (mut puzzles, mut batch) = (PuzzleLines::new(unfinished(&text)), Batch::default());
    assert_eq!(puzzles.read_batch(&mut batch, 100), Ok(true));
    assert_eq!(batch.grids(), [grid_of(PLAIN); 3]);
    assert_eq!(batch.lines(), [1, 4, 5]);
    assert_eq!(read_puzzle_lines(unfinished("end\n")), (vec![], None));
}

#[test]
fn the_input_has_no_length_limit() {
    let stream = Endless::new(&(plain() + "\n"));
    let (mut puzzles, mut batch) = (PuzzleLines::new(Reader::new(stream)), Batch::default());
    while batch.lines().last() < Some(&((257 << 20) / 82)) {
        assert_eq!(puzzles.read_batch(&mut batch, 1000), Ok(true));
    }
}
