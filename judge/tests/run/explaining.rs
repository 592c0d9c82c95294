use crate::support::{Folder, Ran, actor};

fn diff(output: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) -> String {
    let ran = Folder::with_case(output, answer).run("cat", &[]);
    format!(
        "{}\n{}",
        ran.gets("WA").column("message")[0],
        ran.column("detail")[0]
    )
}

#[test]
fn a_runtime_error_names_its_cause() {
    let folder = Folder::with_case("", "");
    folder
        .run(&actor("exit 3"), &[])
        .gets("RE")
        .says("exit status 3");
    folder
        .run(&actor("segfault"), &[])
        .gets("RE")
        .says("SIGSEGV");
    let ran = folder.run(&actor("panic"), &[]);
    let message = &ran.gets("RE").column("message")[0];
    assert!(
        message.contains("actor.rs:") && message.contains("the sky fell"),
        "{message}"
    );
}

#[test]
fn a_diff_points_at_the_first_difference() {
    let expected = "\
first difference at line 2, column 3: U+6588 for U+6587
expected  中 文 3\\n
found     中 斈 3\\n
             ^";
    assert_eq!(diff("1\n中 斈 3\n", "1\n中 文 3\n"), expected);
    assert!(diff("", "1\n").starts_with("the output is empty"));
    assert!(diff("1\n", "1\n2\n").starts_with("the output ends early, at line 2"));
    assert!(
        diff("1\n\n2\n", "1\n").starts_with("the output goes on after the answer ends, at line 3")
    );
}

#[test]
fn a_diff_is_short_and_hides_nothing() {
    let long = "7 ".repeat(1 << 20);
    let text = diff(format!("{long}8 {long}"), format!("{long}9 {long}"));
    assert!(
        text.len() < 300 && text.contains("column 2097153"),
        "{text}"
    );
    let text = diff(b"a\t\xc2\xa0\xe2\x80\x8b\x1b\xff\n", "a b\n");
    assert!(text.contains(r"a\t\u{a0}\u{200b}\u{1b}\xff\n"), "{text}");
}

#[test]
fn no_control_character_reaches_the_terminal() {
    let folder = Folder::new();
    folder
        .write("cases/\x1b[2J\u{9b}.in", "\x07\x1b]0;x\u{202e}")
        .write("cases/\x1b[2J\u{9b}.out", "a");
    for command in ["cat".to_owned(), actor("panic")] {
        for format in ["table", "json"] {
            let mut judge = folder.command(&[
                "run", "--cmd", &command, "--cases", "cases", "--format", format,
            ]);
            // Without colour, escapes would be stripped rather than shown.
            let ran = Ran::from(judge.env("CLICOLOR_FORCE", "1"));
            let text = ran.exits(1).stdout.replace("\x1b[0m", "");
            assert!(
                !text.contains("\x1b[2J") && !text.contains(['\x07', '\u{9b}', '\u{202e}']),
                "{text:?}"
            );
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_and_a_capped_stack_are_named() {
    let folder = Folder::with_case("", "");
    let mut judge = folder.command(&["run", "--cmd", "cat", "--cases", "cases"]);
    let full = std::fs::File::create("/dev/full").unwrap();
    Ran::from(judge.stdout(full))
        .exits(2)
        .says("error: cannot write the output");

    let mut shell = std::process::Command::new("sh");
    let script = r#"ulimit -s 8192; exec "$0" run --cases cases --cmd "$1""#;
    shell.args(["-c", script, crate::support::JUDGE, &actor("recurse 80000")]);
    Ran::from(shell.current_dir(folder.path("")))
        .exits(1)
        .says("caps the stack at 8 MiB");
}

#[test]
fn colour_is_for_terminals_that_want_it() {
    let folder = Folder::with_case("", "");
    let is_coloured = |variables: &[&str]| {
        let mut judge = folder.command(&["run", "--cmd", "cat", "--cases", "cases"]);
        Ran::from(judge.envs(variables.iter().map(|name| (name, "1"))))
            .stdout
            .contains('\x1b')
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn the_table_and_the_json_agree() {
    let folder = Folder::new();
    for (case, script) in [
        ("a", "true"),
        ("b", "echo 1"),
        ("c", "exit 1"),
        ("d", "while :; do :; done"),
    ] {
        folder
            .write(&format!("cases/{case}.in"), script)
            .write(&format!("cases/{case}.out"), "");
    }
    let verdicts = folder
        .run("sh", &["--time-limit", "0.1"])
        .exits(1)
        .column("verdict");
    assert_eq!(verdicts, ["AC", "WA", "RE", "TLE"]);
    let table = folder.judge(&[
        "run",
        "--cmd",
        "sh",
        "--cases",
        "cases",
        "--time-limit",
        "0.1",
    ]);
    for (case, verdict) in "abcd".chars().zip(verdicts) {
        table.exits(1).says(&format!("  {case}     {verdict} "));
    }
    table.says("Score 25/100: 1 AC, 1 WA, 1 TLE, 1 RE");
}
