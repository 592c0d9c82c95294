//! The flags, refusals and tools of `sudoku-lines`, through the binaries.

#[path = "../../exact-cover/tests/support/mod.rs"]
mod support;

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command};
use support::Run;

const SOLUTION: &str = env!("CARGO_BIN_EXE_sudoku-lines");
const GENERATOR: &str = env!("CARGO_BIN_EXE_sudoku-lines-generator");
const VALIDATOR: &str = env!("CARGO_BIN_EXE_sudoku-lines-validator");

const FULL: &str =
    "123456789456789123789123456231564897564897231897231564312645978645978312978312645";

fn start(program: &str, arguments: &str) -> Child {
    support::start(Command::new(program).args(arguments.split_whitespace()))
}

fn run(program: &str, arguments: &str, input: &str) -> Run {
    support::finish(start(program, arguments), input)
}

fn generate(size: usize, family: &str) -> String {
    let made = run(GENERATOR, &format!("1 {size} {family}"), "");
    assert_eq!(made.stdout.lines().count(), size + 1);
    made.stdout.replace("end\n", "")
}

/// One solution; eight, since the 1s and 2s can swap in each of three stacks; and a clash.
fn three_kinds() -> String {
    let (one, eight) = (FULL.replace('1', "."), FULL.replace(['1', '2'], "."));
    format!("{one}\n{eight}\n55{}\n", ".".repeat(79))
}

#[test]
fn each_question_gets_its_answer() {
    for extra in ["", "--portable", "--threads 3"] {
        let ask = |flags| run(SOLUTION, &format!("{flags} {extra}"), &three_kinds());
        let unique = format!("{FULL}\nMultiple solutions\nNo solution\n");
        assert_eq!(ask("--unique").stdout, unique);
        assert_eq!(ask("--count").stdout, "1\n8\n0\n");
        assert_eq!(ask("--count --limit 5").stdout, "1\n5\n0\n");
        assert_eq!(ask("--limit=1 --count").stdout, "1\n1\n0\n");

        let solved = ask("");
        let lines: Vec<&str> = solved.stdout.lines().collect();
        assert_eq!((lines[0], lines[2]), (FULL, "No solution"));
        assert_eq!(run(SOLUTION, "--count", lines[1]).stdout, "1\n");
        assert_eq!(lines[1].replace('2', "1"), FULL.replace('2', "1"));
        let clash = "line 3: the givens at row 1, column 1 and row 1, column 2 clash\n";
        assert_eq!((solved.status, &solved.stderr[..]), (0, clash));
    }
}

#[test]
fn threads_and_the_portable_path_change_nothing() {
    let input = generate(900, "mixed") + &generate(600, "sparse");
    for question in ["", "--unique", "--count --limit 9", "--minimize"] {
        let expected = run(SOLUTION, question, &input);
        assert_eq!(expected.stdout.lines().count(), 1500);
        for extra in ["--threads 2", "--threads 1000", "--portable"] {
            let found = run(SOLUTION, &format!("{question} {extra}"), &input);
            assert!(found.stdout == expected.stdout, "{question} {extra}");
            assert_eq!((found.status, &found.stderr), (0, &expected.stderr));
        }
    }
}

#[test]
fn a_seed_names_its_puzzles() {
    let made = run(SOLUTION, "--generate 1100 --seed 5", "").stdout;
    assert_eq!(made.lines().collect::<HashSet<_>>().len(), 1100);
    assert!(run(SOLUTION, "--minimize", &made).stdout == made);
    assert!(run(SOLUTION, "--generate 1100 --seed 5 --threads 3", "").stdout == made);
    let first = |flags| run(SOLUTION, &format!("--generate 20 {flags}"), "").stdout;
    assert_eq!(first("--seed 5 --portable"), made[..20 * 82]);
    assert_ne!(first("--seed 6"), first("--seed 5"));
    assert_ne!(first(""), first(""));
}

#[test]
fn only_a_puzzle_with_one_solution_is_minimized() {
    let input = three_kinds() + FULL;
    let minimized = run(SOLUTION, "--minimize", &input).stdout;
    let lines: Vec<&str> = minimized.lines().collect();
    assert_eq!(lines[1..3], ["Multiple solutions", "No solution"]);
    assert!(!lines[0].contains('1'));
    for line in [lines[0], lines[3]] {
        assert!(line.matches('.').count() > 45);
        assert_eq!(run(SOLUTION, "--unique", line).stdout.trim(), FULL);
    }
    assert_ne!(
        run(SOLUTION, "--minimize --seed 1", &input).stdout,
        minimized
    );
}

