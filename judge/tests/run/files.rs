//! Source files and ordinary Cargo packages as solutions.

use crate::support::{Folder, Ran};
use std::path::PathBuf;
use walkdir::WalkDir;

const RUST: &str = r#"fn main() {
    let gen: u8 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
    println!("{}", gen * 2);
}"#;
const C: &str = "#include <stdio.h>\n#include \"my factor.h\"\n\
                 int main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n * FACTOR); }";

/// As oj leaves it.
fn with_tests() -> Folder {
    let folder = Folder::new();
    folder
        .write("test/sample-1.in", "21\n")
        .write("test/sample-1.out", "42\n");
    folder.write("my factor.h", "#define FACTOR 2");
    folder
}

fn run(folder: &Folder, words: &[&str]) -> Ran {
    folder.judge(&[&["run", "--format", "json", "--time-limit", "20"], words].concat())
}

fn paths(folder: &Folder) -> Vec<PathBuf> {
    let walk = WalkDir::new(folder.path(""))
        .sort_by_file_name()
        .into_iter();
    walk.map(|entry| entry.unwrap().into_path()).collect()
}

#[test]
fn each_language_is_judged_and_leaves_nothing_beside_its_file() {
    let folder = with_tests();
    let sources = [
        ("a.rs", RUST),
        ("a.c", C),
        ("-a b.cpp", C),
        ("a.py", "print(2 * int(input()))"),
    ];
    for (file, text) in sources {
        let before = paths(folder.write(file, text));
        run(&folder, &["--", file]).gets("AC");
        assert_eq!(paths(&folder), before);
    }
    let ran = folder.judge(&[
        "compare", "a.c", "a.rs", "--budget", "0.2", "--format", "json",
    ]);
    assert_eq!(
        ran.exits(0).json()[0]["entries"].as_array().unwrap().len(),
        2
    );
    for (file, _) in sources {
        run(folder.write(file, "}{"), &["--", file]).gets("CE");
    }
    run(&folder, &["b.cpp"]).exits(2).says("there is no file");
}

#[test]
fn an_edited_header_is_built_again() {
    let folder = with_tests();
    run(folder.write("a.c", C), &["a.c"]).gets("AC");
    run(folder.write("my factor.h", "#define FACTOR 3"), &["a.c"]).gets("WA");
}

#[test]
fn debug_finds_an_overflow_in_c_and_in_rust() {
    let folder = with_tests();
    folder
        .write("a.c", C)
        .write("a.rs", RUST)
        .write("test/sample-1.in", "2000000000\n");
    run(&folder, &["a.c", "--debug"])
        .gets("WA")
        .says("signed integer overflow");
    run(
        folder.write("test/sample-1.in", "200\n"),
        &["a.rs", "--debug"],
    )
    .gets("WA")
    .says("panicked at a.rs:3");
}

#[test]
fn a_user_adds_a_language_and_a_missing_compiler_is_named() {
    let folder = with_tests();
    let table = "[languages.shell]\nextensions = ['sh']\nbuild = 'cp {source} {out}/{name}'\n\
                 run = 'sh {out}/{name}'\n\
                 [languages.c]\nextensions = ['c']\nbuild = 'no-such-cc {source}'\nrun = 'true'";
    folder.write(".config/judge/languages.toml", table);
    run(folder.write("a.sh", "echo 42"), &["a.sh"]).gets("AC");
    let ran = run(folder.write("a.c", C), &["a.c"]);
    assert!(ran.exits(2).says("no-such-cc").stdout.is_empty());
}

#[test]
fn stress_takes_source_files_and_places_a_generators_arguments() {
    let folder = with_tests();
    folder
        .write("a.c", C)
        .write("brute.py", "n = int(input()); print(2 * n + (n == 3))")
        .write(
            "gen.py",
            "import sys; assert sys.argv[2:] == ['--seed=7']; print(sys.argv[1])",
        );
    let flags = [
        "--reference",
        "brute.py",
        "--generator",
        "gen.py {size} --seed={seed}",
    ];
    let bounds = ["--seed", "7", "--size", "3..3", "--shrink-seconds", "0.001"];
    let ran = folder.judge(&[&["stress", "a.c"], &flags[..], &bounds].concat());
    ran.exits(1).says("judge run a.c --case stress-1");
    assert_eq!(folder.read("test/stress-1.in"), "3\n");
}

