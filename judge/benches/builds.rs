//! How long a contestant waits for builds, in a new workspace. `JUDGE` names another judge to time.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::Path;
use std::process::Command;

const MANY_PROBLEMS: usize = 500;

/// Runs the judge in `root`, and prints the CPU time of all that it started.
fn time(label: &str, root: &Path, arguments: &[&str]) {
    let judge = std::env::var("JUDGE").unwrap_or(env!("CARGO_BIN_EXE_judge").to_owned());
    let mut shell = Command::new("sh");
    shell.args([
        "-c",
        r#""$0" "$@" >/dev/null; [ $? -le 1 ] && times"#,
        &judge,
    ]);
    let output = shell
        .args(arguments)
        .current_dir(root)
        .env_remove("CARGO_TARGET_DIR")
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    // The second line is the children's, as `0m1.50s 0m0.25s`.
    let text = String::from_utf8(output.stdout).unwrap();
    let seconds = text.split_whitespace().skip(2).map(|time| {
        let (minutes, seconds) = time.trim_end_matches('s').split_once('m').unwrap();
        60.0 * minutes.parse::<f64>().unwrap() + seconds.parse::<f64>().unwrap()
    });
    println!("{label:<52}{:>7.2} s", seconds.sum::<f64>());
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    let edit = |file: &str| {
        let mut file = OpenOptions::new()
            .append(true)
            .open(root.join(file))
            .unwrap();
        writeln!(file, "// An edit.").unwrap();
    };
    let (solution, library) = ("problems/sample/src/main.rs", "shared/src/bits.rs");
    let (run, stress) = (["run", "sample"], ["stress", "sample", "--rounds", "1"]);
    time("judge init", root, &["init"]);
    time("The first run", root, &run);
    time("A run with nothing to build", root, &run);
    edit(solution);
    time("A run after an edit", root, &run);
    fs::write(root.join("testcases/sample/single.out"), "wrong").unwrap();
    time("The first --debug", root, &["run", "sample", "--debug"]);
    time(
        "The first stress, whose generator uses the library",
        root,
        &stress,
    );
    edit(library);
    time("A run after an edit to the library", root, &run);

    let manifest = fs::read_to_string(root.join("template/manifest.toml")).unwrap();
    for name in (0..MANY_PROBLEMS).map(|number| format!("p{number}")) {
        let problem = root.join("problems").join(&name);
        fs::create_dir_all(problem.join("src")).unwrap();
        fs::write(
            problem.join("Cargo.toml"),
            manifest.replace("{{name}}", &name),
        )
        .unwrap();
        fs::copy(root.join("template/main.rs"), problem.join("src/main.rs")).unwrap();
    }
    time("The first run among 500 problems", root, &run);
    time("Another, with nothing to build", root, &run);
}
