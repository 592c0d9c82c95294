use crate::support::{Folder, Ran, utf16};

const DOUBLE: &str = r#"fn main() {
    let n: u8 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
    println!("{}", n * 2);
}"#;

fn workspace() -> Folder {
    let folder = Folder::workspace();
    folder.add_problem("double", DOUBLE);
    folder
        .write("testcases/double/small.in", "2")
        .write("testcases/double/small.out", "4");
    folder
}

#[test]
fn a_compile_error_stops_no_other_problem() {
    let folder = workspace();
    folder.add_problem("broken", "fn main() { let n: u8 = \"two\"; }");
    folder
        .write("testcases/broken/1.in", "")
        .write("testcases/broken/1.out", "");
    let ran = folder.judge(&["run", "--format", "json"]);
    assert_eq!(
        ran.exits(1).says("mismatched types").column("verdict"),
        ["CE", "AC"]
    );
    folder
        .judge(&["run"])
        .says("1 of 2 solutions passed. The others: broken");

    let mut inside = folder.command(&["run", "--format", "json"]);
    Ran::from(inside.current_dir(folder.path("problems/double/src"))).gets("AC");
    folder
        .judge(&["run", "duoble"])
        .exits(2)
        .says("did you mean \"double\"?");
}

#[test]
fn the_debug_flag_finds_an_overflow() {
    let folder = workspace();
    folder
        .write("testcases/double/big.in", "200")
        .write("testcases/double/big.out", "400");
    folder
        .judge(&["run", "double"])
        .exits(1)
        .says("--case big --debug");
    let ran = folder.judge(&[
        "run", "double", "--case", "big", "--debug", "--format", "json",
    ]);
    ran.gets("WA")
        .says("main.rs:3")
        .says("multiply with overflow");
}

#[test]
fn a_variant_skips_the_cases_it_declares_slow() {
    let folder = workspace();
    folder.write(
        "problems/double/src/bin/double-four.rs",
        "fn main() { println!(\"4\") }",
    );
    folder
        .write("testcases/double/hard-1.in", "9")
        .write("testcases/double/hard-1.out", "18");
    folder.judge(&["run", "double:four"]).exits(1);

    folder.write(
        "problems/double/problem.toml",
        "[variants.four]\nslow = [\"hard-*\"]",
    );
    folder
        .judge(&["run", "--variants"])
        .exits(0)
        .says("Score 50/100: 1 AC, 1 skipped")
        .says("All 2");
    folder
        .judge(&["run", "double:four", "--case", "hard-1"])
        .exits(1);
    folder
        .judge(&["run", "double:four", "--cases", "testcases/double"])
        .exits(1);
    let listed = &folder.judge(&["list", "--format", "json"]).json()[0];
    assert_eq!(
        (&listed["variants"][0], &listed["cases"]),
        (&"four".into(), &2.into())
    );
}

#[test]
fn a_problems_own_checker_is_used_and_blamed() {
    let folder = workspace();
    let run = || folder.judge(&["run", "double", "--format", "json"]);
    folder.write(
        "problems/double/tools/checker.rs",
        "fn main() { std::process::exit(1) }",
    );
    run().exits(2).says("is not built");

    let manifest = folder.read("problems/double/Cargo.toml");
    let entry = "[[bin]]\nname = \"double-checker\"\npath = \"tools/checker.rs\"\n";
    folder.write("problems/double/Cargo.toml", manifest + entry);
    run().gets("WA");
    folder
        .judge(&["run", "double", "--compare", "tokens"])
        .exits(0);
    folder.write("problems/double/tools/checker.rs", "fn main() { oops }");
    run()
        .gets("JE")
        .says("the checker of double does not compile");
}

#[test]
fn settings_are_read_as_saved_and_mistakes_are_located() {
    let folder = workspace();
    let list = |settings: &[u8]| {
        folder
            .write("problems/double/problem.toml", settings)
            .judge(&["list"])
    };
    let settings = "format = 1\ntime_limit\u{a0}= 3\nmemory_limit = 64.5\n";
    for saved in [
        utf16(settings),
        format!("\u{feff}{}\x1a", settings.replace('\n', "\r")).into(),
    ] {
        list(&saved).exits(0).says("3 s, 64.5 MiB");
    }
    list(b"format = 1\ntime_limt = 3")
        .exits(2)
        .says("problem.toml, line 2")
        .says("time_limt");
    list(b"\n\ntime_limit = -1")
        .exits(2)
        .says("line 3: a limit is a number");
    list(b"\n[variants.gone]\nslow = []")
        .exits(2)
        .says("line 2: double has no variant");
    list(b"format = 2\nnovelty = 1")
        .exits(2)
        .says("install a newer judge");
    list(b"\ntitle = \"\xff\"")
        .exits(2)
        .says("line 2: the text is not UTF-8");
}

#[test]
fn what_stops_cargo_is_named_with_its_remedy() {
    let folder = workspace();
    folder.write("problems/stray/notes.txt", "");
    folder
        .judge(&["run"])
        .exits(2)
        .says("stray has no Cargo.toml")
        .says("Move the folder");
    folder.write("problems/stray/Cargo.toml", "[package");
    folder
        .judge(&["run"])
        .exits(2)
        .says("stray/Cargo.toml stops Cargo")
        .says("Mend it");
}
