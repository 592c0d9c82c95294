use crate::support::{Folder, Ran, actor, utf16};

fn compare(output: impl AsRef<[u8]>, answer: impl AsRef<[u8]>, flags: &[&str]) -> Ran {
    Folder::with_case(output, answer).run("cat", flags)
}

#[test]
fn each_comparison_draws_its_own_line() {
    compare("1 2 \r\n3\n\n", "1 2\n3", &[]).gets("AC");
    compare("1  2\n", "1 2\n", &[]).gets("WA");
    compare("1 2", "1 2\n", &["--compare", "exact"]).gets("WA");
    compare(b"\xff\0", b"\xff\0", &["--compare", "exact"]).gets("AC");
    compare("1\n  2", "1 2\n", &["--compare", "tokens"]).gets("AC");
    compare("0.5000001", "0.5", &["--compare", "tokens"]).gets("WA");
    compare("0.5000001", "0.5", &["--compare", "floats"]).gets("AC");
    compare("0.51", "0.5", &["--compare", "floats"]).gets("WA");
    compare("0.51", "0.5", &["--tolerance", "0.02"]).gets("AC");
    compare("1", "1", &["--tolerance", "0.1", "--compare", "exact"])
        .exits(2)
        .says("only to");
}

#[test]
fn answers_may_be_saved_in_any_usual_way() {
    let saved: [&[u8]; 5] = [
        "\u{feff}é 1\n2\n".as_bytes(),
        "é 1\r2\r".as_bytes(),
        "é 1\r\n2\r\n\x1a".as_bytes(),
        "é\u{a0}1\u{a0}\n2\t".as_bytes(),
        &utf16("é 1\n2\n"),
    ];
    for answer in saved {
        compare("é 1\n2\n", answer, &[]).gets("AC");
        compare("é 1\n3\n", answer, &[]).gets("WA").says("line 2");
    }
    compare("1\u{a0}2", "1 2", &[]).gets("WA");
    compare(
        "1\n",
        utf16("1\n"),
        &["--checker", &actor("testlib-by-answer")],
    )
    .gets("AC");
}

#[test]
fn a_case_without_an_answer_is_unchecked() {
    let folder = Folder::new();
    folder
        .write("cases/1.in", "7\n")
        .run("cat", &[])
        .gets("UNCHECKED");
    folder.run("false", &[]).gets("RE");
    let by_answer = actor("testlib-by-answer");
    folder
        .run("cat", &["--checker", &by_answer])
        .gets("UNCHECKED");
    folder
        .run("true", &["--checker", &by_answer])
        .gets("UNCHECKED");
    folder
        .run("cat", &["--checker", &actor("testlib")])
        .gets("AC");
    folder
        .run("echo 8", &["--checker", &actor("testlib")])
        .gets("WA");

    let ran = folder
        .write("cases/2.in", "")
        .write("cases/2.out", "")
        .run("cat", &[]);
    assert_eq!(ran.exits(0).column("verdict"), ["UNCHECKED", "AC"]);
}

#[test]
fn a_checker_that_reads_only_what_the_answer_has_cannot_accept_without_one() {
    let folder = Folder::new();
    folder.write("cases/1.in", "7\n");
    folder.write(
        "lenient",
        r#"for word in $(cat "$3"); do grep -q "$word" "$2" || exit 1; done"#,
    );
    folder
        .run("echo garbage", &["--checker", "sh lenient"])
        .gets("UNCHECKED");
}

#[test]
fn testlib_statuses_have_their_meanings() {
    let statuses = [
        (0, "AC"),
        (1, "WA"),
        (2, "WA"),
        (7, "WA"),
        (3, "JE"),
        (42, "JE"),
        (101, "JE"),
    ];
    for (status, verdict) in statuses {
        let checker = actor(&format!("exit {status}"));
        compare("a", "b", &["--checker", &checker, "--any-output"]).gets(verdict);
    }
    let ran = Folder::with_case("a", "a").run("echo b", &["--checker", &actor("testlib")]);
    assert_eq!(
        ran.gets("WA").column("message"),
        ["not an echo \\u{1b}[31m"]
    );
}

#[test]
fn a_kattis_validator_reads_the_output_and_leaves_a_message() {
    let kattis = ["--checker", &actor("kattis"), "--protocol", "kattis"];
    compare("a", "a", &kattis).gets("AC");
    compare("a", "b", &kattis).gets("WA").says("says Kattis");
    compare("a", "a", &["--checker", "true", "--protocol", "kattis"]).gets("JE");
}

#[test]
fn a_checker_that_fails_is_the_judges_error() {
    compare("a", "a", &["--checker", &actor("segfault")])
        .gets("JE")
        .says("SIGSEGV");
    compare("a", "a", &["--checker", "./absent"])
        .gets("JE")
        .says("absent");
    compare("a", "a", &["--checker", &actor("sleep 99000")]).gets("JE");
    let traceback = "sh -c 'echo \"Traceback (most recent call last):\" >&2; exit 1'";
    compare("a", "a", &["--checker", traceback])
        .gets("JE")
        .says("crashed");
}

#[test]
fn a_checkers_time_is_not_the_solutions() {
    compare(
        "a",
        "a",
        &["--checker", &actor("slow-testlib"), "--time-limit", "0.2"],
    )
    .gets("AC");
}
