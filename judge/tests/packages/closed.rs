//! What the judge does not understand of a package stops a verdict or a score.

use crate::formats::polygon;
use crate::support::{Folder, Ran, actor, zip};

fn run_file(folder: &Folder, file: &str) -> Ran {
    folder.judge(&["run", file, "--cases", "cases"])
}

#[test]
fn a_key_that_is_not_known_stops_the_verdicts_and_is_named() {
    let testset = "<problem><judging><testset><tests><test weight='2'/></tests></testset></judging></problem>";
    for (file, text) in [
        ("config.yaml", "time: 1s\nweight: 2"),
        ("config.yaml", "subtasks: [{weight: 2}]"),
        (
            "config.yaml",
            "cases: [{input: data/secret/1.in, output: data/secret/1.ans, weight: 2}]",
        ),
        ("config.yml", "1.in: {weight: 2}"),
        ("config.yml", "1.in: {score: 2}\nweight: 2"),
        ("problem.yaml", "weight: 2"),
        ("problem.yaml", "limits: {weight: 2}"),
        ("problem.yaml", "type: weight"),
        ("problem.yaml", "problem_format_version: weight"),
        ("data/testdata.yaml", "weight: 2"),
        ("problem.xml", testset),
    ] {
        let folder = Folder::with_files(&[(file, text)]);
        folder
            .add_cases("data/secret/1")
            .run("cat", &[])
            .gets("UNCHECKED")
            .says("`weight`");
    }
    let folder = Folder::with_files(&[("config.yaml", "time: 1s\nweight: 2")]);
    folder
        .add_cases("1")
        .table("cat", &["--compare", "tokens"])
        .says("1 AC")
        .ends("No score");
}

