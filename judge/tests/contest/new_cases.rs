//! `judge generate` and `judge try --save`: only a valid input and a confirmed answer are saved.

use crate::harness::{bare_workspace, listing};
use crate::support::{Folder, Ran};
use std::fs::File;

const DOUBLE: &str = "read n; echo $((2 * n))";

fn generate(folder: &Folder, solution: &str, flags: &[&str]) -> Ran {
    folder
        .write("gen", "echo $2")
        .write("solution", solution)
        .write("reference", DOUBLE);
    let programs = ["generate", "--cmd=sh solution", "--generator=sh gen"];
    let inputs = [
        "--rounds=3",
        "--size=1..5",
        "--seed=1",
        "--save-to=t",
        "--name=g",
    ];
    folder.judge(&[&programs, &inputs[..], flags].concat())
}

const REFERENCE: &str = "--reference-cmd=sh reference";

#[test]
fn generated_cases_get_confirmed_answers_and_are_not_doubled() {
    let folder = Folder::new();
    generate(&folder, DOUBLE, &[REFERENCE])
        .exits(0)
        .says("3 new cases");
    assert_eq!(
        [folder.read("t/g-2.in"), folder.read("t/g-2.out")],
        ["3\n", "6\n"]
    );
    generate(&folder, DOUBLE, &[REFERENCE])
        .exits(0)
        .says("0 new cases");
}

#[test]
fn a_disputed_or_unconfirmed_answer_is_not_saved() {
    let folder = Folder::new();
    generate(&folder, DOUBLE, &[])
        .exits(2)
        .says("nothing confirms");
    assert!(!folder.path("t").exists());
    generate(
        &folder,
        "read n; echo $((n == 3 ? 0 : 2 * n))",
        &[REFERENCE],
    )
    .exits(1)
    .says("disagree")
    .says("sh gen 2 3");
    assert_eq!(folder.read("t/g-2.in"), "5\n");
    assert_eq!(listing(&folder.path("t")), "g-1.in g-1.out g-2.in g-2.out");
}

#[test]
fn two_that_share_a_bug_do_not_outvote_a_third() {
    let folder = Folder::workspace();
    let printing = |number: u32| format!("fn main() {{ println!(\"{number}\") }}");
    folder
        .add_problem("p", &printing(1))
        .write("problems/p/src/bin/p-a.rs", printing(1))
        .write("problems/p/src/bin/p-b.rs", printing(2));
    let ran = folder.judge(&["generate", "p", "--generator=echo"]);
    ran.exits(1).says("disagree");
}

#[test]
fn a_checker_can_confirm_and_no_answer_can_be_asked_for() {
    let folder = Folder::new();
    folder.write(
        "check",
        r#"read n < "$1"; read found < "$2"; [ "$found" = $((2 * n)) ]"#,
    );
    generate(&folder, DOUBLE, &["--checker=sh check"]).exits(0);
    assert_eq!(folder.read("t/g-3.out"), "10\n");
    let folder = Folder::new();
    generate(&folder, DOUBLE, &["--no-reference"]).exits(0);
    assert_eq!(listing(&folder.path("t")), "g-1.in g-2.in g-3.in");
}

#[test]
fn an_invalid_generated_input_is_not_saved() {
    let folder = Folder::new();
    folder.write(
        "valid",
        "read n; [ $n -lt 3 ] || { echo too large >&2; exit 1; }",
    );
    generate(&folder, DOUBLE, &[REFERENCE, "--validator=sh valid"])
        .exits(2)
        .says("too large");
    assert_eq!(listing(&folder.path("t")), "g-1.in g-1.out");
}

#[test]
fn a_pasted_input_is_validated_and_its_answer_can_be_refreshed() {
    let folder = bare_workspace();
    folder.judge(&["new", "two"]).exits(0);
    let validator = "#!/bin/sh\nread n; [ $n -lt 50 ] || { echo too large >&2; exit 1; }";
    folder
        .write("problems/two/valid.sh", validator)
        .write("problems/two/problem.toml", "validator = \"valid.sh\"");
    let save = |input: &str, name: &str| {
        folder.write("pasted", input);
        let mut command = folder.command(&["try", "two", "--save", name, "--accept"]);
        Ran::from(command.stdin(File::open(folder.path("pasted")).unwrap()))
    };
    save("70\n", "bad").exits(2).says("too large");
    assert!(!folder.path("testcases/two/bad.in").exists());

    folder
        .write("testcases/two/a.in", "7\n")
        .write("testcases/two/a.out", "stale\n");
    save("7\n", "a").exits(0).says("stale");
    assert_eq!(folder.read("testcases/two/a.out"), "14\n");
    // Another input under that name replaces nothing.
    save("8\n", "a").exits(0).says("a-2.in");
    assert_eq!(folder.read("testcases/two/a.out"), "14\n");
}
