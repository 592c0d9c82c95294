//! `judge compare`.

#[path = "../support/mod.rs"]
mod support;

mod ablation;
mod declared;
mod disputes;
mod effort;
mod generated;
mod nodes;
mod scores;

use serde_json::Value;
use support::{Folder, Ran, actor};

/// Compares outside programs on `cases/`.
fn compare(folder: &Folder, entries: &[(&str, &str)], flags: &[&str]) -> Ran {
    let entries: Vec<String> = entries
        .iter()
        .map(|(name, command)| format!("--with={name}={command}"))
        .collect();
    let mut args = vec!["compare", "--cases", "cases"];
    args.extend(entries.iter().map(String::as_str));
    args.extend(flags);
    if !flags.contains(&"--budget") {
        args.extend(["--budget", "2"]);
    }
    folder.judge(&args)
}

/// Compares shell scripts, on what the flags choose. In `gen`, `$1` is the seed and `$2` the size.
fn compare_generated(folder: &Folder, scripts: &[(&str, &str)], flags: &str) -> Ran {
    let mut args = vec!["compare".to_owned(), "--generator=sh gen".to_owned()];
    for (name, script) in scripts {
        folder.write(name, script);
        args.push(format!("--with={name}=sh {name}"));
    }
    args.extend(flags.split(' ').map(str::to_owned));
    folder.judge(&args.iter().map(String::as_str).collect::<Vec<_>>())
}

fn entry(ran: &Ran, name: &str) -> Value {
    let found = entries(ran).into_iter().find(|entry| entry["name"] == name);
    found.unwrap_or_else(|| panic!("no {name} in {ran:#?}"))
}

fn entries(ran: &Ran) -> Vec<Value> {
    ran.json()[0]["entries"].as_array().unwrap().clone()
}

#[test]
fn a_program_ties_with_itself_and_beats_a_slower_one() {
    let (quick, slow) = (actor("spin 10"), actor("spin 30"));
    let field = [("slow", &*slow), ("a", &quick), ("b", &quick)];
    let ran = compare(
        &Folder::with_case("", ""),
        &field,
        &["--format", "json", "--budget", "20"],
    );
    let [first, second, third] = &entries(ran.exits(0))[..] else {
        panic!()
    };
    assert_eq!(second["no_measurable_difference_from"], first["name"]);
    assert_eq!(third["name"], "slow");
    assert!(third["no_measurable_difference_from"].is_null());
    assert!(third["ratio"]["interval"][0].as_f64().unwrap() > 1.5);
    assert_eq!(third["mostly_startup"], false);
}

#[test]
fn failures_stay_in_the_table_unranked_and_a_time_out_runs_once() {
    let folder = Folder::with_case("", "");
    folder.write("endless", "echo >> runs; while :; do :; done");
    folder.write("fickle", "[ -e seen ] && echo wrong; touch seen");
    let right = actor("spin 5");
    let field = [
        ("wrong", "echo 1"),
        ("endless", "sh endless"),
        ("fickle", "sh fickle"),
        ("right", &right),
    ];
    let ran = compare(
        &folder,
        &field,
        &["--format", "json", "--time-limit", "0.1", "--budget", "30"],
    );
    let rows: Vec<_> = entries(ran.exits(1))
        .iter()
        .map(|entry| {
            format!(
                "{} {} {} {}",
                entry["name"], entry["verdict"], entry["score"], entry["ratio"]["value"]
            )
        })
        .collect();
    let expected = [
        r#""right" "AC" 100 1.0"#,
        r#""wrong" "WA" 0 null"#,
        r#""endless" "TLE" 0 null"#,
        r#""fickle" "WA" 0 null"#,
    ];
    assert_eq!(rows, expected);
    assert_eq!(folder.read("runs"), "\n");
}

#[test]
fn runs_are_interleaved() {
    let folder = Folder::with_case("", "");
    let field = [
        ("a", "sh -c 'printf a >> order'"),
        ("b", "sh -c 'printf b >> order'"),
    ];
    compare(&folder, &field, &[]).exits(0);
    let order = folder.read("order");
    let rounds: std::collections::BTreeSet<&[u8]> = order.as_bytes().chunks(2).collect();
    assert_eq!(rounds, [&b"ab"[..], b"ba"].into());
}

#[test]
fn counters_are_summed_and_start_up_is_flagged() {
    let folder = Folder::with_case("", "");
    folder.write("cases/2.in", "").write("cases/2.out", "");
    let ran = compare(
        &folder,
        &[("counts", &actor("count 2000")), ("nothing", "true")],
        &[],
    );
    ran.exits(0)
        .says("nodes")
        .says("4,002")
        .says("Mostly process start-up");
}

