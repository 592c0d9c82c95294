//! The refusals and the validator, run as a judge or a user would run them.

use std::io::Write;
use std::process::{Command, Output, Stdio};

fn run(program: &str, input: &str) -> Output {
    let mut command = Command::new(program);
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    child.wait_with_output().unwrap()
}

#[test]
fn answers_come_before_a_refusal() {
    let blank_row = "0 0 0 0 0 0 0 0 0\n";
    let clash = format!("7 0 0 0 0 0 0 0 7\n{}", blank_row.repeat(8));
    let input = blank_row.repeat(9) + &clash + &blank_row.repeat(4);
    let result = run(env!("CARGO_BIN_EXE_target-sudoku"), &input);
    let said = String::from_utf8(result.stderr).unwrap();
    assert_eq!(result.stdout, b"2906\n-1\n");
    assert_eq!(result.status.code(), Some(2));
    assert!(
        said.contains("row 1, column 1 and row 1, column 9"),
        "{said}"
    );
    assert_eq!(said.lines().count(), 2, "{said}");
}

#[test]
fn the_validator_takes_the_stress_family_and_no_sparse_or_cut_grid() {
    let generate = |arguments: [&str; 3]| {
        let made = Command::new(env!("CARGO_BIN_EXE_target-sudoku-generator"))
            .args(arguments)
            .output();
        String::from_utf8(made.unwrap().stdout).unwrap()
    };
    let is_valid = |input: &str| {
        run(env!("CARGO_BIN_EXE_target-sudoku-validator"), input)
            .status
            .success()
    };
    for size in ["1", "50", "100"] {
        let input = generate(["1", size, "stress"]);
        assert!(is_valid(&input));
        assert!(!is_valid(&input[2..]) && !is_valid(&input[18..]));
    }
    assert!(!is_valid(&generate(["1", "20", "clues"])));
}
