//! The `queens` binaries, run as a user runs them.

#[path = "../../exact-cover/tests/support/mod.rs"]
mod support;

use support::{run, REFUSED};

const SOLUTIONS: [&str; 2] = [
    env!("CARGO_BIN_EXE_queens"),
    env!("CARGO_BIN_EXE_queens-dlx"),
];

#[test]
fn small_boards_print_the_placements_that_there_are() {
    let cases = [
        ("1", "1\n1\n"),
        ("3\n", "0\n"),
        ("\u{feff}4\r\n", "2 4 1 3\n3 1 4 2\n2\n"),
    ];
    for program in SOLUTIONS {
        for (input, expected) in cases {
            let run = run(program, &[], input);
            assert_eq!((run.status, &run.stdout[..]), (0, expected));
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
            let run = run(program, &[], input);
            run.assert_ends(REFUSED, cause);
            assert_eq!(run.stdout, "");
        }
    }
}