#[test]
fn an_ordinary_package_is_judged_and_bundled_as_it_is() {
    let folder = Folder::new();
    let manifest = "[package]\nname = 'abc'\nedition = '2018'\n\
                    [dependencies]\nmine = { path = 'mine' }";
    folder
        .write("Cargo.toml", manifest)
        .write(
            "mine/Cargo.toml",
            "[package]\nname = 'mine'\nedition = '2021'",
        )
        .write("mine/src/lib.rs", "pub const ANSWER: u32 = 42;")
        .write(
            "src/bin/a.rs",
            "fn main() { println!(\"{}\", mine::ANSWER) }",
        )
        .write("src/bin/b.rs", "fn main() { broken }")
        .write("testcases/a/1.in", "")
        .write("testcases/a/1.out", "42\n")
        .write(
            "sites.toml",
            "format = 1\n[sites.school]\nedition = '2021'\nsize_limit = 999",
        );
    let before = paths(&folder);
    run(&folder, &["a"]).gets("AC");
    run(&folder, &["src/bin/a.rs"]).gets("AC");
    let from_above = [folder.path("a"), folder.path("")].map(|name| name.display().to_string());
    run(&Folder::new(), &[&from_above[0]]).gets("AC");
    run(&Folder::new(), &[&from_above[1]])
        .says("\"AC\"")
        .says("CE");
    run(&folder, &["c"]).exits(2).says("no binary \"c\"");
    folder
        .judge(&["bundle", "a", "--for", "school"])
        .exits(0)
        .says("ANSWER: u32 = 42");
    assert_eq!(
        folder
            .judge(&["list", "--format", "json"])
            .column("problem"),
        ["a", "b"]
    );
    assert_eq!(paths(&folder), before);
}

#[test]
fn a_contest_that_its_archive_leaves_out_of_the_workspace_is_judged_from_there() {
    let folder = Folder::new();
    let manifest = "[package]\nname = 'old'\nedition = '2021'\n\
                    [package.metadata.cargo-compete.bin]\n\
                    a = { problem = 'https://atcoder.jp/contests/old/tasks/old_a' }\n\
                    [dependencies]\nmine = { path = '../mine' }";
    folder
        .write("Cargo.toml", "[workspace]\nmembers = ['mine']")
        .write("mine/Cargo.toml", "[package]\nname = 'mine'")
        .write("mine/src/lib.rs", "pub const ANSWER: u32 = 42;")
        .write("old/Cargo.toml", manifest)
        .write(
            "old/src/bin/a.rs",
            "fn main() { println!(\"{}\", mine::ANSWER) }",
        )
        .write("old/testcases/a/1.in", "")
        .write("old/testcases/a/1.out", "42\n");
    let before = paths(&folder);
    for name in ["old/", "old/a"] {
        assert_eq!(
            run(&folder, &[name]).gets("AC").column("solution"),
            ["old/a"]
        );
    }
    let bundled = folder.judge(&["bundle", "old/a", "--no-proof"]);
    bundled.exits(0).says("add --for atcoder");
    assert_eq!(paths(&folder), before);
}

#[test]
fn a_solution_waits_for_no_library_that_it_does_not_name() {
    let folder = Folder::workspace();
    let manifest =
        "[package]\nname = 'p'\nedition = '2021'\n[dependencies]\nmine = { path = '../../mine' }";
    folder
        .add_problem("p", "fn main() { println!(\"0\") }")
        .write("problems/p/Cargo.toml", manifest)
        .write(
            "mine/Cargo.toml",
            "[package]\nname = 'mine'\nedition = '2021'",
        )
        .write("mine/src/lib.rs", "it does not compile")
        .write("testcases/p/1.in", "")
        .write("testcases/p/1.out", "0\n");
    run(&folder, &["p"]).gets("AC");
    folder.write(
        "problems/p/src/main.rs",
        "fn main() { println!(\"{}\", mine::before(0)) }",
    );
    run(&folder, &["p"]).gets("CE");
    folder.write("mine/src/lib.rs", "pub fn before(n: u8) -> u8 { n - 1 }");
    run(&folder, &["p", "--debug"])
        .gets("WA")
        .says("panicked at mine/src/lib.rs:1");
    // The build with checks has not taken the plain one's place.
    run(&folder, &["p", "--cmd", "target/release/p"]).gets("WA");
}

