//! The checker, the validator and refusals.

mod support;

use support::{check, run, ACCEPTED, CHECKER_FAILED, WRONG};

const CHECKER: &str = env!("CARGO_BIN_EXE_exact-cover-checker");
const VALIDATOR: &str = env!("CARGO_BIN_EXE_exact-cover-validator");
const SOLUTIONS: [&str; 4] = [
    env!("CARGO_BIN_EXE_exact-cover"),
    env!("CARGO_BIN_EXE_exact-cover-arrays"),
    env!("CARGO_BIN_EXE_exact-cover-dlx"),
    env!("CARGO_BIN_EXE_exact-cover-dlx-first-column"),
];

/// Covered by rows 1 and 2, or by rows 3 and 4. Row 5 is empty.
const SOLVABLE: &str = "5 3\n3 2 1 2\n1 3\n1 1\n2 2 3\n0\n";
const UNSOLVABLE: &str = "1 2\n1 1\n";

#[test]
fn any_cover_is_accepted_in_any_layout() {
    for output in ["2 1 2\n", "2 4 3", "2\r\n3\r\n4\r\n", "3 1 2 5"] {
        for answer in ["2 1 2\n", ""] {
            check(CHECKER, [SOLVABLE, output, answer]).assert_ends(ACCEPTED, "");
        }
    }
    let input = format!("\u{feff}{UNSOLVABLE}{SOLVABLE}");
    check(CHECKER, [&*input, "NO\n2 3 4\n", "NO\n2 1 2\n"]).assert_ends(ACCEPTED, "");
}

#[test]
fn every_kind_of_wrong_output_is_named() {
    for (output, message) in [
        ("3 1 2 2", "row 2 is chosen twice"),
        ("4 1 2 5 5", "row 5 is chosen twice"),
        ("2 1 6", "there is no row 6"),
        ("2 0 1", "there is no row 0"),
        ("2 1 -2", "found \"-2\""),
        ("3 1 2", "one of the 3 rows of case 1, found the end"),
        ("2 1 2 5", "expected the end of the output"),
        ("99999999999999 1 2", "found the end"),
        ("2 1 4", "rows 1 and 4 overlap in column 2"),
        ("1 1", "column 3 is not covered"),
        ("NO", "a cover exists"),
        ("", "expected a count or NO"),
    ] {
        check(CHECKER, [SOLVABLE, output, "2 1 2"]).assert_ends(WRONG, message);
    }
    let twice = SOLVABLE.repeat(2);
    check(CHECKER, [&*twice, "2 1 2 1 3", "2 1 2 2 1 2"]).assert_ends(WRONG, "case 2: column 2");
}

#[test]
fn a_faulty_input_or_answer_is_not_blamed_on_the_solution() {
    for (texts, message) in [
        ([SOLVABLE, "2 1 2", "NO"], "in the answer"),
        ([SOLVABLE, "NO", "1 1"], "in the answer"),
        ([UNSOLVABLE, "NO", ""], "nothing confirms"),
        (["1 1\n1 2\n", "NO", "NO"], "in the input"),
    ] {
        check(CHECKER, texts).assert_ends(CHECKER_FAILED, message);
    }
}

#[test]
fn cases_before_a_refusal_are_answered() {
    for solution in SOLUTIONS {
        let run = run(solution, &[], &format!("{UNSOLVABLE}1 2\n1 3\n"));
        run.assert_ends(2, "line 4");
        assert_eq!(run.stdout, "NO\n");
    }
}

#[test]
fn arrays_refuses_a_matrix_that_it_cannot_hold() {
    run(SOLUTIONS[1], &[], "1 1000000\n1 1\n").assert_ends(2, "at most 10000");
}

#[test]
fn the_validator_keeps_to_the_judges_limits() {
    let generator = env!("CARGO_BIN_EXE_exact-cover-generator");
    for size in ["1", "10", "100"] {
        run(VALIDATOR, &[], &run(generator, &["7", size], "").stdout).assert_ends(0, "");
    }
    for input in ["", "2 1\n1 1\n", "1 1001\n1 1\n", "0 1\n"] {
        run(VALIDATOR, &[], input).assert_ends(1, "");
    }
}

#[test]
fn columns_that_are_only_declared_stay_out_of_the_model() {
    assert_eq!(
        exact_cover::model(vec![vec![5]], 1_000_000).option_count(),
        0
    );
    let run = run(SOLUTIONS[0], &[], &"1 1000000\n0\n".repeat(1000));
    assert_eq!(run.stdout, "NO\n".repeat(1000));
}
