use crate::harness::{Background, DOUBLE, listing, with_one_problem};
use crate::support::{Folder, Ran};
use serde_json::Value;
use std::fs::{self, File};

const WAITING: &str = "Waiting for a save";

fn paste(folder: &Folder, input: &str, flags: &[&str]) -> Ran {
    let pasted = File::open(folder.write("pasted", input).path("pasted")).unwrap();
    Ran::from(folder.command(&["try", "two"]).args(flags).stdin(pasted))
}

/// Replaces a file in one step, as editors do.
fn save(folder: &Folder, path: &str, text: &str) {
    fs::rename(folder.write("draft", text).path("draft"), folder.path(path)).unwrap();
}

/// `CASE=VERDICT` for each case of the last round.
fn last_round(watch: &Background) -> String {
    let said = watch.said();
    let lines = said.rsplit("\nRun ").next().unwrap().lines();
    let results = lines.filter_map(|line| {
        serde_json::from_str::<Value>(line)
            .ok()
            .filter(Value::is_object)
    });
    let results = results.map(|result| format!("{}={}", result["case"], result["verdict"]));
    results.collect::<Vec<_>>().join(" ").replace('"', "")
}

#[test]
fn pasted_input_is_run_shown_and_saved() {
    let folder = with_one_problem();
    let ran = paste(&folder, "21\n", &[]);
    assert_eq!(ran.exits(0).says("read 21").stdout, "42\n");
    paste(&folder, "21\n", &["--save", "../up"])
        .exits(2)
        .says("cannot name a case");
    assert_eq!(listing(&folder.path("testcases/two")), "");

    paste(&folder, "21\n", &["--save", "mine", "--accept"]).exits(0);
    // A crash has no output to accept, and its input must not replace the other.
    paste(&folder, "x\n", &["--save", "mine", "--accept"])
        .exits(1)
        .says("RE panicked at");
    assert_eq!(
        listing(&folder.path("testcases/two")),
        "mine-2.in mine.in mine.out"
    );
    folder.judge(&["run", "--case", "mine"]).exits(0);
}

#[test]
fn a_save_reruns_the_last_failure_first() {
    let folder = with_one_problem();
    for n in 1..=3 {
        folder
            .write(&format!("testcases/two/{n}.in"), n.to_string())
            .write(&format!("testcases/two/{n}.out"), (2 * n).to_string());
    }
    let source = "problems/two/src/main.rs";
    folder.write(source, DOUBLE.replace("n * 2", "(n * 2).min(4)"));
    let watch =
        Background::start(&mut folder.command(&["run", "two", "--watch", "--format", "json"]));
    watch.wait_for(WAITING, 1);
    assert_eq!(last_round(&watch), "1=AC 2=AC 3=WA");

    let manifest = folder.read("problems/two/Cargo.toml");
    let steps = [
        (source, "fn main() { oops }", "3=CE 1=CE 2=CE"),
        ("problems/two/Cargo.toml", "[package", ""),
        ("problems/two/Cargo.toml", &manifest, "3=CE 1=CE 2=CE"),
        (source, DOUBLE, "3=AC 1=AC 2=AC"),
        ("testcases/two/2.out", "5", "3=AC 1=AC 2=WA"),
        ("testcases/two/2.out", "4", "2=AC 3=AC 1=AC"),
    ];
    for (round, (path, text, expected)) in (2..).zip(steps) {
        save(&folder, path, text);
        watch.wait_for(WAITING, round);
        assert_eq!(last_round(&watch), expected);
    }
}

#[test]
fn an_outside_script_is_watched_too() {
    let folder = Folder::with_case("", "yes");
    folder.write("solve.sh", "echo no");
    let args = [
        "run",
        "--cmd",
        "sh solve.sh",
        "--cases",
        "cases",
        "--watch",
        "--format",
        "json",
    ];
    let watch = Background::start(&mut folder.command(&args));
    watch.wait_for(WAITING, 1);
    save(&folder, "solve.sh", "echo yes");
    watch.wait_for(WAITING, 2);
    assert_eq!(last_round(&watch), "1=AC");
}
