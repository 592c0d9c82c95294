//! The checker and refusals.

#[path = "../../exact-cover/tests/support/mod.rs"]
mod support;

use support::{check, run, ACCEPTED, CHECKER_FAILED, WRONG};

const CHECKER: &str = env!("CARGO_BIN_EXE_exact-cover-matrix-checker");

/// Covered by rows 1 and 2, or by rows 3 and 4.
const SOLVABLE: &str = "4 3\n1 1 0\n0,0,1\n100\n0 1 1\n";
const UNSOLVABLE: &str = "1 2\n1 0\n";
const NONE: &str = "No Solution!\n";

#[test]
fn any_cover_is_accepted_in_any_layout() {
    for output in ["1 2\n", "4\n3"] {
        for answer in ["1 2\n", ""] {
            check(CHECKER, [SOLVABLE, output, answer]).assert_ends(ACCEPTED, "");
        }
    }
    check(CHECKER, [UNSOLVABLE, NONE, NONE]).assert_ends(ACCEPTED, "");
}

#[test]
fn every_kind_of_wrong_output_is_named() {
    for (output, message) in [
        ("1 2 2", "row 2 is chosen twice"),
        ("1 5", "there is no row 5"),
        ("0 1", "there is no row 0"),
        ("1 4", "overlap in column 2"),
        ("1", "column 3 is not covered"),
        ("", "column 1 is not covered"),
        ("NO", "expected a row"),
        ("No solution", "expected \"No Solution!\""),
        (NONE, "a cover exists"),
    ] {
        check(CHECKER, [SOLVABLE, output, "1 2"]).assert_ends(WRONG, message);
    }
}

#[test]
fn a_faulty_answer_is_not_blamed_on_the_solution() {
    for texts in [
        [SOLVABLE, "1 2", NONE],
        [SOLVABLE, NONE, "1"],
        [UNSOLVABLE, NONE, ""],
    ] {
        check(CHECKER, texts).assert_ends(CHECKER_FAILED, "in the answer");
    }
}

#[test]
fn a_surplus_row_is_refused_before_any_answer() {
    let run = run(env!("CARGO_BIN_EXE_exact-cover-matrix"), &[], "1 1\n1\n1\n");
    run.assert_ends(2, "line 3");
    assert_eq!(run.stdout, "");
}
