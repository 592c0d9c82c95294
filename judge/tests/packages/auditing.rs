//! A checker is tested before it is believed.

use crate::support::{Folder, Ran};

/// Judges `echo OUTPUT` on the sum of 1 and 2, with a shell script for a checker.
fn checked(output: &str, script: &str, arguments: &str, flags: &[&str]) -> Ran {
    let checker = format!("sh check {arguments}");
    Folder::with_case("1 2\n", "3\n")
        .write("check", script)
        .run(
            &format!("echo {output}"),
            &[&["--checker", &checker], flags].concat(),
        )
}

const SAME: &str = r#"cmp -s "$2" "$3""#;
const IS_NUMBER: &str = r#"grep -qxE -- '-?[0-9]+' "$2""#;

#[test]
fn one_that_cannot_reject_is_the_judges_error() {
    let only_says = format!("if {SAME}; then echo OK; else echo WRONG; fi");
    let only_scores = format!("if {SAME}; then echo 1.0; else echo 0.0; fi");
    for (script, quoted) in [
        (
            "echo 'Usage: vis <input> <output>' >&2".to_owned(),
            "Usage: vis",
        ),
        ("echo ok >&2".to_owned(), "{input} {output}"),
        ("echo Score = 7".to_owned(), "Score = 7"),
        (r#"[ $(cat "$3") = 3 ]"#.to_owned(), "{input} {output}"),
        (
            r#"[ -z "$5" ] || echo 0 > "$5""#.to_owned(),
            "--protocol lemon",
        ),
        (r#"echo 0 > "$5""#.to_owned(), "--protocol lemon"),
        (
            format!("{IS_NUMBER} || kill -SEGV $$; {only_says}"),
            "WRONG",
        ),
        (format!("{IS_NUMBER} || exit 1; {only_says}"), "WRONG"),
        (
            format!("{IS_NUMBER} || exit 1; {only_scores}"),
            "--protocol cms",
        ),
        (only_says.clone(), "WRONG"),
        (only_scores.clone(), "--protocol cms"),
    ] {
        checked("4", &script, "", &[]).gets("JE").says(quoted);
    }
    checked("4", "exit 42", "", &["--protocol", "kattis"]).gets("JE");
    checked("3", "echo 'usage: check IN OUT' >&2; exit 2", "", &[]).gets("JE");
}

#[test]
fn one_that_checks_is_believed_however_it_does_so() {
    for script in [
        SAME.to_owned(),
        format!("{SAME} && echo 1 number agrees"),
        format!("{SAME} || kill -ABRT $$"),
        format!("{IS_NUMBER} || while :; do :; done; {SAME}"),
        // Any number is right, and then any text but none.
        format!("{IS_NUMBER} && echo fine"),
        r#"[ -s "$2" ]"#.to_owned(),
    ] {
        checked("3", &script, "", &[]).gets("AC");
    }
}

#[test]
fn one_may_have_nothing_to_reject() {
    checked("4", "", "", &["--any-output"]).gets("AC");
    checked("4", "", "", &["--interactor", "sh -c 'grep -qx 4'"]).gets("AC");
    Folder::with_case("", "")
        .run("true", &["--checker", "true"])
        .gets("AC");
}

#[test]
fn one_that_rejects_noise_is_tested_once() {
    let folder = Folder::new();
    folder.add_cases("1 2 3").write(
        "check",
        format!("echo >> '{}'; {SAME}", folder.path("calls").display()),
    );
    folder.run("cat", &["--checker", "sh check"]).exits(0);
    assert_eq!(folder.read("calls").len(), 3 + 1);
}

#[test]
fn placeholders_place_the_files() {
    let answer_first = r#"[ "$(cat "$3")" = 3 ]"#;
    checked("4", answer_first, "{input} {answer} {output}", &[]).gets("WA");
    checked("3", answer_first, "{input} {answer} {output}", &[]).gets("AC");
    let one_file = r#"[ $# = 1 ] || exit 255; [ "$(cat "${1#--out=}")" = 3 ]"#;
    checked("3", one_file, "", &[]).gets("JE").says("{output}");
    checked("3", one_file, "--out={output}", &[]).gets("AC");
    checked("3", one_file, "", &["--checker-args", "{output}"]).gets("AC");
}

#[test]
fn a_scorer_of_two_files_is_placed_in_the_settings_too() {
    let folder =
        Folder::new().with_problem("checker = 'sh vis {input} {output}'\nobjective = 'max'");
    let scorer = format!(
        r#"[ $# = 2 ] || exit 0; grep -qx '[0-9]' "$2" || {{ echo bad; echo Score = 0; exit; }}; {IS_NUMBER}; echo Score = $(cat "$2")"#
    );
    folder
        .write("problems/p/vis", scorer)
        .write("testcases/p/in/0.txt", "-1\n")
        .write("testcases/p/in/1.txt", "3\n");
    folder
        .judge(&["run", "p", "--cmd", "cat"])
        .says("checker sh vis")
        .says("1 AC, 1 WA")
        .ends("Score 3");
}

#[test]
fn to_give_no_points_is_to_reject() {
    let script = format!("{SAME} && echo ok >&2 || echo 'ok score(0)' >&2");
    checked("3", &script, "", &["--protocol", "hydro"]).gets("AC");
}

#[test]
fn an_interactor_that_prints_its_usage_has_judged_nothing() {
    let interactor = "sh -c 'echo Usage: tester COMMAND >&2'";
    Folder::with_case("", "")
        .run("true", &["--interactor", interactor])
        .gets("JE")
        .says("tester COMMAND");
}

#[test]
fn one_that_is_silent_on_a_right_output_is_tested_again_when_it_speaks() {
    let folder = Folder::new();
    folder.add_cases("1 !2").write(
        "check",
        format!("grep -q such \"$2\" && exit 1; {SAME} || echo WRONG"),
    );
    folder
        .table("cat", &["--checker", "sh check"])
        .says("1 AC, 1 JE")
        .says("WRONG")
        .ends("No score");
}

#[test]
fn one_that_prints_its_usage_has_checked_nothing_behind_an_interactor() {
    checked(
        "4",
        "echo Usage: vis IN OUT",
        "",
        &["--interactor", "sh -c 'read n'"],
    )
    .gets("JE")
    .says("Usage: vis");
}

#[test]
fn an_interactor_that_cannot_reject_is_the_judges_error() {
    let judged = |ending: &str, flags: &[&str]| {
        Folder::with_case("", "3\n")
            .write("host", format!("read n; {ending}"))
            .run("echo 4", &[&["--interactor", "sh host"], flags].concat())
    };
    judged(r#"[ "$n" = 3 ] || echo WRONG >&2"#, &[])
        .gets("JE")
        .says("WRONG");
    judged("", &[]).gets("JE").says("cannot be right");
    judged("exit 42", &["--protocol", "kattis"]).gets("JE");
    judged(r#"echo "$n" > "$2""#, &[])
        .gets("JE")
        .says("--checker");
    judged(r#"echo "$n" > "$2""#, &["--checker", "true"]).gets("JE");
    judged(r#"echo "$n" > "$2""#, &["--checker", "grep -q 4 {output}"]).gets("AC");
    judged(r#"echo 1 query >&2; [ "$n" = 4 ]"#, &["--checker", "true"]).gets("AC");
    judged("echo 1 query >&2", &["--any-output"]).gets("AC");
}