#[test]
fn names_stay_text_in_every_form() {
    let folder = Folder::new();
    folder
        .write("cases/<i>&.in", "")
        .write("cases/<i>&.out", "");
    let field = [("<script>|\x1b[2J\"", &*actor("count 5"))];
    let ran = compare(
        &folder,
        &field,
        &["--format", "markdown", "--html", "page.html"],
    );
    ran.exits(0).says(r#"| \<script\>\|\\u{1b}\[2J" "#);

    let page = folder.read("page.html");
    assert!(page.contains("&lt;script&gt;") && page.contains("&lt;i&gt;&amp;"));
    for foreign in [
        "<script", "<i>", "\x1b", "http:", "https:", "src=", "href=", "NaN",
    ] {
        assert!(!page.contains(foreign), "{foreign}");
    }
    for plot in [
        "CPU time on each case",
        "Cases solved within a time",
        "Nodes against CPU time",
    ] {
        assert!(page.contains(&format!("aria-label=\"{plot}\"")), "{plot}");
    }
}

#[test]
fn a_saved_result_shows_what_an_edit_did() {
    let folder = Folder::with_case("", "");
    let edited = |command: &str, flags: &[&str]| {
        compare(
            &folder,
            &[("mine", command)],
            &[flags, &["--budget", "20"]].concat(),
        )
    };
    edited(&actor("spin 40"), &["--save", "saved.json"]).exits(0);
    let against = ["--baseline", "saved.json"];
    edited(&actor("spin 10"), &against).says("× faster");
    edited(&actor("spin 40"), &against).says("no measurable difference");
    edited("echo 1", &against).exits(1).says("AC → WA");
    folder.write("cases/1.in", "another input");
    edited("true", &against).says("no case was passed both times");
}

#[test]
fn format_1_stays_readable() {
    let folder = Folder::with_case("", "");
    folder.write("saved.json", include_str!("saved-format-1.json"));
    let ran = compare(
        &folder,
        &[("mine", "true")],
        &["--baseline", "saved.json", "--format", "json"],
    );
    assert_eq!(ran.json()[0]["changes"][0]["before_counters"]["nodes"], 6);
    folder.write("saved.json", r#"{"format": 2}"#);
    compare(&folder, &[("mine", "true")], &["--baseline", "saved.json"])
        .exits(2)
        .says("newer judge");
}

#[test]
fn a_sweep_that_the_second_release_saved_opens_whole() {
    let folder = Folder::new();
    folder
        .write("saved.json", include_str!("saved-392716e.json"))
        .write("gen", "echo $1");
    let flags =
        "--sweep=W=2,3 --generate=8 --size=1..8 --budget=0.01 --baseline=saved.json --format=json";
    let ran = compare_generated(&folder, &[("s", ":")], flags);
    let changes = ran.exits(0).json()[0]["changes"]
        .as_array()
        .unwrap()
        .clone();
    let three = changes.iter().find(|it| it["name"] == "s W=3").unwrap();
    assert_eq!(three["cases"], 8);
    assert_eq!(three["before_counters"]["nodes"], 24);
}

#[test]
fn only_the_judges_own_files_are_replaced() {
    let folder = Folder::with_case("", "");
    for flag in ["--html", "--save"] {
        folder.write("notes", "mine");
        compare(&folder, &[("a", "true")], &[flag, "notes"])
            .exits(2)
            .says("left alone");
        assert_eq!(folder.read("notes"), "mine");
        for name in ["earlier", "later"] {
            compare(&folder, &[(name, "true")], &[flag, &flag[2..]]).exits(0);
            assert!(folder.read(&flag[2..]).contains(name));
        }
    }
}

#[test]
fn mistakes_on_the_command_line_are_named() {
    let folder = Folder::with_case("", "");
    folder
        .judge(&["compare", "--cases", "cases", "--with", "true"])
        .exits(2)
        .says("NAME=COMMAND");
    compare(&folder, &[("a", "true"), ("a", "true")], &[])
        .exits(2)
        .says("two entries");
    compare(&folder, &[("a", "true")], &["--html", "absent/page.html"])
        .exits(2)
        .says("no folder");
}

#[test]
fn a_problems_variants_are_compared_and_a_declared_time_out_is_no_failure() {
    let folder = Folder::workspace();
    folder.add_problem("idle", "fn main() {}");
    folder.write(
        "problems/idle/src/bin/idle-endless.rs",
        "fn main() { loop {} }",
    );
    folder
        .write("testcases/idle/1.in", "")
        .write("testcases/idle/1.out", "");
    let run = |flags: &[&str]| {
        folder.judge(&[&["compare", "idle", "--time-limit", "0.1"], flags].concat())
    };
    run(&[]).exits(1).says("unranked: TLE on 1");
    assert_eq!(
        entries(run(&["--no-variants", "--format", "json"]).exits(0)).len(),
        1
    );
    folder.write(
        "problems/idle/problem.toml",
        "[variants.endless]\nslow = [\"*\"]",
    );
    run(&["--save", "saved.json"])
        .exits(0)
        .says("unranked: TLE on 1");
    run(&["--baseline", "saved.json"]).says("the same program");
    run(&["--skip-slow"]).exits(2).says("leaves no case");
}

#[test]
fn skipping_the_slow_cases_ranks_every_variant() {
    let folder = Folder::workspace();
    folder.add_problem("idle", "fn main() {}");
    let picky = "fn main() { if std::io::stdin().lines().count() > 0 { loop {} } }";
    folder.write("problems/idle/src/bin/idle-picky.rs", picky);
    folder.write(
        "problems/idle/problem.toml",
        "[variants.picky]\nslow = [\"hard\"]",
    );
    for (case, input) in [("easy", ""), ("hard", "1")] {
        folder
            .write(&format!("testcases/idle/{case}.in"), input)
            .write(&format!("testcases/idle/{case}.out"), "");
    }
    let ran = folder.judge(&[
        "compare",
        "idle",
        "--skip-slow",
        "--budget=1",
        "--format=json",
    ]);
    assert!(
        entries(ran.exits(0))
            .iter()
            .all(|entry| entry["ratio"].is_object())
    );
}
