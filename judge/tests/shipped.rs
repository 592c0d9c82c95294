//! Every solution and variant in this repository, on its problem's own cases.

mod support;

use std::collections::BTreeSet;
use std::process::Command;
use support::{JUDGE, Ran};

fn judge(args: &[&str]) -> Ran {
    let repository = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
    Ran::from(
        Command::new(JUDGE)
            .args(args)
            .args(["--format", "json"])
            .current_dir(repository),
    )
}

#[test]
fn every_solution_and_variant_is_accepted() {
    // This is about answers, so a slow or busy machine must not fail it.
    let ran = judge(&["run", "--variants", "--time-limit", "30", "--jobs", "2"]);
    let failures: Vec<_> = ran
        .json()
        .into_iter()
        .filter(|case| case["verdict"] != "AC")
        .collect();
    assert!(failures.is_empty(), "{failures:#?}");
    assert_eq!(ran.status, 0, "{}", ran.stderr);

    let judged: BTreeSet<String> = ran.column("solution").into_iter().collect();
    let listed = judge(&["list"]).json();
    let solutions = listed
        .iter()
        .map(|problem| 1 + problem["variants"].as_array().unwrap().len());
    assert_eq!(
        judged.len(),
        solutions.sum::<usize>(),
        "some solution met no case"
    );
}
