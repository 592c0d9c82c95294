use crate::support::{Folder, Ran};

/// Judges `cat` on these cases of a problem with these settings.
fn judged(cases: &str, settings: &str, flags: &[&str]) -> Ran {
    let folder = Folder::new().with_problem(settings);
    folder.add_cases(cases);
    std::fs::create_dir(folder.path("testcases")).unwrap();
    std::fs::rename(folder.path("cases"), folder.path("testcases/p")).unwrap();
    let mut judge = folder.command(&[&["run", "p", "--cmd", "cat"], flags].concat());
    Ran::from(judge.env("XDG_CACHE_HOME", folder.path("cache")))
}

const SUBTASKS: &str = r#"subtasks = [
    { name = "least", cases = ["a*"], points = 10 },
    { name = "added", cases = ["b*"], points = 30, rule = "sum", case_points = { b1 = 20 } },
    { name = "best", cases = ["c*"], points = 20, rule = "max" },
    { name = "last", cases = ["d"], needs = ["least"] },
]"#;

#[test]
fn subtasks_follow_their_rules() {
    for (cases, score) in [
        ("a1 a2 b1 b2 b3 c1 c2 d !mine", "Score 100/100"),
        ("a1 a2 b1 !b2 b3 c1 !c2 d", "Score 95/100"),
        ("a1 a2 !b1 b2 b3 !c1 !c2 d", "Score 60/100"),
        ("a1 !a2 b1 b2 b3 c1 c2 d", "Score 50/100"),
    ] {
        judged(cases, SUBTASKS, &[]).exits(1).ends(score);
    }
}

#[test]
fn the_table_and_the_json_show_each_subtask() {
    let cases = "a1 !a2 b1 b2 c1 d";
    judged(cases, SUBTASKS, &[])
        .says("least      0/10  1 AC, 1 WA")
        .says("last       0/40  1 AC, not counted until least passes");
    let groups = judged(cases, SUBTASKS, &["--format", "json"]).column("group");
    assert_eq!(groups, ["least", "least", "added", "added", "best", "last"]);
    let summary = judged(cases, SUBTASKS, &["--format", "json", "--summary"]);
    assert_eq!(
        (summary.number("score"), summary.number("maximum")),
        (50.0, 100.0)
    );
    assert_eq!(summary.json()[0]["subtasks"][3]["blocked_by"], "least");
}

#[test]
fn a_case_that_is_missing_or_not_run_leaves_no_score() {
    judged("a1 b1 b2 c1", SUBTASKS, &[])
        .ends("No score")
        .says("not there: d");
    judged("a1 a2 b1 b2 c1 d", SUBTASKS, &["--case", "a1"])
        .ends("No score")
        .says("1 AC, 1 not run");
    judged("a b", "", &["--case", "a"])
        .exits(0)
        .ends("No score");
}

#[test]
fn faulty_subtasks_are_refused() {
    for (subtasks, cause) in [
        (
            r#"{ name = "a", cases = ["1"], needs = ["b"] }"#,
            "which is no subtask",
        ),
        (r#"{ name = "a", cases = ["1"], needs = ["a"] }"#, "circle"),
        (
            r#"{ name = "a", cases = ["1"] }, { name = "a", cases = ["1"] }"#,
            "two subtasks",
        ),
        (r#"{ name = "a" }"#, "has no cases"),
        (r#"{ name = "a", cases = ["1"], points = nan }"#, "line 1"),
    ] {
        judged("1", &format!("subtasks = [{subtasks}]"), &[])
            .exits(2)
            .says(cause);
    }
}

#[test]
fn the_narrowest_limit_holds_unless_a_flag_gives_one() {
    let settings = r#"subtasks = [{ name = "tight", cases = ["b", "c"], memory_limit = 0.01 }]
        cases.c.memory_limit = 100"#;
    let verdicts = |flags: &[&str]| {
        judged("a b c", settings, &[&["--format", "json"], flags].concat()).column("verdict")
    };
    assert_eq!(verdicts(&[]), ["AC", "MLE", "AC"]);
    assert_eq!(verdicts(&["--memory-limit", "100"]), ["AC"; 3]);
}

#[test]
fn partial_points_count() {
    let folder = Folder::with_files(&[("1.in", "0.6"), ("2.in", "1")]);
    folder.write("check", r#"echo "points $(cat "$2") of it" >&2; exit 7"#);
    folder
        .table("cat", &["--checker", "sh check"])
        .exits(1)
        .says("60% of its points")
        .ends("Score 80/100");
}

#[test]
fn raw_scores_are_shown_and_need_no_answer() {
    let folder = Folder::with_files(&[("in/0000.txt", "1"), ("in/0001.txt", "50")]);
    folder.write("tester", r#"echo "Score = $(cat "$2")" >&2"#);
    folder.write("testlib", r#"echo "points $(cat "$2")" >&2; exit 7"#);
    folder
        .table("cat", &["--checker", "sh tester"])
        .exits(0)
        .says("score 50")
        .says("raw score 51 in total");
    let flags = ["--checker", "sh testlib", "--objective", "min"];
    folder
        .table("cat", &flags)
        .exits(0)
        .ends("Score 51")
        .says("lower is better");
    assert_eq!(folder.run("cat", &flags).json()[1]["score"], 50.0);
    folder.table("grep 50", &flags).exits(1).says("No score");
    folder.write("tester", "echo Out of range; echo Score = 0");
    folder
        .table("cat", &["--checker", "sh tester"])
        .exits(1)
        .says("Out of range");
}

#[test]
fn a_case_that_was_not_checked_leaves_no_score() {
    let folder = Folder::with_files(&[("2.in", "2\n")]);
    folder
        .add_cases("1")
        .table("cat", &[])
        .ends("No score")
        .says("not every case was checked");
    let summary = &folder.run("cat", &["--summary"]).json()[0];
    assert!(summary["score"].is_null() && summary["reason"].is_string());

    folder
        .write("cases/2.ans", "3\n")
        .write("check", r#"cmp -s "$2" "$3" || kill -SEGV $$"#);
    folder
        .table("cat", &["--checker", "sh check"])
        .says("1 AC, 1 JE")
        .ends("No score");
    folder.write("check", r#"grep -qx 1 "$2" || exit 3; echo Score = 5"#);
    folder
        .table("cat", &["--checker", "sh check", "--objective", "max"])
        .ends("No score");
}

#[test]
fn an_inherited_limit_can_be_the_tightest() {
    let tight = r#"{ name = "small", cases = ["a"], points = 30 }"#;
    let loose = r#"{ name = "all", cases = ["*"], points = 70, rule = "sum", memory_limit = 100 }"#;
    for subtasks in [[tight, loose], [loose, tight]] {
        let settings = format!("memory_limit = 0.01\nsubtasks = [{}]", subtasks.join(", "));
        judged("a b", &settings, &[])
            .says("0/30  1 MLE")
            .ends("Score 35/100");
    }
}

#[test]
fn a_contest_that_only_accepts_or_rejects_gives_all_or_nothing() {
    let kattis = Folder::with_files(&[("problem.yaml", "")]);
    kattis.add_cases("data/secret/1");
    kattis.table("cat", &[]).ends("Score 100/100");
    kattis.add_cases("!data/secret/2");
    let judging = "<problem><judging><testset name='tests'/></judging></problem>";
    let polygon = Folder::with_files(&[("problem.xml", judging)]);
    polygon.add_cases("tests/1 !tests/2");
    for folder in [kattis, polygon] {
        folder.table("cat", &[]).says("1 AC").ends("Score 0/100");
    }
}