#[test]
fn try_takes_a_command_and_lets_the_user_answer() {
    let folder = Folder::new();
    folder
        .write("typed", "5\n")
        .write("ask", "echo '? 1'; read reply; echo \"! $reply\"; exit 3");
    let attempt = |flags: &[&str]| {
        let typed = std::fs::File::open(folder.path("typed")).unwrap();
        Ran::from(folder.command(&["try"]).args(flags).stdin(typed))
    };
    assert_eq!(attempt(&["--cmd", "cat"]).exits(0).stdout, "5\n");
    let ran = attempt(&["--cmd", "sh ask", "--by-hand"]);
    assert_eq!(ran.exits(1).says("RE exit status 3").stdout, "? 1\n! 5\n");
}

#[test]
fn cargo_competes_cases_come_with_their_limits_and_comparison() {
    let folder = Folder::new();
    let manifest = "[package]\nname = 'abc'\nedition = '2021'\n\
                    [package.metadata.cargo-compete.bin]\nabc-h = { alias = 'ex' }\n\
                    [[bin]]\nname = 'abc-h'\npath = 'src/bin/h.rs'";
    folder
        .write("Cargo.toml", manifest)
        .write("src/bin/h.rs", "fn main() { println!(\"1000.5\") }")
        .write("testcases/ex/in/big.txt", "")
        .write("testcases/ex/out/big.txt", "1001\n");
    let judge = |rule: &str, flags: &[&str]| {
        let suite = format!(
            "---\ntype: Batch\ntimelimit: 1s 500ms\nmatch: {rule}\ncases:\n  - name: sample1\n    in: |\n      1\n    out: |\n      1000.50\n\
             extend:\n  - type: Text\n    path: ./ex\n    in: /in/*.txt\n    out: /out/*.txt\n"
        );
        folder
            .write("testcases/ex.yml", suite)
            .judge(&[&["run", "ex"], flags].concat())
    };
    let verdicts = |rule: &str| {
        judge(rule, &["--format", "json", "--trust"])
            .column("verdict")
            .join(" ")
    };
    judge("Lines", &[])
        .says("1.5 s")
        .says("sample1")
        .says("2 WA");
    assert_eq!(verdicts("{ Float: { absolute_error: 1e-3 } }"), "WA AC");
    assert_eq!(
        verdicts("{ Float: { relative_error: 1e-3, absolute_error: ~ } }"),
        "AC AC"
    );
    assert_eq!(
        verdicts(
            "{ Checker: { cmd: 'grep -q 1001 \"$EXPECTED_OUTPUT\" && grep -q 1000 \"$ACTUAL_OUTPUT\"', shell: Bash } }"
        ),
        "AC WA"
    );
    judge("Nearly", &[]).exits(2).says("ex.yml, line 4");
}

#[test]
fn cphs_cases_are_found_beside_their_file() {
    let folder = Folder::new();
    let problem = r#"{"name": "A", "timeLimit": 3000, "memoryLimit": 64, "interactive": false,
        "tests": [{"id": 7, "input": "21\n", "output": "42"},
        {"id": 8, "input": "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n", "output": "3"}]}"#;
    folder
        .write("a.rs", RUST)
        .write(".cph/.a.rs_0cc175b9c0f1b6a831c399e269772661.prob", problem);
    folder
        .judge(&["run", "a.rs"])
        .exits(1)
        .says("3 s, 64 MiB")
        .says("The start of the input:")
        .says("1 AC, 1 WA");
}

#[test]
fn a_script_runs_as_it_was_when_the_run_began_and_as_if_in_its_place() {
    let folder = with_tests();
    let script = "assert __name__ == '__main__' and [n for n in dir() if n[0] != '_'] == []\n\
                  import beside\nopen(__file__, 'w').write('print(0)')\nprint(beside.ANSWER)";
    folder
        .write("a.py", script)
        .write("beside.py", "ANSWER = 42");
    folder.write("test/2.in", "").write("test/2.out", "42\n");
    assert_eq!(run(&folder, &["a.py"]).column("verdict"), ["AC", "AC"]);
    assert_eq!(folder.read("a.py"), "print(0)");
}

#[test]
fn no_file_gets_the_cases_of_another() {
    let folder = Folder::new();
    folder.write("a.py", "print(1)").write("b.py", "print(2)");
    folder
        .write("tests/a/1.in", "")
        .write("tests/a/1.out", "1\n");
    run(&folder, &["a.py"]).gets("AC");
    run(&folder, &["b.py"]).exits(2).says("tests/b");

    let workspace = Folder::workspace();
    workspace
        .add_problem("p", "fn main() {}")
        .write("testcases/p/1.in", "")
        .write("b.py", "print(2)");
    run(&workspace, &["b.py"]).exits(2).says("testcases/b");
}
