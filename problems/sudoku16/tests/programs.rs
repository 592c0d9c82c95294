//! The solutions and tools of `sudoku16`, run as programs.

use shared::input::Reader;
use shared::sudoku::read::Grids16;
use shared::sudoku::sixteen::Solver;
use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};

const MAIN: &str = env!("CARGO_BIN_EXE_sudoku16");
const SOLUTIONS: [&str; 3] = [
    MAIN,
    env!("CARGO_BIN_EXE_sudoku16-dlx"),
    env!("CARGO_BIN_EXE_sudoku16-dlx-givens-row"),
];
const NONE: &str = "No solution\n";

/// The exit status, standard output and standard error.
fn run(program: &str, arguments: &[&str], input: &str) -> (i32, String, String) {
    let mut command = Command::new(program);
    command.args(arguments).stdin(Stdio::piped());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(input.as_bytes()).unwrap();
    drop(stdin);
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let status = output.status.code().unwrap();
    (status, text(output.stdout), text(output.stderr))
}

fn generate(seed: usize, size: usize, family: &str) -> String {
    let arguments = [&seed.to_string(), &size.to_string(), family];
    run(env!("CARGO_BIN_EXE_sudoku16-generator"), &arguments, "").1
}

fn solve(input: &str) -> String {
    run(MAIN, &[], input).1
}

/// The checker's exit status and message.
fn check(input: impl AsRef<[u8]>, output: &str, answer: &str) -> (i32, String) {
    static NEXT: AtomicUsize = AtomicUsize::new(0);
    let number = NEXT.fetch_add(1, Ordering::Relaxed);
    let name = format!("sudoku16-{}-{number}", std::process::id());
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::create_dir_all(&folder).unwrap();
    let paths = ["input", "output", "answer"].map(|name| folder.join(name));
    let contents = [input.as_ref(), output.as_bytes(), answer.as_bytes()];
    for (path, content) in paths.iter().zip(contents) {
        fs::write(path, content).unwrap();
    }
    let paths = [0, 1, 2].map(|index| paths[index].to_str().unwrap());
    let (status, _, message) = run(env!("CARGO_BIN_EXE_sudoku16-checker"), &paths, "");
    fs::remove_dir_all(folder).unwrap();
    (status, message)
}

#[track_caller]
fn assert_verdict((status, message): (i32, String), expected: i32, cause: &str) {
    assert!(message.contains(cause), "{message}");
    assert_eq!(status, expected, "{message}");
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
    let validate = |input: &str| run(env!("CARGO_BIN_EXE_sudoku16-validator"), &[], input).0;
    for size in (1..=100).step_by(11) {
        let input = generate(size, size, "stress");
        assert_eq!(validate(&input), 0);
        let outputs = SOLUTIONS.map(|solution| run(solution, &[], &input).1);
        for output in &outputs {
            assert_verdict(check(&input, output, &outputs[1]), 0, "");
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
        let (status, output, error) = run(solution, &[], &input);
        assert_eq!((status, &output[..]), (0, NONE));
        assert!(error.contains("row 1, column 1 and row 1, column 2"));
        let (status, output, _) = run(solution, &[], &broken);
        assert_eq!((status, &output[..]), (2, NONE));
        assert_eq!(run(solution, &[], "").0, 2);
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
        assert_verdict(check(&input, &expected, ""), 0, "");
        assert_verdict(check(&input, &answer, ""), 1, "is none of");
    }
    let marked = format!("\u{feff}{input}");
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_verdict(check(utf16, &answer, &answer), 0, "");
}

#[test]
fn the_checker_takes_any_completion_and_nothing_else() {
    let input = format!("A{}", "-".repeat(255));
    let answer = solve(&input);
    let swapped = |a: &str, b: &str| answer.replace(a, "?").replace(b, a).replace('?', b);
    assert_verdict(check(&input, &swapped("B", "C"), &answer), 0, "");
    for (output, cause) in [
        (swapped("A", "B"), "row 1, column 1 changes a given"),
        (answer.replace('B', "C"), "repeats row 1"),
        (answer.replace('B', "-"), "is none of"),
        (answer.replacen('B', "", 1), "does not have 16 symbols"),
        (answer.replacen('B', "BB", 1), "does not have 16 symbols"),
        (answer[..17 * 15].to_string(), "row 16, found the end"),
        (answer.repeat(2), "expected the end"),
        ("No idea".to_string(), "expected No solution"),
        (NONE.to_string(), "there is one"),
    ] {
        assert_verdict(check(&input, &output, &answer), 1, cause);
    }
}

#[test]
fn the_checker_blames_the_files_that_it_cannot_trust() {
    let (easy, wrong) = (generate(3, 1, "easy"), generate(3, 1, "wrong-given"));
    assert_verdict(check(&wrong, NONE, NONE), 0, "");
    assert_verdict(check(generate(3, 1, "clash"), NONE, ""), 0, "");
    assert_verdict(check(&wrong, NONE, ""), 3, "an answer file is needed");
    assert_verdict(check(&easy, &solve(&easy), NONE), 3, "in the answer");
    assert_verdict(check(&easy[17..], NONE, NONE), 3, "in the input");
}
