//! The checker, the validator and the refusals, run as a judge or a user would run them.

use itertools::Itertools;
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Output};

/// A full grid, with every digit shifted by `shift`.
fn full(shift: usize) -> Vec<usize> {
    let digit = |cell: usize| (cell / 9 * 3 + cell / 27 + cell % 9 + shift) % 9 + 1;
    (0..81).map(digit).collect()
}

fn text(cells: &[usize]) -> String {
    cells
        .chunks(9)
        .map(|row| row.iter().join(" ") + "\n")
        .join("")
}

/// A grid with the given first row and nothing else.
fn starting_with(row: &[usize]) -> String {
    text(&row.iter().copied().pad_using(81, |_| 0).collect_vec())
}

/// Saves `content` under a name that no other test uses.
fn file(name: &str, content: &str) -> PathBuf {
    let name = format!("sudoku-{:?}-{name}", std::thread::current().id());
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::write(&path, content).unwrap();
    path
}

fn run(program: &str, input: &str) -> Output {
    let input = File::open(file("stdin", input)).unwrap();
    Command::new(program).stdin(input).output().unwrap()
}

#[track_caller]
fn assert_checks(input: &str, output: &str, answer: &str, status: i32, message: &str) {
    let files = [file("in", input), file("out", output), file("ans", answer)];
    let result = Command::new(env!("CARGO_BIN_EXE_sudoku-checker"))
        .args(files)
        .output()
        .unwrap();
    let said = String::from_utf8(result.stderr).unwrap();
    assert_eq!(result.status.code(), Some(status), "{said}");
    assert!(said.contains(message), "{said}");
}

#[test]
fn the_checker_accepts_any_completion_with_or_without_an_answer() {
    let empty = starting_with(&[]);
    assert_checks(&empty, &text(&full(1)), &text(&full(0)), 0, "");
    assert_checks(&empty, &text(&full(1)), "", 0, "");
}

#[test]
fn the_checker_reads_the_input_in_any_layout() {
    let typed = format!(
        "\u{feff}Grid 7\r\n1..|...|...\r\n{}",
        "...|...|...\r\n".repeat(8)
    );
    assert_checks(&typed, &text(&full(0)), "", 0, "");
    assert_checks(&typed, &text(&full(1)), "", 1, "the given 1 became 2");
}

#[test]
fn the_checker_rejects_what_is_no_completion() {
    let (empty, good) = (starting_with(&[]), text(&full(0)));
    let mut swapped = full(0);
    swapped.swap(0, 1);
    let latin_square = (0..81).map(|cell| (cell / 9 + cell) % 9 + 1).collect_vec();
    assert_checks(&empty, &text(&swapped), &good, 1, "the same digit");
    assert_checks(&empty, &text(&latin_square), &good, 1, "the same digit");
    assert_checks(&empty, &empty, &good, 1, "no digit from 1 to 9");
    assert_checks(&empty, &good[..160], &good, 1, "row 9, column 9");
    assert_checks(
        &empty,
        &(good.clone() + "1"),
        &good,
        1,
        "the end of the output",
    );
    assert_checks(&empty.repeat(2), &good, "", 1, "grid 2");
    assert_checks(&empty, "No answer", &good, 1, "No solution");
}

#[test]
fn the_checker_believes_no_solution_only_with_evidence() {
    let (empty, good, none) = (starting_with(&[]), text(&full(0)), "No solution\n");
    assert_checks(&empty, none, &good, 1, "grid 1 has a solution");
    assert_checks(&empty, none, "", 3, "nothing confirms");
    assert_checks(&starting_with(&[4, 4]), none, "", 0, "");
    let cornered = starting_with(&[0, 2, 3, 4, 5, 6, 7, 8, 9, 1]);
    assert_checks(&cornered, none, none, 0, "");
}

#[test]
fn the_checker_blames_a_broken_input_or_answer() {
    let good = text(&full(0));
    assert_checks("1 2 3\n", &good, &good, 3, "in the input");
    assert_checks(
        &starting_with(&[]),
        &good,
        "No solution",
        3,
        "in the answer",
    );
}

#[test]
fn a_clash_is_an_answer_and_a_short_row_is_refused_after_it() {
    let input =
        starting_with(&[4, 0, 4]) + &text(&full(0)).replacen("4 5 6 7 8 9 1", "4 5 6 7 8 9", 1);
    let result = run(env!("CARGO_BIN_EXE_sudoku"), &input);
    let said = String::from_utf8(result.stderr).unwrap();
    assert_eq!(result.stdout, b"No solution\n");
    assert_eq!(result.status.code(), Some(2));
    assert!(
        said.contains("row 1, column 1 and row 1, column 3"),
        "{said}"
    );
    assert!(said.contains("line 11"), "{said}");
}

#[test]
fn the_validator_takes_what_the_generator_makes_and_no_cut_grid() {
    let is_valid = |input: &str| {
        run(env!("CARGO_BIN_EXE_sudoku-validator"), input)
            .status
            .success()
    };
    for size in ["1", "50", "100"] {
        let made = Command::new(env!("CARGO_BIN_EXE_sudoku-generator"))
            .args(["1", size])
            .output();
        let input = String::from_utf8(made.unwrap().stdout).unwrap();
        assert!(is_valid(&input));
        assert!(!is_valid(&input[2..]) && !is_valid(&input[18..]));
    }
    assert!(!is_valid("") && !is_valid(&starting_with(&[])));
}

#[test]
fn a_flag_is_refused_rather_than_ignored() {
    let run = |flag| {
        let input = File::open(file("stdin", &starting_with(&[]))).unwrap();
        let mut sudoku = Command::new(env!("CARGO_BIN_EXE_sudoku"));
        sudoku.arg(flag).stdin(input).output().unwrap()
    };
    let refused = run("--unique");
    assert_eq!((refused.status.code(), refused.stdout), (Some(2), vec![]));
    assert_eq!(refused.stderr, b"unknown flag \"--unique\"; see --help\n");
    let help = run("--help");
    assert!(help.status.success() && help.stdout.ends_with(b"Usage: sudoku < FILE\n"));
}
