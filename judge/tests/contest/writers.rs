//! Several judges that write to one folder, and that are killed while they do.

use crate::harness::{bare_workspace, files};
use crate::support::Folder;
use std::collections::BTreeSet;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

const CASES: usize = 60;

/// Every source has the same names, with inputs of its own.
fn write_cases(folder: &Folder, source: &str) {
    for case in 0..CASES {
        folder.write(&format!("{source}/{case}.in"), format!("{source} {case}"));
        folder.write(
            &format!("{source}/{case}.out"),
            format!("answer {source} {case}"),
        );
    }
}

fn start_import(folder: &Folder, source: &str) -> Child {
    let mut import = folder.command(&["import", "p", source]);
    import
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap()
}

/// The inputs that are stored. Each must have its own answer.
fn inputs(folder: &Folder) -> BTreeSet<String> {
    let stored = files(&folder.path("testcases/p"));
    let inputs = stored
        .iter()
        .filter(|(name, _)| name.ends_with(".in") && !name.starts_with('.'));
    let checked = inputs.map(|(name, input)| {
        assert_eq!(
            stored[&name.replace(".in", ".out")],
            [b"answer ", &input[..]].concat()
        );
        String::from_utf8(input.clone()).unwrap()
    });
    checked.collect()
}

#[test]
fn writers_that_race_and_die_lose_nothing() {
    let (folder, mut rng) = (bare_workspace(), fastrand::Rng::with_seed(1));
    folder.judge(&["new", "p"]).exits(0);
    let mut promised = BTreeSet::new();
    let mut length_of_a_round = Duration::ZERO;
    for round in 0..6 {
        let sources = ["a", "b", "c"].map(|name| format!("{name}{round}"));
        sources
            .iter()
            .for_each(|source| write_cases(&folder, source));
        let started = Instant::now();
        let mut writers = sources.clone().map(|source| start_import(&folder, &source));
        if round > 0 {
            std::thread::sleep(length_of_a_round.mul_f64(rng.f64()));
            writers[rng.usize(..3)].kill().unwrap();
        }
        for (source, writer) in sources.iter().zip(&mut writers) {
            let status = writer.wait().unwrap().code();
            assert!(matches!(status, Some(0) | None), "{status:?}");
            promised.extend(
                (0..CASES)
                    .filter(|_| status.is_some())
                    .map(|case| format!("{source} {case}")),
            );
        }
        length_of_a_round = started.elapsed();
        let stored = inputs(&folder);
        assert!(stored.is_superset(&promised), "round {round}");
        promised = stored;
    }
    assert!(promised.len() >= 13 * CASES);
}

#[test]
fn a_file_that_appears_during_a_comparison_is_kept() {
    let folder = Folder::with_case("", "");
    let flags = [
        "compare",
        "--with",
        "a=sh -c 'echo mine > page.html'",
        "--cases",
        "cases",
    ];
    let ran = folder.judge(&[&flags[..], &["--html", "page.html", "--budget", "0.1"]].concat());
    ran.exits(2).says("is left alone");
    assert_eq!(folder.read("page.html"), "mine\n");
}

#[test]
fn two_tools_added_at_once_both_reach_the_manifest() {
    let folder = bare_workspace();
    folder.judge(&["new", "p"]).exits(0);
    let start = |flag| {
        folder
            .command(&["new", "p", flag])
            .stdout(Stdio::null())
            .spawn()
            .unwrap()
    };
    for mut judge in ["--generator", "--validator", "--checker"].map(start) {
        assert!(judge.wait().unwrap().success());
    }
    assert_eq!(
        folder
            .read("problems/p/Cargo.toml")
            .matches("[[bin]]")
            .count(),
        3
    );
}
