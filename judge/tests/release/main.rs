//! What scripts and stored files rely on, as it was released. Fields, flags and sites may be
//! added and messages reworded, so nothing here pins those.
//!
//! Each release has a folder, named after its commit, of files that its judge read or wrote.
//! They are never edited. `.ci/release` holds the workspaces and the other binaries, and
//! `shared/tests/released_manual.rs` the library.

#[path = "../support/mod.rs"]
mod support;

mod flags;
mod json;
mod statuses;
mod stored;

use support::{Folder, Ran};

/// Runs the judge with arguments as they are typed in a shell.
fn judge(folder: &Folder, arguments: &str) -> Ran {
    let words = shlex::split(arguments).unwrap();
    folder.judge(&words.iter().map(String::as_str).collect::<Vec<_>>())
}

const ECHO: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";

/// A workspace whose problem `echo` has every setting, a variant `naive` and a case `near`.
fn echo_workspace() -> Folder {
    let folder = Folder::workspace();
    folder
        .add_problem("echo", ECHO)
        .write("problems/echo/src/bin/echo-naive.rs", ECHO)
        .write(
            "problems/echo/problem.toml",
            include_str!("973fe41/problem.toml"),
        )
        .write("testcases/echo/near.in", "1.005\n")
        .write("testcases/echo/near.out", "1.0\n");
    folder
}

/// A workspace whose problem `sum` has named files and subtasks, and passes one case of each.
fn scored_workspace() -> Folder {
    let folder = Folder::workspace();
    folder
        .add_problem(
            "sum",
            r#"fn main() { std::fs::copy("sum.in", "sum.out").unwrap(); }"#,
        )
        .write(
            "problems/sum/problem.toml",
            include_str!("392716e/problem.toml"),
        )
        .write("sites.toml", include_str!("392716e/sites.toml"));
    for (case, answer) in [
        ("small-1", "YES"),
        ("small-2", "no"),
        ("large-1", "yes"),
        ("large-2", "no"),
    ] {
        folder
            .write(&format!("testcases/sum/{case}.in"), "yes")
            .write(&format!("testcases/sum/{case}.out"), answer);
    }
    folder
}

const COMPARISONS: [&str; 2] = [
    include_str!("973fe41/comparison.json"),
    include_str!("392716e/comparison.json"),
];

/// Compares a right program that reports its effort with a wrong one, against the saved
/// comparison of the same two, and saves over it.
fn compare_with_saved(saved: &str) -> Ran {
    let folder = Folder::with_case("1\n", "1\n");
    folder
        .write(
            "right.sh",
            "cat; echo nodes 6 >>\"${JUDGE_COUNTERS:-/dev/null}\"",
        )
        .write("saved.json", saved);
    judge(
        &folder,
        "compare --cases cases --with 'right=sh right.sh' --with wrong=true --budget 1 \
         --baseline saved.json --save saved.json --format json",
    )
}
