//! The walk of `docs/tutorial.md`, with a judge that is installed from its crate.

use crate::harness::{Listener, REPOSITORY, printed_command, problem, share_builds};
use crate::support::{Folder, Ran};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const TUTORIAL: &str = "docs/tutorial.md";

/// Packages the judge, installs it from the crate, and deletes the crate's sources.
fn install(folder: &Folder) -> PathBuf {
    let tests_folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let cargo = |args: &[&str]| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .args(args)
            .args(["--offline", "--target-dir"])
            .arg(tests_folder.join("install"));
        cargo
    };
    let mut package = cargo(&["package", "-p", "judge", "--no-verify", "--allow-dirty"]);
    Ran::from(package.current_dir(REPOSITORY)).exits(0);
    let name = concat!("judge-", env!("CARGO_PKG_VERSION"));
    let archive = tests_folder.join(format!("install/package/{name}.crate"));
    // The times in a crate are fixed, which would make Cargo take an old build for fresh.
    Ran::from(
        Command::new("tar")
            .arg("-xmf")
            .arg(archive)
            .current_dir(folder.path("")),
    )
    .exits(0);

    // With this build's folder and profile, the dependencies are already compiled.
    let mut install = cargo(&[
        "install", "--locked", "--debug", "--path", name, "--root", ".",
    ]);
    install
        .env("CARGO_BUILD_BUILD_DIR", tests_folder.parent().unwrap())
        .env("CARGO_PROFILE_DEV_DEBUG", "false");
    Ran::from(install.current_dir(folder.path(""))).exits(0);
    fs::remove_dir_all(folder.path(name)).unwrap();
    folder.path("bin/judge")
}

/// The tutorial's blocks of Rust, in order.
fn tutorial_sources() -> Vec<String> {
    let text = fs::read_to_string(Path::new(REPOSITORY).join(TUTORIAL)).unwrap();
    let blocks = text.split("```rust\n").skip(1);
    blocks
        .map(|block| block.split("```").next().unwrap().to_owned())
        .collect()
}

#[test]
fn from_the_install_to_the_submission() {
    let folder = Folder::new();
    let installed = install(&folder);
    Ran::from(
        Command::new(&installed)
            .args(["init", "my contests"])
            .current_dir(folder.path("")),
    )
    .exits(0);
    let root = folder.path("my contests");
    let target = share_builds(&root);
    let command = |place: &str| {
        let mut command = Command::new(&installed);
        command
            .current_dir(root.join(place))
            .env("CARGO_TARGET_DIR", &target)
            .env("NO_COLOR", "1");
        command
    };
    Ran::from(command("").arg("run"))
        .exits(0)
        .says("Score 100/100");

    let mut listener = Listener::start(command("").args(["listen", "--once"]));
    listener.post(&problem(
        "A. Best Stretch",
        "https://example.com/contests/cup1/a",
        "5\n2 -3 4 -1 2\n",
        "5\n",
    ));
    listener.post(&problem(
        "B. Echo",
        "https://example.com/contests/cup1/b",
        "2\n7 8\n",
        "7 8\n",
    ));
    assert!(listener.judge.child.wait().unwrap().success());
    Ran::from(command("").args(["run", "cup1/b"])).exits(0);

    let judge = |args: &[&str]| Ran::from(command("problems/cup1/a").args(args));
    let write =
        |file: &str, text: &str| fs::write(root.join("problems/cup1/a").join(file), text).unwrap();
    // The last block belongs to the part on pruning.
    let [buggy, naive, generator, validator, _] = &tutorial_sources()[..] else {
        panic!("{TUTORIAL} has other blocks of Rust than this test expects");
    };
    write("src/main.rs", buggy);
    judge(&["run"]).exits(0);

    judge(&["new", ":naive", "--generator", "--validator"]).exits(0);
    write("src/bin/cup1-a-naive.rs", naive);
    write("tools/generator.rs", generator);
    write("tools/validator.rs", validator);
    let found = judge(&[
        "stress",
        "--seed",
        "1",
        "--rounds",
        "100",
        "--shrink-seconds",
        "600",
    ]);
    found
        .exits(1)
        .says("against cup1/a:naive")
        .says("Shrunk to");
    assert_eq!(
        folder.read("my contests/testcases/cup1/a/stress-1.in"),
        "1\n-1\n"
    );
    let reproduce = || Ran::from(command("").args(printed_command(&found.stdout)));
    reproduce().exits(1).says("WA");

    write(
        "src/main.rs",
        &buggy.replace("let mut best: i64 = 0;", "let mut best = i64::MIN;"),
    );
    reproduce().exits(0);
    judge(&["stress", "--seed", "1", "--rounds", "100"]).exits(0);

    let ones = format!("15000\n{}\n", "1 ".repeat(15000));
    folder
        .write("big/long.in", ones)
        .write("big/long.out", "15000\n");
    judge(&["import", folder.path("big").to_str().unwrap()]).exits(0);
    let compared = judge(&["compare", "--budget", "1", "--format", "json"]);
    let entries = &compared.exits(0).json()[0]["entries"];
    assert_eq!(entries[1]["name"], "cup1/a:naive");
    let winner = entries[0]["name"].as_str().unwrap();

    let submission = folder.path("submit.rs");
    judge(&["bundle", winner, "-o", submission.to_str().unwrap()]).exits(0);
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "submit.rs"]);
    Ran::from(rustc.current_dir(folder.path(""))).exits(0);
    let cases = "my contests/testcases/cup1/a";
    let submitted = folder.judge(&["run", "--cmd", "./submit", "--cases", cases]);
    submitted.exits(0).says("3 AC");
}
