use crate::support::{Folder, Ran};

/// Judges `cat` on a case that it gets wrong, with a shell script for a checker. The script
/// need not read the output.
fn checked_by(script: &str, flags: &[&str]) -> Ran {
    let folder = Folder::with_case("7\n", "8\n");
    folder.write("check", script).run(
        "cat",
        &[&["--checker", "sh check", "--any-output"], flags].concat(),
    )
}

#[test]
fn testlib_is_read_by_its_opening_and_its_status() {
    for (message, status, verdict, points) in [
        ("ok 1 number", 0, "AC", 1.0),
        ("ok built for Contester", 0xac, "AC", 1.0),
        ("partially correct (0) nothing", 0, "WA", 0.0),
        ("debugging\npartially correct (3) little", 3, "WA", 0.03),
        ("partially correct (42) some", 42, "WA", 0.42),
        ("partially correct (50) half", 50, "WA", 0.5),
        ("partially correct (25) built for TESTSYS", 75, "WA", 0.25),
        ("points 1 all", 7, "AC", 1.0),
        ("points 0.6 most", 7, "WA", 0.6),
        ("points 40 percent", 7, "WA", 0.4),
        ("points 0", 7, "WA", 0.0),
        ("unexpected eof nothing there", 8, "WA", 0.0),
        ("wrong answer built for ejudge", 5, "WA", 0.0),
        ("wrong answer with a careless status", 0, "WA", 0.0),
        ("wrong answer you said\npoints 1", 1, "WA", 0.0),
        ("FAIL the answer is wrong", 3, "JE", 0.0),
        ("FAIL with a careless status", 0, "JE", 0.0),
        ("no opening", 50, "JE", 0.0),
    ] {
        let ran = checked_by(&format!("echo '{message}' >&2; exit {status}"), &[]);
        assert_eq!(ran.gets(verdict).number("points"), points, "{message}");
    }
}

const CMS: &str = r#"if [ "$(cat "$2")$(cat "$3")" = 87 ]; then echo $SHARE; echo why >&2; fi"#;
const LEMON: &str = r#"echo $(($4 * TENTHS / 10)) > "$5"; echo why > "$6"; exit 0"#;

#[test]
fn cms_and_lemon_checkers_report_a_share() {
    for (tenths, verdict) in [(0, "WA"), (4, "WA"), (10, "AC")] {
        let share = f64::from(tenths) / 10.0;
        for (protocol, script) in [
            ("cms", format!("SHARE={share:?}; {CMS}")),
            ("lemon", format!("TENTHS={tenths}; {LEMON}")),
        ] {
            let ran = checked_by(&script, &["--protocol", protocol]);
            assert_eq!(ran.gets(verdict).number("points"), share);
            assert_eq!(ran.column("message")[0] == "why", verdict == "WA");
        }
    }
    for protocol in ["cms", "lemon"] {
        checked_by("echo 7", &["--protocol", protocol])
            .gets("JE")
            .says("protocol wants");
    }
}

#[test]
fn points_that_are_no_share_are_the_judges_error() {
    checked_by("echo points 150 >&2; exit 7", &[])
        .gets("JE")
        .says("--objective");
}

const KATTIS: [&str; 2] = ["--protocol", "kattis"];

#[test]
fn a_kattis_validator_leaves_scores_and_messages() {
    let ran = checked_by(r#"echo 0.25 > "$3score_multiplier.txt"; exit 42"#, &KATTIS);
    assert_eq!(ran.gets("WA").number("points"), 0.25);
    let ran = checked_by(r#"cat > "$3score.txt"; exit 42"#, &KATTIS);
    assert_eq!(ran.gets("AC").number("score"), 7.0);
    checked_by(
        r#"echo for the team > "$3teammessage.txt"; exit 43"#,
        &KATTIS,
    )
    .gets("WA")
    .says("for the team");
    for script in [
        r#"echo many > "$3score.txt"; exit 42"#,
        r#"echo 2 > "$3score_multiplier.txt"; exit 42"#,
        r#"echo 1 > "$3nextpass.in"; exit 43"#,
    ] {
        checked_by(script, &KATTIS).gets("JE");
    }
}

#[test]
fn a_kattis_validators_flags_come_last() {
    let folder = Folder::with_case("", "");
    folder.write(
        "check",
        r#"[ -d "$3" ] && [ "$4 $5" = "one two" ] && exit 42"#,
    );
    folder
        .run(
            "cat",
            &["--checker", "sh check one two", "--protocol", "kattis"],
        )
        .gets("AC");
    folder
        .run(
            "cat",
            &[
                "--checker",
                "sh check",
                "--checker-args",
                "one two",
                "--protocol",
                "kattis",
            ],
        )
        .gets("AC");
}

#[test]
fn every_pass_is_judged() {
    // Each pass's input is one more, and the notes of the earlier passes stay.
    let counting_to = |last: &str| {
        let script = format!(
            r#"[ -e "$3nextpass.in" ] && exit 1; read n; echo $n >> "$3notes"
            [ $n = "$(cat "$1")" ] || exit 1
            [ "$(echo $(cat "$3notes"))" = "7 8 9" ] && exit {last}
            echo $((n + 1)) > "$3nextpass.in"; exit 42"#
        );
        checked_by(&script, &KATTIS)
    };
    counting_to("42").gets("AC");
    counting_to("43").gets("WA").says("in pass 3");
    checked_by(r#"echo > "$3nextpass.in"; exit 42"#, &KATTIS)
        .gets("JE")
        .says("more passes");
}

#[test]
fn an_interactor_gives_points_only_to_a_solution_within_its_limits() {
    let folder = Folder::with_case("", "");
    folder.write("host", "read word; echo 'points 0.5 half' >&2; exit 7");
    let points = |solution: &str, verdict: &str| {
        let flags = ["--interactor", "sh host", "--time-limit", "0.01"];
        folder.run(solution, &flags).gets(verdict).number("points")
    };
    assert_eq!(points("echo hello", "WA"), 0.5);
    let late = "sh -c 'i=0; while [ $i -lt 50000 ]; do i=$((i+1)); done; echo hello'";
    assert_eq!(points(late, "TLE"), 0.0);
    let flags = ["--interactor", "sh host", "--checker", "false"];
    assert_eq!(folder.run("echo hello", &flags).number("points"), 0.0);
}

#[test]
fn an_input_validator_may_accept_with_42() {
    let folder = Folder::new();
    let stress = |validator: &str| {
        let programs = ["--cmd", "false", "--generator", "echo", "--no-reference"];
        folder.judge(&[&["stress", "--validator", validator][..], &programs].concat())
    };
    stress("sh -c 'exit 42'").exits(1).omits("rejects");
    stress("sh -c 'exit 43'")
        .exits(2)
        .says("the validator rejects");
}

#[test]
fn a_solution_that_never_reads_is_to_blame_for_a_blocked_interactor() {
    let ran = Folder::with_case("", "").run("yes", &["--interactor", "sh -c cat"]);
    ran.gets("TLE").says("did not read");
}

#[test]
fn a_solution_that_closes_its_output_is_still_judged_to_its_end() {
    let flags = ["--interactor", "sh -c 'read word'"];
    Folder::with_case("", "")
        .run("sh -c 'exec >&-; sleep 0.6; exit 3'", &flags)
        .gets("RE");
}
