//! The solutions and tools of `sudoku16`, run as programs.

#[path = "../../exact-cover/tests/support/mod.rs"]
mod support;

use shared::input::Reader;
use shared::sudoku::read::Grids16;
use shared::sudoku::sixteen::Solver;
use support::{run, Run, REFUSED};

const MAIN: &str = env!("CARGO_BIN_EXE_sudoku16");
const SOLUTIONS: [&str; 3] = [
    MAIN,
    env!("CARGO_BIN_EXE_sudoku16-dlx"),
    env!("CARGO_BIN_EXE_sudoku16-dlx-givens-row"),
];
const NONE: &str = "No solution\n";

fn generate(seed: usize, size: usize, family: &str) -> String {
    let arguments = [&seed.to_string(), &size.to_string(), family];
    run(env!("CARGO_BIN_EXE_sudoku16-generator"), &arguments, "").stdout
}

fn solve(input: &str) -> String {
    run(MAIN, &[], input).stdout
}

fn check(input: impl AsRef<[u8]>, output: &str, answer: &str) -> Run {
    let texts = [input.as_ref(), output.as_bytes(), answer.as_bytes()];
    support::check(env!("CARGO_BIN_EXE_sudoku16-checker"), texts)
}

/// A grid in letters, rewritten with `symbol` for each digit from 1, or 0 for a blank.
fn rewrite(letters: &str, symbol: impl Fn(u8) -> String) -> String {
    let cell = |letter: u8| match letter {
        b'\n' => "\n".to_string(),
        _ => symbol(letter.saturating_sub(b'A' - 1)),
    };
    letters.bytes().map(cell).collect()
}

#[test]
fn stress_inputs_are_valid_and_all_solutions_agree_on_them() {
    let validate = |input: &str| run(env!("CARGO_BIN_EXE_sudoku16-validator"), &[], input).status;
    for size in (1..=100).step_by(11) {
        let input = generate(size, size, "stress");
        assert_eq!(validate(&input), 0);
        let outputs = SOLUTIONS.map(|solution| run(solution, &[], &input).stdout);
        for output in &outputs {
            check(&input, output, &outputs[1]).assert_ends(0, "");
        }
        assert_eq!(validate(&input[17..]), 1);
    }
    assert_eq!(validate(&"-".repeat(256)), 1);
}

/// Guessing alone would take millions of nodes on many of these.
#[test]
fn pigeonholes_are_refuted_without_a_long_search() {
    let input = generate(1, 300, "pigeonhole");
    let mut grids = Grids16::new(Reader::new(input.as_bytes()));
    let mut count = 0;
    while let Some((puzzle, _)) = grids.next_puzzle().unwrap() {
        let mut solver = Solver::new();
        assert_eq!(puzzle.grid.clash(), None);
        assert_eq!(solver.solve(&puzzle.grid), None);
        assert!(solver.nodes() < 500, "{:?}", puzzle.grid);
        count += 1;
    }
    assert_eq!(count, 300);
}

#[test]
fn a_clash_is_an_answer_and_a_broken_grid_is_refused_after_it() {
    let input = format!("AA{}\n", "-".repeat(254));
    let broken = format!("{input}{}", &generate(1, 1, "easy")[..17 * 5]);
    for solution in SOLUTIONS {
        for (input, status) in [(&input, 0), (&broken, REFUSED)] {
            let run = run(solution, &[], input);
            run.assert_ends(status, "row 1, column 1 and row 1, column 2");
            assert_eq!(run.stdout, NONE);
        }
        run(solution, &[], "").assert_ends(REFUSED, "empty");
    }
}

#[test]
fn answers_are_written_and_checked_in_the_symbols_of_the_input() {
    let input = generate(2, 1, "easy");
    let answer = solve(&input);
    let of = |all: &'static str| move |digit: u8| all[digit.into()..][..1].to_string();
    let notations: [&dyn Fn(u8) -> String; 4] = [
        &of(".abcdefghijklmnop"),
        &of(".123456789ABCDEFG"),
        &of(".0123456789ABCDEF"),
        &|digit| format!("{digit} "),
    ];
    for symbol in notations {
        let input = rewrite(&input, symbol);
        let expected = rewrite(&answer, symbol).replace(" \n", "\n");
        assert_eq!(solve(&input), expected);
        check(&input, &expected, "").assert_ends(0, "");
        let names = Vec::from_iter((1..=16).map(|digit| symbol(digit).trim().to_string()));
        let foreign = format!("P{}", &expected[expected.find(' ').unwrap_or(1)..]);
        let message = format!(
            "grid 1, row 1, column 1: \"P\" is none of {}\n",
            names.join(" ")
        );
        check(&input, &foreign, "").assert_ends(1, &message);
        assert_eq!(check(&input, &answer, "").status, 1);
    }
    let marked = format!("\u{feff}{input}");
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    check(utf16, &answer, &answer).assert_ends(0, "");
}

#[test]
fn the_checker_takes_any_completion_and_nothing_else() {
    let input = format!("A{}", "-".repeat(255));
    let answer = solve(&input);
    let swapped = |a: &str, b: &str| answer.replace(a, "?").replace(b, a).replace('?', b);
    check(&input, &swapped("B", "C"), &answer).assert_ends(0, "");
    for (output, cause) in [
        (swapped("A", "B"), "column 1: \"B\" replaces a given"),
        (answer.replace('B', "C"), "twice in the row"),
        (answer.replace('B', "-"), "is none of"),
        (answer.replacen('B', "", 1), "does not have 16 symbols"),
        (answer.replacen('B', "BB", 1), "does not have 16 symbols"),
        (answer[..17 * 15].to_string(), "row 16, found the end"),
        (answer.repeat(2), "expected the end"),
        ("No idea".to_string(), "expected No solution"),
        (NONE.to_string(), "there is one"),
    ] {
        check(&input, &output, &answer).assert_ends(1, cause);
    }
}

#[test]
fn the_checker_blames_the_files_that_it_cannot_trust() {
    let (easy, wrong) = (generate(3, 1, "easy"), generate(3, 1, "wrong-given"));
    check(&wrong, NONE, NONE).assert_ends(0, "");
    check(generate(3, 1, "clash"), NONE, "").assert_ends(0, "");
    check(&wrong, NONE, "").assert_ends(3, "an answer file is needed");
    check(&easy, &solve(&easy), NONE).assert_ends(3, "in the answer");
    check(&easy[17..], NONE, NONE).assert_ends(3, "in the input");
}