#[test]
fn answers_before_a_bad_line_are_printed() {
    let input = format!("{FULL}\n").repeat(1000) + &FULL[1..] + "\n" + FULL;
    for flags in ["", "--threads 2"] {
        let refused = run(SOLUTION, flags, &input);
        assert_eq!((refused.status, refused.stdout.lines().count()), (2, 1000));
        assert!(
            refused.stderr.starts_with("line 1001: "),
            "{}",
            refused.stderr
        );
    }
}

#[test]
fn an_answer_does_not_wait_for_the_next_line() {
    for flags in ["", "--threads 2"] {
        let mut child = start(SOLUTION, flags);
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for _ in 0..2 {
            writeln!(child.stdin.as_ref().unwrap(), "{}", FULL.replace('1', ".")).unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), FULL);
        }
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    for flags in ["", "--threads 2"] {
        let mut child = start(SOLUTION, flags);
        drop(child.stdout.take());
        writeln!(child.stdin.as_ref().unwrap(), "{FULL}").unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty());
    }
}

#[test]
fn an_endless_count_warns_after_the_answers_before_it() {
    let mut child = start(SOLUTION, "--count");
    let input = format!("{FULL}\n{}\n", ".".repeat(81));
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(input.as_bytes()).unwrap();
    let warning = BufReader::new(child.stderr.take().unwrap()).lines().next();
    child.kill().unwrap();
    assert_eq!(child.wait_with_output().unwrap().stdout, b"1\n");
    let warning = warning.unwrap().unwrap();
    assert!(warning.starts_with("line 2: ") && warning.contains("--limit"));
}

#[test]
fn bad_flags_are_named() {
    for (flags, cause) in [
        ("--fast", "unknown option \"--fast\""),
        ("--count=3", "unknown option \"--count=3\""),
        ("puzzles.txt", "standard input"),
        ("--unique --count", "cannot be combined"),
        (
            "--generate 3 --minimize",
            "--minimize and --generate cannot",
        ),
        ("--generate", "--generate needs a number"),
        ("--seed 3", "--seed needs --generate or --minimize"),
        ("--limit 5", "--limit needs --count"),
        ("--count --limit", "--limit needs a number"),
        ("--count --limit -1", "not \"-1\""),
        ("--count --limit 99999999999999999999", "from 1 to"),
        ("--threads 0", "--threads needs a number from 1"),
        ("--threads=two", "not \"two\""),
    ] {
        let refused = run(SOLUTION, flags, FULL);
        assert_eq!((refused.status, &refused.stdout[..]), (2, ""), "{flags}");
        assert_eq!(refused.stderr.lines().count(), 1);
        assert!(
            refused.stderr.contains(cause),
            "{flags}: {}",
            refused.stderr
        );
    }
}

#[test]
fn help_names_every_flag() {
    let help = run(SOLUTION, "--help", "");
    assert_eq!(help.status, 0);
    for flag in
        "--unique --count --limit --minimize --generate --seed --threads --portable".split(' ')
    {
        assert!(help.stdout.contains(flag), "{flag}");
    }
}

#[test]
fn families_keep_their_promises() {
    let verdicts = |family| run(SOLUTION, "--count --limit 2", &generate(20, family)).stdout;
    assert_eq!(verdicts("easy"), "1\n".repeat(20));
    assert_eq!(verdicts("minimal"), "1\n".repeat(20));
    assert_eq!(verdicts("multiple"), "2\n".repeat(20));
    assert_eq!(verdicts("flawed"), "0\n".repeat(20));
    assert_eq!(run(SOLUTION, "--count", &generate(1, "hard")).stdout, "1\n");
}

#[test]
fn the_validator_wants_comparable_answers() {
    assert_eq!(run(VALIDATOR, "", &generate(100, "mixed")).status, 0);
    assert_eq!(run(VALIDATOR, "", &three_kinds()).status, 1);
    assert_eq!(run(VALIDATOR, "", &FULL[1..]).status, 1);
}
