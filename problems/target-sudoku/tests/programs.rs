//! The refusals and the validator, run as a judge or a user would run them.

#[path = "../../exact-cover/tests/support/mod.rs"]
mod support;

use support::{run, REFUSED};

#[test]
fn answers_come_before_a_refusal() {
    let blank_row = "0 0 0 0 0 0 0 0 0\n";
    let clash = format!("7 0 0 0 0 0 0 0 7\n{}", blank_row.repeat(8));
    let input = blank_row.repeat(9) + &clash + "\n" + &blank_row.repeat(4);
    let run = run(env!("CARGO_BIN_EXE_target-sudoku"), &[], &input);
    run.assert_ends(REFUSED, "row 1, column 1 and row 1, column 9");
    assert_eq!(run.stdout, "2906\n-1\n");
    assert_eq!(run.stderr.lines().count(), 2, "{run:?}");
}

#[test]
fn the_validator_takes_the_stress_family_and_no_sparse_or_cut_grid() {
    let generator = env!("CARGO_BIN_EXE_target-sudoku-generator");
    let validator = env!("CARGO_BIN_EXE_target-sudoku-validator");
    let generate = |arguments: [&str; 3]| run(generator, &arguments, "").stdout;
    let is_valid = |input: &str| run(validator, &[], input).status == 0;
    for size in ["1", "50", "100"] {
        let input = generate(["1", size, "stress"]);
        assert!(is_valid(&input));
        assert!(!is_valid(&input[2..]) && !is_valid(&input[18..]));
    }
    assert!(!is_valid(&generate(["1", "20", "clues"])));
}