#[test]
fn another_judges_settings_leave_no_score_and_convict_nobody() {
    for (file, text) in [
        ("task.yaml", "time_limit: 1"),
        ("mock.cdf", "{}"),
        ("Config.ini", "1\n1.in|1.out|1|100|"),
        ("grader.properties", "time=0.1"),
        ("config.yml", "title: Sum\nscores: {1: 30, 2: 70}"),
        ("rules.json", r#"{"timeLimit": 1}"#),
    ] {
        let folder = Folder::with_files(&[(file, text)]);
        let ran = folder.add_cases("data/1 !data/2").table("cat", &[]);
        ran.exits(2)
            .says("1 AC, 1 UNCHECKED")
            .says(&format!("does not read {file}"))
            .ends("No score");
        folder
            .table("cat", &["--compare", "default"])
            .exits(1)
            .ends("No score");
    }
    let zipped = Folder::with_files(&[("init.yml", "archive: d.zip")]);
    zipped.write("cases/d.zip", zip(&[("1.in", b"1"), ("1.out", b"1")]));
    zipped.table("cat", &[]).says("init.yml").ends("No score");
    Folder::with_files(&[("mock.cdf", "")])
        .add_cases("data/sum/1")
        .judge(&["run", "--cmd", "cat", "--cases", "cases/data/sum"])
        .says("../../mock.cdf")
        .ends("No score");
    Folder::with_files(&[("notes.json", "[]"), ("pyproject.toml", "runtime = 3")])
        .add_cases("1")
        .table("cat", &[])
        .ends("Score 100/100");
}

#[test]
fn a_score_that_cannot_be_worked_out_is_withheld() {
    for (file, text, cause) in [
        ("data/testdata.yaml", "grading: custom", "custom grader"),
        ("data/testdata.yaml", "grader_flags: median", "`median`"),
        (
            "data/secret/testdata.yaml",
            "scoring: {score: 5}",
            "`scoring`",
        ),
        (
            "data/secret/test_group.yaml",
            "accept_score: 5",
            "`accept_score`",
        ),
        ("static_validator/run", "", "static validator"),
    ] {
        let folder = Folder::with_files(&[("problem.yaml", "type: scoring"), (file, text)]);
        folder
            .add_cases("data/secret/1")
            .table("cat", &[])
            .exits(0)
            .says(cause)
            .ends("No score");
    }
    let four_more = format!("<tests>{}</tests>", "<test/>".repeat(7));
    polygon(&four_more, "")
        .table("cat", &[])
        .says("lacks tests/04")
        .ends("No score");
    let open = Folder::with_files(&[("config.yml", "1.in: {subtaskId: 1}\n2.in: {subtaskId: 1}")]);
    open.add_cases("1 !2")
        .table("cat", &[])
        .says("how a subtask is scored")
        .ends("No score");
}

#[test]
fn a_legacy_kattis_score_needs_an_accepted_verdict() {
    let folder = Folder::with_files(&[("problem.yaml", "type: Scoring")]);
    folder.add_cases("data/secret/1 !data/secret/2");
    let judged = |settings: &str| {
        folder
            .write("cases/data/testdata.yaml", settings)
            .table("cat", &[])
    };
    judged("grader_flags: always_accept").ends("Score 1/2");
    judged("grader_flags: accept_if_any_accepted").ends("Score 1/2");
    judged("on_reject: continue").ends("No score");
}

#[test]
fn polygons_points_may_be_percentages() {
    let judged = |tests: &str, percentages: [u8; 3]| {
        let folder = polygon(tests, r#"<checker><source path="check"/></checker>"#);
        let problem = folder.read("cases/problem.xml");
        let judging = "<judging treat-points-from-checker-as-percent='true'";
        folder.write("cases/problem.xml", problem.replace("<judging", judging));
        folder.write(
            "cases/check",
            "#!/bin/sh\ngrep -qx '[0-9]*' $2 || exit 1; echo points $(cat $2) >&2; exit 7",
        );
        for (number, percentage) in (1..).zip(percentages) {
            folder.write(&format!("cases/tests/0{number}"), percentage.to_string());
        }
        folder.table("cat", &["--trust"])
    };
    let each = "<tests><test points='20'/><test points='30'/><test points='50'/></tests>";
    judged(each, [100, 100, 100]).exits(0).ends("Score 100/100");
    judged(each, [1, 50, 100]).ends("Score 65.2/100");
    let whole = "<tests><test group='a' points='40'/><test group='a'/><test group='b' points='60'/></tests><groups>
        <group name='a' points-policy='complete-group'/>
        <group name='b' points-policy='complete-group'><dependencies><dependency group='a'/></dependencies></group></groups>";
    judged(whole, [100, 50, 100]).ends("Score 50/100");
    judged(whole, [100, 50, 10]).ends("Score 26/100");
    judged(whole, [0, 100, 100]).ends("Score 0/100");
}

#[test]
fn hydro_reads_its_checkers_message() {
    for (message, verdict, score) in [
        ("ok score(30) partly", "AC", 30.0),
        ("wrong answer score(45) status(3) slow", "TLE", 45.0),
        ("wrong answer status(1) score(100)", "AC", 100.0),
        ("partially correct (1) all but the verdict", "WA", 100.0),
        ("points 0.555", "WA", 55.0),
    ] {
        let check =
            format!("#!/bin/sh\ncmp -s $2 words || echo wrong answer >&2; echo '{message}' >&2");
        let config = "checker_type: testlib\nchecker: check.sh\njudge_extra_files: [words]";
        let folder = Folder::with_files(&[
            ("config.yaml", config),
            ("check.sh", &check),
            ("words", "1\n"),
        ]);
        folder.add_cases("1").run("cat", &["--trust"]).gets(verdict);
        assert_eq!(
            folder.run("cat", &["--trust", "--summary"]).number("score"),
            score,
            "{message}"
        );
    }
}

#[test]
fn hydro_has_no_cap_and_takes_only_numbered_cases() {
    let listed = "cases: [{input: 1.in, output: 1.ans, score: 100}, {input: 2.in, output: 2.ans, score: 50}]";
    Folder::with_files(&[("config.yaml", listed)])
        .add_cases("1 !2")
        .table("cat", &[])
        .ends("Score 100/150");
    let folder = Folder::with_files(&[("config.yaml", "time: 1s")]);
    folder
        .add_cases("sample")
        .table("cat", &[])
        .ends("No score");
    folder
        .add_cases("!1")
        .table("cat", &[])
        .says("left out: sample")
        .ends("Score 0/100");
}

#[test]
fn hydros_limits_follow_the_language() {
    let config = "time: 20s\nmemory: 10k\nmemory_limit_rate: {py.py3: 20000, py.pypy3: 2}\ntime_limit_rate: {py: 3}";
    let folder = Folder::with_files(&[("config.yaml", config)]);
    folder.add_cases("1").write("a.py", "print(1)");
    run_file(&folder, "a.py").exits(0).says("60 s");
    folder
        .run("cat", &[])
        .gets("UNCHECKED")
        .says("depends on the language");
    folder
        .run("python3 a.py", &["--memory-limit", "0.01"])
        .gets("MLE");
}

#[test]
fn a_limit_that_is_assumed_is_named_and_decides_no_score() {
    let folder = Folder::with_files(&[("config.yml", "1.in: {timeLimit: 2000}")]);
    folder
        .add_cases("1 2")
        .table("cat", &[])
        .says("2 s (assumed for 1 case), 256 MiB (assumed)")
        .ends("Score 100/100");
    folder
        .table(&actor("touch 300"), &[])
        .says("2 MLE")
        .ends("No score");

    let suite = "type: Batch\ntimelimit: 60s\nmatch: Lines\ncases: [{in: '', out: ''}]";
    let flags = ["run", "--cmd", &actor("touch 300"), "--cases", "a.yml"];
    folder
        .write("a.yml", suite)
        .judge(&flags)
        .exits(0)
        .says("60 s, 1024 MiB (assumed)");
}

#[test]
fn kattis_gives_no_tle_where_no_time_limit_is_stated() {
    let folder = Folder::with_files(&[
        ("problem.yaml", ""),
        ("data/secret/1.in", ""),
        ("data/secret/1.ans", ""),
    ]);
    folder
        .table(&actor("spin 2100"), &[])
        .exits(0)
        .says("states no time limit")
        .ends("No score");
    folder.table("true", &[]).ends("Score 100/100");
    folder
        .run(&actor("spin 99000"), &["--time-limit", "0.01"])
        .gets("TLE");
    folder
        .run("head -c 9000000 /dev/zero", &[])
        .gets("OLE")
        .says("8 MiB");

    let folder = folder.with_problem("[assumed]\ntime_limit = 0.01\nleast_time_limit = 0.01");
    folder.write("testcases/p/1.in", "");
    folder
        .judge(&["run", "p", "--cmd", &actor("spin 100"), "--format", "json"])
        .gets("UNCHECKED")
        .says("no time limit");
}

#[test]
fn kattis_has_its_cases_in_data() {
    let folder = Folder::with_files(&[("problem.yaml", ""), ("drafts/old.in", ""), ("top.in", "")]);
    assert_eq!(
        folder
            .add_cases("data/secret/1")
            .run("cat", &[])
            .column("case"),
        ["secret/1"]
    );
}

#[test]
fn the_files_that_a_site_puts_beside_a_solution_are_there() {
    let folder = Folder::with_files(&[
        ("problem.yaml", "limits: {time_limit: 20}"),
        (
            "include/python3/kit.py",
            "def get(): return open('value.txt').read()",
        ),
        ("include/python3/value.txt", "1"),
        ("include/default/lib.h", "int get(void) { return 1; }"),
        ("include/default/stdio.h", "#error nobody asked for this"),
    ]);
    folder
        .add_cases("data/secret/1")
        .write("mine.py", "")
        .write("a.py", "import kit\nimport mine\nprint(kit.get())");
    folder.write(
        "a.c",
        "#include <stdio.h>\n#include \"lib.h\"\nint main() { printf(\"%d\", get()); }",
    );
    run_file(&folder, "a.py").exits(0);
    run_file(&folder, "a.c").exits(0);
    folder.run("python3 a.py", &[]).gets("UNCHECKED");
    folder.write("cases/include/default/driver.c", "");
    run_file(&folder, "a.c").exits(2).says("driver.c");
    folder
        .write("cases/include/python3/random.py", "")
        .write("b.py", "import random\nprint(1)");
    run_file(&folder, "b.py").exits(2).says("replace a module");

    let hydro = Folder::with_files(&[
        ("config.yaml", "time: 20s\nuser_extra_files: [kit.py]"),
        ("kit.py", "print(1)"),
    ]);
    run_file(hydro.add_cases("1").write("a.py", "import kit"), "a.py").exits(0);
}

#[test]
fn a_comment_may_be_in_any_encoding() {
    let folder = Folder::new();
    folder.write(
        "cases/config.yml",
        b"# \xb2\xe2\xca\xd4\n1.in: {timeLimit: 1500}",
    );
    folder
        .add_cases("1")
        .table("cat", &[])
        .exits(0)
        .says("1.5 s");
}

#[test]
fn a_hydro_export_needs_no_settings() {
    let folder = Folder::with_files(&[("problem.yaml", "title: Sum")]);
    let ran = folder.add_cases("testdata/1 !testdata/2").table("cat", &[]);
    ran.exits(1).says("1 s, 256 MiB").ends("Score 50/100");
}

#[test]
fn a_comparison_has_no_score_where_a_run_has_none() {
    let folder = Folder::with_files(&[("task.yaml", "")]);
    let flags = [
        "compare", "--cases", "cases", "--with", "a=cat", "--budget", "1", "--format", "json",
    ];
    let entry = &folder.add_cases("1").judge(&flags).json()[0]["entries"][0];
    assert!(entry["verdict"] == "AC" && entry["score"].is_null() && entry["total_score"].is_null());
}

#[test]
fn a_comparison_of_the_users_gives_no_score_where_the_contest_runs_otherwise() {
    for (file, text) in [
        ("config.yaml", "time: 1s\nmulti_pass: 2"),
        ("config.yaml", "type: communication"),
        ("problem.yaml", "type: submit-answer"),
        ("data/secret/1.yaml", "args: [fast]"),
        ("interactive_lib.cpp", "int main() {}"),
    ] {
        let folder = Folder::with_files(&[(file, text)]);
        if file.starts_with("data") {
            folder.write("cases/problem.yaml", "");
        }
        let cases = if file == "config.yaml" {
            "1"
        } else {
            "data/secret/1"
        };
        let ran = folder
            .add_cases(cases)
            .table("cat", &["--compare", "tokens"]);
        ran.says("1 AC").says("not supported").ends("No score");
    }
}

#[test]
fn the_keys_that_bapctools_adds_are_harmless() {
    let problem = "verified: Ann\ncomment: easy\nlimits: {generator_time: 90}";
    let folder = Folder::with_files(&[
        ("problem.yaml", problem),
        ("data/testdata.yaml", "answer_validator_args: [a]"),
    ]);
    folder
        .add_cases("data/secret/1")
        .table("cat", &[])
        .ends("Score 100/100");
}

#[test]
fn a_checker_among_plain_cases_is_noticed_by_any_usual_name() {
    let beside_a_case = |file: &str, text: &str| {
        let folder = Folder::with_files(&[(file, text)]);
        folder.add_cases("!1");
        folder
    };
    let testlibs = "# testlib.h\nimport sys; sys.exit(open(sys.argv[2]).read() != '1\\n')";
    let folder = beside_a_case("chk.py", testlibs);
    folder.run("cat", &[]).gets("UNCHECKED").says("--trust");
    folder.run("cat", &["--trust"]).gets("AC");

    let folder = beside_a_case("spj.cpp", "int main() {}");
    folder
        .run("cat", &["--trust"])
        .gets("UNCHECKED")
        .says("spj.cpp");
    folder
        .table("cat", &["--compare=tokens"])
        .ends("Score 0/100");
    beside_a_case("check.cpp", "int main() {}")
        .run("cat", &[])
        .gets("WA");
}
