//! What only a whole process shows: exit statuses, flushing and pipes. Each test runs this
//! test binary again, as the solution in [`child`].

use proconio::input;
use shared::input::{Checked, Index, Source, Within};
use shared::output::Output;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

/// Parts the test harness's output from the solution's.
const START: &str = "start of the answers\n";

#[test]
#[ignore = "the other tests run it"]
fn child() {
    let Ok(role) = std::env::var("INPUT_TEST_ROLE") else {
        return;
    };
    let mut out = Output::stdout();
    write!(out, "{START}");
    match &role[..] {
        "pick" => {
            let mut source = Source::stdin();
            while source.has_next() {
                input! {
                    from &mut source,
                    n: with Within("n", 1..=9),
                    values: [Checked<i8>; n],
                    index: with Index("a position", n),
                    name: String,
                }
                writeln!(out, "{name} {}", values[index]);
            }
        }
        "echo" => {
            input! { from &mut Source::stdin(), name: String }
            writeln!(out, "{name}");
        }
        "clues" => {
            for puzzle in shared::sudoku::read::puzzles() {
                writeln!(out, "{:?}", puzzle.map(|grid| grid.cells()[80]));
            }
        }
        _ => loop {
            writeln!(out, "flood");
        },
    }
    drop(out);
    std::process::exit(0);
}

fn spawn(role: &str) -> Child {
    Command::new(std::env::current_exe().unwrap())
        .args(["process::child", "--exact", "--ignored", "--nocapture"])
        .env("INPUT_TEST_ROLE", role)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

#[track_caller]
fn assert_runs(role: &str, input: &str, status: i32, answers: &str, errors: &str) {
    let mut child = spawn(role);
    write!(child.stdin.take().unwrap(), "{input}").unwrap();
    let output = child.wait_with_output().unwrap();
    let stdout = String::from_utf8(output.stdout).unwrap();
    assert_eq!(String::from_utf8(output.stderr).unwrap(), errors);
    assert_eq!(stdout.split_once(START).unwrap().1, answers);
    assert_eq!(output.status.code(), Some(status));
}

#[test]
fn a_refusal_is_one_line_and_keeps_the_earlier_answers() {
    for (rest, cause) in [
        ("10", "expected n from 1 to 9, found \"10\""),
        ("1 128", "expected a value of type i8, found \"128\""),
        ("1 5 0", "expected a position from 1 to 1, found \"0\""),
        ("1 5 1", "expected another value, but the input ends"),
    ] {
        let (input, errors) = (format!("2 4 -6\n2 a\n{rest}"), format!("line 3: {cause}\n"));
        assert_runs("pick", &input, 2, "a -6\n", &errors);
    }
    assert_runs("pick", " \n", 2, "", "the input is empty\n");
}

#[test]
fn stray_bytes_go_out_as_they_came_in() {
    let (mut child, name) = (spawn("echo"), b"caf\xe9\xa0\xc3\xa9\n");
    child.stdin.take().unwrap().write_all(name).unwrap();
    assert!(child.wait_with_output().unwrap().stdout.ends_with(name));
}

#[test]
fn clashing_givens_are_named_but_not_refused() {
    let input = format!("{:.>81}\n\n{:.<81}\n", "7", "5.5");
    let errors = "line 3: the givens at row 1, column 1 and row 1, column 3 clash\n";
    assert_runs("clues", &input, 0, "Some(7)\nNone\n", errors);
}

#[test]
fn an_answer_is_sent_before_more_input_is_awaited() {
    let mut child = spawn("pick");
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let (sender, receiver) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(answers.any(|line| line.unwrap() == "a 5")));
    writeln!(child.stdin.as_mut().unwrap(), "1 5 1 a").unwrap();
    let answered = receiver.recv_timeout(std::time::Duration::from_secs(60));
    assert!(child.wait().unwrap().success());
    assert_eq!(answered, Ok(true));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = spawn("flood");
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(answers.any(|line| line.unwrap() == "flood"));
    drop(answers);
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (output.status.code(), &output.stderr[..]),
        (Some(0), &[][..])
    );
}
