//! Every released command, flag and value is still understood.

use crate::{Folder, judge};

const CASES: &[&str] = &["--cases=x", "--case=x --case=y", "--trust"];

const RULES: &[&str] = &[
    "--time-limit=0.5 --memory-limit=0.5 --output-limit=0.5 --tolerance=1e-9",
    "--compare=default",
    "--compare=exact",
    "--compare=tokens",
    "--compare=floats",
    "--checker=x --interactor=x --protocol=testlib",
    "--protocol=kattis",
    "--input-file=x --output-file=y --ignore-case --checker-args=x",
    "--objective=min",
    "--objective=max",
];

const FORMATS: &[&str] = &["--format=table", "--format=json"];

/// Arguments are checked from the left, so a final `--help` is reached only if all are good.
#[track_caller]
fn assert_understood(command: &str, groups: &[&[&str]]) {
    let folder = Folder::new();
    for arguments in groups.concat() {
        let ran = judge(&folder, &format!("{command} {arguments} --help"));
        assert_eq!(ran.status, 0, "{command} {arguments}: {}", ran.stderr);
    }
}

#[test]
fn of_the_commands_that_judge() {
    let run = [
        "a b:c --variants --debug --watch --jobs=2",
        "--cmd=x -w -j2",
        "--fail-fast --format=json --summary",
    ];
    assert_understood("run", &[&run, CASES, RULES, FORMATS]);

    let compare = [
        "a:b a:c --with=x=y --with=y=z --no-variants --skip-slow --budget=0.5",
        "--html=x --save=y --baseline=z --format=markdown",
        "--sweep=A=1,2 --generate=2 --size=2..8 --seed=1 --family=x --reference=x",
        "--sizes=2..8 --generator=x --validator=x --reference-cmd=x",
        "--generate=2 --no-reference",
    ];
    assert_understood("compare", &[&compare, CASES, RULES, FORMATS]);

    let bundle = [
        "a --for=x --output=x --minify --rustc=x",
        "-ox --no-proof",
        "--whole --unpruned=x --no-minify --compile-only",
    ];
    assert_understood("bundle", &[&bundle, CASES, RULES]);

    let stress = [
        "a --seed=1 --size=2..8 --rounds=1 --seconds=0.5 --shrink-seconds=0.5 --save-to=x",
        "--size=8 --reference=x --family=x",
        "--cmd=x --reference-cmd=x --generator=x --validator=x",
        "--no-reference",
    ];
    assert_understood("stress", &[&stress, RULES]);
    assert_understood(
        "try",
        &[&["a --save=x --accept --debug", "--cmd=x --by-hand"]],
    );
}

#[test]
fn of_the_other_commands() {
    assert_understood("", &[&["-h", "-V", "--version"]]);
    assert_understood("list", &[FORMATS]);
    assert_understood("init", &[&["x", "x --problem=y"]]);
    assert_understood("upgrade", &[&["--dry-run", "--set-aside"]]);
    assert_understood(
        "new",
        &[&["a --checker --interactor --generator --validator"]],
    );
    assert_understood("import", &[&["x", "a x"]]);
    assert_understood("listen", &[&["--port=1327 --once"]]);
    assert_understood(
        "completions",
        &[&["bash", "elvish", "fish", "powershell", "zsh"]],
    );
}

#[test]
fn help_does_not_excuse_a_bad_argument() {
    for bad in [
        "run --no-such-flag",
        "run --compare=x",
        "run --debug=x",
        "run --cmd",
        "init x y",
    ] {
        judge(&Folder::new(), &format!("{bad} --help")).exits(2);
    }
}
