//! Polygon's, Hydro's and Luogu's packages.

use crate::support::Folder;

/// Three cases, of which `cat` passes the second only within a tolerance, and fails the third.
pub fn polygon(tests: &str, assets: &str) -> Folder {
    let problem = format!(
        r#"<?xml version="1.0"?>
        <problem><judging input-file="" output-file=""><testset name="tests">
            <time-limit>5000</time-limit><memory-limit>134217728</memory-limit>
            <input-path-pattern>tests/%02d</input-path-pattern>
            <answer-path-pattern>tests/%02d.a</answer-path-pattern>
            {tests}
        </testset></judging><assets>{assets}</assets></problem>"#
    );
    let folder = Folder::with_files(&[("problem.xml", &problem)]);
    for (case, answer) in [("01", "0.5"), ("02", "0.50001"), ("03", "0.6")] {
        folder
            .write(&format!("cases/tests/{case}"), "0.5")
            .write(&format!("cases/tests/{case}.a"), answer);
    }
    folder
}

pub const STOCK_CHECKER: &str =
    r#"<checker name="std::rcmp4.cpp"><source path="files/check.cpp"/></checker>"#;
pub const GROUPS: &str = r#"
    <tests><test group="a" points="10"/><test group="b"/><test group="a" points="30"/></tests>
    <groups>
        <group name="a" points-policy="each-test"/>
        <group name="b" points="60" points-policy="complete-group">NEEDS</group>
    </groups>"#;

#[test]
fn polygon_gives_limits_a_stock_checker_and_groups() {
    polygon("", STOCK_CHECKER)
        .table("cat", &[])
        .says("5 s, 128 MiB")
        .says("2 AC, 1 WA");
    polygon(GROUPS, STOCK_CHECKER)
        .table("cat", &[])
        .ends("Score 70/100");
    let needing = GROUPS.replace(
        "NEEDS",
        r#"<dependencies><dependency group="a"/></dependencies>"#,
    );
    polygon(&needing, STOCK_CHECKER)
        .table("cat", &[])
        .ends("Score 10/100");
    let lacking = GROUPS.replace("</tests>", r#"<test group="b"/></tests>"#);
    polygon(&lacking, STOCK_CHECKER)
        .table("cat", &[])
        .says("tests/04")
        .ends("No score");
}

#[test]
fn polygons_points_are_absolute() {
    let tests = r#"<tests><test points="5"/><test points="10"/><test points="20"/></tests>"#;
    let folder = polygon(tests, r#"<checker><source path="files/check"/></checker>"#);
    folder.write(
        "cases/files/check",
        "#!/bin/sh\ngrep -q 0.5 $2 || exit 1; echo points 5 >&2; exit 7",
    );
    folder
        .table("cat", &["--trust"])
        .says("1 AC, 2 WA")
        .ends("Score 15/35");
}

#[test]
fn hydro_lists_subtasks_or_names_them() {
    let listed = "time: 1500ms\nmemory: 64m\nsubtasks:
  - {id: 1, score: 30, cases: [&first {input: a1-1.in, output: a1-1.ans}]}
  - {id: 2, type: sum, cases: [*first, {input: a2-1.in, output: a2-1.ans}, {input: odd, output: names}]}
  - {id: 3, if: [2], cases: [*first]}";
    let folder = Folder::with_files(&[("config.yaml", listed)]);
    folder
        .add_cases("a1-1 !a2-1")
        .write("cases/odd", "1")
        .write("cases/names", "1");
    // The second subtask's 35 points are 11, 12 and 12.
    folder
        .table("cat", &[])
        .says("1.5 s, 64 MiB")
        .ends("Score 53/100");
    folder
        .write("cases/config.yaml", "type: default")
        .add_cases("a2-2 a3-1");
    folder
        .table("cat", &[])
        .says("1 s, 256 MiB")
        .ends("Score 67/100");
}

#[test]
fn hydro_names_files_and_checkers() {
    let folder = Folder::with_files(&[
        ("problem.yaml", "title: Sum"),
        ("testdata/spj", "#!/bin/sh\necho $(($4 - 1)) > \"$5\""),
    ]);
    folder.add_cases("testdata/1");
    let configure = |text: &str| folder.write("cases/testdata/config.yaml", text);
    configure("filename: sum")
        .run("cp sum.in sum.out", &[])
        .gets("AC");
    configure("checker_type: lemon\nchecker: spj")
        .table("cat", &["--trust"])
        .ends("Score 99/100");
    configure("checker_type: testlib\nchecker: rcmp6")
        .run("echo 1.0", &[])
        .gets("AC");
    configure("checker_type: syzoj\nchecker: spj")
        .run("cat", &["--trust"])
        .gets("UNCHECKED")
        .says("syzoj");
    configure("checker_type: testlib\nchecker: ../spj.cc")
        .run("cat", &["--trust"])
        .exits(2)
        .says("outside");
}

#[test]
fn luogu_gives_each_case_its_points_and_limits() {
    let judged = |config: &str| {
        Folder::with_files(&[("config.yml", config)])
            .add_cases("p1 p2 !p3")
            .table("cat", &[])
    };
    judged("p1.in: {score: 10}\np3.ans: {score: 60}").ends("Score 40/100");
    judged("p1.in: {memoryLimit: 10}")
        .says("MLE")
        .ends("Score 33/100");
    judged("p1.in: &a {timeLimit: 1500}\np2.in: *a\np3.in: {<<: *a}").says("1.5 s");
    let subtasks = |points: u8| {
        format!(
            "p1.in: {{score: 40, subtaskId: 1}}\np2.in: &a {{score: {points}, subtaskId: 2}}\np3.in: *a"
        )
    };
    judged(&subtasks(30))
        .says("the sum of its cases")
        .ends("Score 70/100");
    judged(&subtasks(60))
        .says("its lowest case")
        .ends("Score 40/100");
}

#[test]
fn luogus_checker_is_named_and_a_linked_library_is_refused() {
    let folder = Folder::with_files(&[("checker.cpp", "")]);
    folder
        .add_cases("1")
        .run("cat", &[])
        .gets("UNCHECKED")
        .says("checker.cpp");
    folder
        .write("cases/interactive_lib.cpp", "")
        .run("cat", &[])
        .gets("UNCHECKED")
        .says("interactor");
    folder
        .write("cases/interactive_lib.cpp", "int main() {}")
        .run("cat", &["--trust"])
        .gets("UNCHECKED")
        .says("not supported");
}

#[test]
fn an_input_with_two_answers_is_never_passed() {
    let listed = "cases: [{input: 1.in, output: other}, {input: 1.in, output: 1.ans}]";
    let folder = Folder::with_files(&[("config.yaml", listed), ("other", "no")]);
    for flags in [&[][..], &["--ignore-case"]] {
        folder
            .add_cases("1")
            .run("cat", flags)
            .gets("UNCHECKED")
            .says("two answers");
    }
}
