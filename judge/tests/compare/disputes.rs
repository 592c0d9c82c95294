//! Entries that disagree on a generated input.

use crate::support::Folder;
use crate::{compare_generated, entries, entry};
use serde_json::json;

const FLAGS: &str = "--generate=4 --size=1..4 --seed=1 --budget=0.01";
const RIGHT: &str = "read n; echo $((2 * n))";
const WRONG: &str = "read n; echo $((2 * n + n / 3))";
const FIELD: [(&str, &str); 3] = [("wrong", WRONG), ("a", RIGHT), ("b", RIGHT)];

fn counting() -> Folder {
    let folder = Folder::new();
    folder.write("gen", "echo $2");
    folder
}

#[test]
fn a_dispute_is_shown_and_nobody_is_convicted_or_accepted() {
    let folder = counting();
    let ran = compare_generated(&folder, &FIELD, &format!("{FLAGS} --format=json"));
    let names: Vec<_> = entries(ran.exits(2))
        .iter()
        .map(|it| it["name"].clone())
        .collect();
    assert_eq!(names, ["a", "b", "wrong"]);
    for entry in entries(&ran) {
        let cells = entry["cases"].as_array().unwrap().iter();
        let verdicts: Vec<_> = cells.map(|cell| cell["verdict"].clone()).collect();
        assert_eq!(verdicts, ["AC", "AC", "UNCHECKED", "UNCHECKED"]);
        assert_eq!(entry["verdict"], "UNCHECKED");
        assert!(entry["ratio"].is_null());
    }
    assert_eq!(
        ran.json()[0]["disputes"][0],
        json!({"case": "size-3-seed-3", "sides": [
            {"programs": ["wrong"], "output": "7"}, {"programs": ["a", "b"], "output": "6"}]})
    );
    compare_generated(&folder, &FIELD, FLAGS)
        .says("disagree on 2 inputs")
        .says(r#"wrong prints "7"; a and b agree on "6""#);
}

#[test]
fn the_first_value_of_a_sweep_is_no_reference() {
    let swept = "read n; echo $((2 * n + (W == 1 && n > 3)))";
    let flags = format!("{FLAGS} --sweep=W=1,2,3");
    let ran = compare_generated(&counting(), &[("s", swept)], &flags);
    ran.exits(2).says("s W=2 and s W=3 agree");
    ran.omits("WA").omits("AC ");
}

#[test]
fn a_sweep_confirms_no_answer_that_one_of_its_settings_did_not_reach() {
    let swept = "read n; [ $W$n = 34 ] && while :; do :; done; echo $n";
    let flags = format!("{FLAGS} --sweep=W=1,2,3 --time-limit=0.1 --format=json");
    let ran = compare_generated(&counting(), &[("s", swept)], &flags);
    let cells = entry(&ran, "s W=1")["cases"].clone();
    assert_eq!(
        [&cells[2]["verdict"], &cells[3]["verdict"]],
        ["AC", "UNCHECKED"]
    );
}

#[test]
fn a_named_reference_or_a_checker_settles_it() {
    let folder = counting();
    folder.write("right", RIGHT);
    folder.write(
        "check",
        r#"read n < "$1"; read found < "$2"; [ "$found" = $((2 * n)) ]"#,
    );
    for settler in ["--reference-cmd=sh\tright", "--checker=sh\tcheck"] {
        let ran = compare_generated(&folder, &FIELD, &format!("{FLAGS} --format=json {settler}"));
        assert_eq!(entry(ran.exits(1), "wrong")["verdict"], "WA");
        assert_eq!(entry(&ran, "a")["verdict"], "AC");
        assert!(ran.json()[0]["disputes"].is_null());
    }
}

#[test]
fn outputs_agree_by_the_problems_comparison() {
    let field = [("a", "echo 0.5"), ("b", "echo 0.5000000001")];
    compare_generated(&counting(), &field, FLAGS).exits(2);
    compare_generated(&counting(), &field, &format!("{FLAGS} --compare=floats")).exits(0);
}

#[test]
fn the_main_solution_is_trusted_only_when_it_is_named() {
    let folder = Folder::workspace();
    let printing = |number: u32| format!("fn main() {{ println!(\"{number}\") }}");
    folder
        .add_problem("p", &printing(1))
        .write("problems/p/src/bin/p-a.rs", printing(2))
        .write("problems/p/src/bin/p-b.rs", printing(2));
    let run = |names: &[&str]| {
        let flags = [
            "compare",
            "--generator=echo",
            "--generate=1",
            "--budget=0.01",
        ];
        folder.judge(&[&flags, names].concat())
    };
    for names in [&["p"][..], &["p:a", "p:b"]] {
        run(names)
            .exits(2)
            .says(r#"p prints "1"; p:a and p:b agree"#);
    }
    run(&["p", "--reference=main"]).exits(1).says("WA");
    // One that is wrong on purpose disputes nothing.
    folder
        .write("problems/p/src/bin/p-b.rs", printing(1))
        .write("problems/p/problem.toml", "[variants.a]\nexpect = \"WA\"");
    run(&["p"]).exits(0).says("as expected: WA");
}
