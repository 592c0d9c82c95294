//! The `queens` binaries, run as a user runs them.

use std::io::Write;
use std::process::{Command, Output, Stdio};

const SOLUTIONS: [&str; 2] = [
    env!("CARGO_BIN_EXE_queens"),
    env!("CARGO_BIN_EXE_queens-dlx"),
];

fn run(program: &str, input: &str) -> Output {
    let mut child = Command::new(program)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    child.wait_with_output().unwrap()
}

#[test]
fn small_boards_print_the_placements_that_there_are() {
    let cases = [
        ("1", "1\n1\n"),
        ("3\n", "0\n"),
        ("\u{feff}4\r\n", "2 4 1 3\n3 1 4 2\n2\n"),
    ];
    for program in SOLUTIONS {
        for (input, expected) in cases {
            let output = run(program, input);
            assert!(output.status.success());
            assert_eq!(String::from_utf8_lossy(&output.stdout), expected);
        }
    }
}

#[test]
fn anything_but_one_board_size_is_refused() {
    let cases = [
        ("", "empty"),
        ("0", "18"),
        ("19", "18"),
        ("eight", "eight"),
        ("8\n9", "line 2"),
    ];
    for program in SOLUTIONS {
        for (input, cause) in cases {
            let output = run(program, input);
            let message = String::from_utf8_lossy(&output.stderr);
            assert_eq!(output.status.code(), Some(2), "{input:?}");
            assert!(message.contains(cause), "{input:?}: {message}");
            assert!(output.stdout.is_empty());
        }
    }
}
