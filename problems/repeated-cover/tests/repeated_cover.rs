//! The `repeated-cover` binaries, run as a user or the judge runs them.

#[path = "../../exact-cover/tests/support/mod.rs"]
mod support;

use support::{check, run, ACCEPTED, CHECKER_FAILED, REFUSED};

const MAIN: &str = env!("CARGO_BIN_EXE_repeated-cover");
const DLX_IDA: &str = env!("CARGO_BIN_EXE_repeated-cover-dlx-ida");
const CHECKER: &str = env!("CARGO_BIN_EXE_repeated-cover-checker");
const GENERATOR: &str = env!("CARGO_BIN_EXE_repeated-cover-generator");
const VALIDATOR: &str = env!("CARGO_BIN_EXE_repeated-cover-validator");

/// Any two rows of the first case are a minimum, and the second case has no cover.
const TWO_CASES: &str = "3 3\n2 1 2\n2 2 3\n2 3 1\n1 2\n1 1\n";

#[test]
fn the_checker_accepts_any_minimum_and_blames_a_wrong_output() {
    for (output, status, cause) in [
        ("2 1 2\nNO\n", 0, ""),
        ("2\n3\n2\nNO", 0, ""),
        ("3 1 2 3\nNO\n", 1, "3 rows, but 2 are enough"),
        ("1 1\nNO\n", 1, "column 3 is not covered"),
        ("2 1 1\nNO\n", 1, "chosen twice"),
        ("2 0 1\nNO\n", 1, "no row 0"),
        ("2 1 4\nNO\n", 1, "no row 4"),
        ("3 1 2\nNO\n", 1, "one of the 3 rows"),
        ("NO\nNO\n", 1, "case 1: NO, but"),
        ("2 1 2\n1 1\n", 1, "case 2: column 2"),
        ("2 1 2\n", 1, "found the end"),
        ("2 1 2\nNO\nNO\n", 1, "the end of the output"),
    ] {
        check(CHECKER, [TWO_CASES, output, "2 1 2\nNO\n"]).assert_ends(status, cause);
    }
}

#[test]
fn the_checker_blames_a_wrong_answer_file_or_input() {
    for (input, answer, cause) in [
        (TWO_CASES, "3 1 2 3\nNO\n", "the output needs only 2"),
        (TWO_CASES, "1 1\nNO\n", "not covered"),
        (TWO_CASES, "NO\nNO\n", "NO, but"),
        (TWO_CASES, "", "in the answer"),
        (TWO_CASES, "2 1 2\nNO\nNO\n", "more cases"),
        ("3 3\n1 4\n", "2 1 2\nNO\n", "in the input"),
    ] {
        check(CHECKER, [input, "2 1 2\nNO\n", answer]).assert_ends(CHECKER_FAILED, cause);
    }
}

#[test]
fn both_solutions_agree_on_every_family() {
    let mixed = (1..=100).step_by(3).map(|size| ("mixed", size));
    let others = [
        "dense",
        "sparse",
        "graph",
        "grid",
        "queens",
        "steiner",
        "rectangles",
        "planted",
        "ring",
    ];
    let small = others
        .into_iter()
        .flat_map(|family| [(family, 1), (family, 2), (family, 6)]);
    let generate = |(family, size): (&str, usize)| {
        let size = &size.to_string();
        let made = run(GENERATOR, &[size, size, family], "");
        made.assert_ends(0, "");
        made.stdout
    };
    let input: String = mixed.chain(small).map(generate).collect();
    assert_eq!(run(VALIDATOR, &[], &input).status, 0);
    let [main, textbook] = [MAIN, DLX_IDA].map(|program| run(program, &[], &input).stdout);
    assert!(main.contains("NO"));
    check(CHECKER, [&input, &main, &textbook]).assert_ends(ACCEPTED, "");
}

#[test]
fn a_broken_case_is_refused_after_the_answers_before_it() {
    let input = "1 1\n1 1\n0 0\n2 2\n1 3\n1 1\n";
    for program in [MAIN, DLX_IDA] {
        let run = run(program, &[], input);
        run.assert_ends(REFUSED, "line 5");
        assert_eq!(run.stdout, "1 1\n0\n");
    }
    assert_eq!(run(VALIDATOR, &[], input).status, 1);
    assert_eq!(run(VALIDATOR, &[], "").status, 1);
}
