//! `--generate` and `--sizes`, and what is said across inputs.

use crate::support::{Folder, actor};
use crate::{compare, compare_generated, entries, entry};

/// A budget that ends with the warm-up.
const ONCE: &str = "--budget=0.01";

fn with_generator() -> Folder {
    let folder = Folder::new();
    folder.write("gen", "echo $1 $2");
    folder
}

/// A script that takes the milliseconds of a shell expression in `seed` and `size`.
fn taking(milliseconds: &str) -> String {
    format!("read seed size; exec {} $(({milliseconds}))", actor("spin"))
}

#[test]
fn a_real_gain_is_told_from_luck() {
    let folder = with_generator();
    let (even, odd) = (taking("seed % 2 * 30 + 15"), taking("45 - seed % 2 * 30"));
    let field = [("quick", &*taking("1")), ("even", &even), ("odd", &odd)];
    let ran = compare_generated(&folder, &field, "--generate=8 --budget=15 --save=saved");
    ran.exits(0)
        .says("in general.\n  It won 8 and lost 0")
        .says("depends on the input: its lead here may be luck.\n  It won 4 and lost 4");

    let saved: serde_json::Value = serde_json::from_str(&folder.read("saved")).unwrap();
    let across = &saved["entries"][1]["across_inputs"];
    assert_eq!((&across["wins"], &across["losses"]), (&0.into(), &8.into()));
    let [low, ratio] = [&across["interval"][0], &across["ratio"]].map(|it| it.as_f64().unwrap());
    assert!(1.0 < low && low <= ratio);
}

#[test]
fn the_warm_up_alone_shows_nothing_in_general() {
    let field = [("quick", ":"), ("slow", &*taking("20"))];
    let ran = compare_generated(&with_generator(), &field, &format!("--generate=8 {ONCE}"));
    ran.exits(0).says("left no round to tell");
    ran.omits("in general");
}

#[test]
fn few_cases_and_copies_of_one_tell_nothing() {
    let folder = Folder::new();
    for case in 0..10 {
        folder
            .write(&format!("cases/{case}.in"), (case % 2).to_string())
            .write(&format!("cases/{case}.out"), "");
    }
    let field = [("a", "true"), ("b", &*actor("spin 5"))];
    compare(&folder, &field, &["--budget", "0.01"])
        .says("too few cases to tell")
        .says("leaves out 8 cases");
    let ran = compare(&folder, &field, &["--budget", "0.01", "--format=json"]);
    assert!(entries(&ran).iter().all(|it| it["across_inputs"].is_null()));
}

#[test]
fn inputs_are_spread_over_the_sizes_and_a_baseline_draws_the_same() {
    let (folder, field) = (with_generator(), [("a", "cat"), ("b", "cat")]);
    let flags = format!("--generate=3 --size=10..30 {ONCE} --format=json");
    let ran = compare_generated(&folder, &field, &format!("{flags} --seed=7 --save=saved"));
    let cases = &ran.exits(0).json()[0]["cases"];
    assert_eq!(cases[0]["name"], "size-10-seed-7");
    assert_eq!(cases[1]["command"], "sh gen 8 20");
    assert_eq!(cases[2]["size"], 30);
    let ran = compare_generated(&folder, &field, &format!("{flags} --baseline=saved"));
    assert_eq!(ran.json()[0]["changes"][0]["cases"], 3);
}

#[test]
fn answers_are_checked_and_blame_falls_where_it_belongs() {
    let folder = with_generator();
    let run = |field: &[(&str, &str)], flags: &str| {
        let flags = format!("--generate=2 --seed=1 {ONCE}{flags}");
        compare_generated(&folder, field, &flags)
    };
    let field = [("wrong", "echo 1 1"), ("right", "cat")];
    run(&field, " --reference-cmd=cat")
        .exits(1)
        .says("on which wrong fails: sh gen 2 100");
    run(&field, " --reference-cmd=false")
        .exits(2)
        .says("the reference (false) is at fault");
    run(&field, " --validator=false")
        .exits(2)
        .says("the validator rejects");
    // Agreeing with oneself proves nothing.
    let alone = run(&field[..1], " --format=json");
    assert_eq!(entry(alone.exits(2), "wrong")["verdict"], "UNCHECKED");
    folder.write("gen", "exit 3");
    run(&field, "").exits(2).says("the generator (sh gen)");
}

#[test]
fn a_problems_validator_has_no_say_about_a_named_family() {
    let folder = Folder::workspace();
    folder.add_problem("idle", "fn main() {}");
    let tool = "[[bin]]\nname = \"idle-validator\"\npath = \"tools/validator.rs\"\n";
    let manifest = folder.read("problems/idle/Cargo.toml") + tool;
    folder.write("problems/idle/Cargo.toml", manifest).write(
        "problems/idle/tools/validator.rs",
        "fn main() { std::process::exit(1) }",
    );
    let flags = [
        "compare",
        "idle",
        "--generate=1",
        "--generator=echo",
        "--no-reference",
        ONCE,
    ];
    folder.judge(&flags).exits(2).says("the validator rejects");
    folder
        .judge(&[&flags[..], &["--family=large"]].concat())
        .exits(0);
}

#[test]
fn growth_is_fitted_and_an_entry_stops_at_its_time_out() {
    let field = [("square", &*taking("3 * size * size")), ("flat", ":")];
    let flags = "--sizes=1..12 --generate=1 --time-limit=0.22 --budget=600 --format=json";
    let ran = compare_generated(&with_generator(), &field, flags);
    let [square, flat] = field.map(|(name, _)| entry(ran.exits(0), name));
    let growth = &square["growth"];
    assert_eq!(growth["model"], "power", "{square}");
    assert!((growth["exponent"].as_f64().unwrap() - 2.0).abs() < 0.4);
    assert_eq!(growth["size_at_limit"].as_f64().unwrap().floor(), 8.0);
    assert_eq!(growth["failed_at"], 9);
    assert!(square["cases"][9]["verdict"].is_null());
    assert!(flat["cases"][11]["verdict"].is_string());
    assert_eq!(flat["growth"]["model"], "unclear");
}

#[test]
fn flags_that_would_be_ignored_are_refused() {
    let folder = Folder::with_case("", "");
    for flags in [
        "--generate=3",
        "--sizes=1..9",
        "--seed=1",
        "--size=5",
        "--family=dense",
    ] {
        let name = flags.split('=').next().unwrap();
        compare(&folder, &[("a", "true")], &[flags])
            .exits(2)
            .says(name);
    }
}
