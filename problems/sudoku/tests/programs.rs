//! The checker, the validator and the refusals, run as a judge or a user would run them. The
//! tests of `sudoku16` and `sudoku-any` have the other verdicts of the checker that they share.

#[path = "../../exact-cover/tests/support/mod.rs"]
mod support;

use itertools::Itertools;
use support::{check, run, REFUSED};

const MAIN: &str = env!("CARGO_BIN_EXE_sudoku");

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

#[track_caller]
fn assert_checks(input: &str, output: &str, answer: &str, status: i32, message: &str) {
    let checker = env!("CARGO_BIN_EXE_sudoku-checker");
    check(checker, [input, output, answer]).assert_ends(status, message);
}

#[test]
fn the_checker_reads_the_input_in_any_layout() {
    let typed = format!(
        "\u{feff}Grid 7\r\n1..|...|...\r\n{}",
        "...|...|...\r\n".repeat(8)
    );
    assert_checks(&typed, &text(&full(0)), "", 0, "");
    assert_checks(
        &typed,
        &text(&full(1)),
        "",
        1,
        "column 1: \"2\" replaces a given",
    );
}

#[test]
fn the_checker_rejects_what_is_no_completion() {
    let (empty, good) = (starting_with(&[]), text(&full(0)));
    let latin_square = (0..81).map(|cell| (cell / 9 + cell) % 9 + 1).collect_vec();
    assert_checks(&empty, &text(&latin_square), &good, 1, "twice in the box");
    assert_checks(&empty, &empty, &good, 1, "is none of 1 2 3");
    assert_checks(&empty, &good[..160], &good, 1, "row 9, found the end");
    assert_checks(&empty.repeat(2), &good, "", 1, "grid 2");
}

#[test]
fn a_clash_is_an_answer_and_a_short_row_is_refused_after_it() {
    let short = text(&full(0)).replacen("4 5 6 7 8 9 1", "4 5 6 7 8 9", 1);
    let input = starting_with(&[4, 0, 4]) + "\n" + &short;
    let run = run(MAIN, &[], &input);
    run.assert_ends(REFUSED, "row 1, column 1 and row 1, column 3");
    run.assert_ends(REFUSED, "line 12");
    assert_eq!(run.stdout, "No solution\n");
}

#[test]
fn the_validator_takes_what_the_generator_makes_and_no_cut_grid() {
    let validator = env!("CARGO_BIN_EXE_sudoku-validator");
    let is_valid = |input: &str| run(validator, &[], input).status == 0;
    for size in ["1", "50", "100"] {
        let input = run(env!("CARGO_BIN_EXE_sudoku-generator"), &["1", size], "").stdout;
        assert!(is_valid(&input));
        assert!(!is_valid(&input[2..]) && !is_valid(&input[18..]));
    }
    assert!(!is_valid("") && !is_valid(&starting_with(&[])));
}

#[test]
fn a_flag_is_refused_rather_than_ignored() {
    let refused = run(MAIN, &["--unique"], &starting_with(&[]));
    assert_eq!((refused.status, &refused.stdout[..]), (REFUSED, ""));
    assert_eq!(refused.stderr, "unknown flag \"--unique\"; see --help\n");
    let help = run(MAIN, &["--help"], "");
    assert!(help.status == 0 && help.stdout.ends_with("Usage: sudoku < FILE\n"));
}
