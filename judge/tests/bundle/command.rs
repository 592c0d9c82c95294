//! Sites, the proof, the size limit and the output file.

use crate::fixture::Fixture;
use std::os::unix::fs::{PermissionsExt, symlink};

fn answering(answer: &str) -> Fixture {
    let library = "pub fn answer() -> u32 {\n    // The answer to everything.\n        let six = 6; six * 7\n}\n";
    let fixture = Fixture::new(library, "fn main() { println!(\"{}\", shared::answer()); }");
    fixture.case("", answer);
    fixture
}

#[test]
fn the_proof_names_its_compiler_and_only_the_bundle_is_on_standard_output() {
    let ran = answering("42").bundle(&[]);
    ran.exits(0)
        .says(&format!("p for luogu: {} of 50000 bytes", ran.stdout.len()));
    ran.says("Compiled with rustc 1.")
        .says("--edition 2024 -C opt-level=2")
        .says("Score 100/100");
    assert!(ran.stdout.starts_with("fn main()") && !ran.stdout.contains("Score"));
}

#[test]
fn a_bundle_that_fails_leaves_the_output_file_as_it_was() {
    let fixture = answering("43");
    fixture
        .bundle(&["--no-proof", "-o", "out.rs"])
        .exits(0)
        .says("Neither compiled nor judged");
    let earlier = fixture.read("out.rs");
    fixture.write("shared/src/lib.rs", "pub fn answer() -> u32 { 41 }");
    fixture
        .bundle(&["-o", "out.rs"])
        .exits(1)
        .says("1  WA")
        .says("fails its cases");
    fixture.write("shared/src/lib.rs", "pub fn answer() -> u32 { \"43\" }");
    fixture
        .bundle(&["-o", "out.rs"])
        .exits(1)
        .says("does not compile")
        .says("shared/src/lib.rs:1: mismatched types");
    assert_eq!(fixture.read("out.rs"), earlier);

    fixture.write("shared/src/lib.rs", "pub fn answer() -> u32 { 43 }");
    fixture.bundle(&["-o", "out.rs"]).exits(0);
    assert!(fixture.read("out.rs").contains("43"));
}

#[test]
fn the_proof_uses_the_problems_checker_and_skips_slow_cases() {
    let fixture = answering("any even number");
    fixture
        .write("problems/p/src/bin/p-naive.rs", "fn main() { println!(\"2\"); }")
        .write("problems/p/problem.toml", "[variants.naive]\nslow = [\"hard\"]")
        .write("testcases/p/hard.in", "")
        .write(
            "problems/p/tools/checker.rs",
            "fn main() { assert_eq!(std::fs::read(std::env::args().nth(2).unwrap()).unwrap(), b\"2\\n\"); }",
        );
    fixture.depend_on("[[bin]]\nname = \"p-checker\"\npath = \"tools/checker.rs\"");
    fixture
        .judge(&["bundle", "p:naive"])
        .exits(0)
        .says("1 AC, 1 skipped");
}

#[test]
fn without_cases_nothing_is_proven() {
    let fixture = Fixture::new("", "fn main() { println!(\"1\"); }");
    assert_eq!(
        fixture
            .bundle(&[])
            .exits(2)
            .says("no case")
            .says("--no-proof")
            .stdout,
        ""
    );
    let ran = fixture.bundle(&["--compile-only"]);
    assert!(
        ran.exits(0)
            .says("Compiled with")
            .says("Not judged")
            .stdout
            .contains("fn main")
    );
    let ran = fixture.bundle(&["--case", "zz"]);
    assert!(!ran.exits(2).says("zz").stderr.contains("Compiled"));
    fixture.write("other/a.in", "").write("other/a.ans", "1");
    fixture.bundle(&["--cases", "other"]).exits(0);
}

#[test]
fn another_compiler_can_be_named_and_its_faults_are_not_the_bundles() {
    let fixture = answering("42");
    let script =
        "#!/bin/sh\n[ \"$1\" = --version ] && echo 'rustc 1.0.0 (wrapped)' || exec rustc \"$@\"\n";
    fixture.write("old-rustc", script);
    std::fs::set_permissions(
        fixture.path("old-rustc"),
        std::fs::Permissions::from_mode(0o755),
    )
    .unwrap();
    fixture
        .bundle(&["--rustc", "./old-rustc"])
        .exits(0)
        .says("Compiled with rustc 1.0.0 (wrapped)");
    fixture
        .bundle(&["--rustc", "./absent"])
        .exits(2)
        .says("cannot run the compiler");
    fixture.write("sites.toml", "[sites.luogu]\nflags = [\"-Copt-level=9\"]");
    fixture
        .bundle(&[])
        .exits(2)
        .says("cannot compile even an empty program");
}

#[test]
fn the_limit_calls_for_minifying_and_then_for_a_list_of_calls() {
    let fixture = answering("42");
    let with_limit = |limit: usize| {
        fixture.write(
            "sites.toml",
            format!("format = 1\n[sites.tiny]\nedition = 2021\nsize_limit = {limit}"),
        );
        fixture.bundle(&["--for", "tiny", "--no-proof"])
    };
    let readable = with_limit(9999).stdout;
    assert!(readable.contains("// The answer"));
    assert_eq!(with_limit(readable.len()).stdout, readable);
    let spaceless = with_limit(readable.len() - 1);
    spaceless
        .exits(0)
        .says("libraries minified, with every name kept");
    assert!(spaceless.stdout.contains("{let six=6;six*7}"));
    let ran = fixture.bundle(&["--for", "tiny", "--no-proof", "--no-minify"]);
    ran.exits(1)
        .says("too large by 1 byte.")
        .says("leave out --no-minify");
    let minified = with_limit(spaceless.stdout.len() - 1);
    minified.exits(0).says("names shortened").says("obfuscated");
    assert!(minified.stdout.contains("{let a=6;a*7}"));
    let ran = with_limit(minified.stdout.len() - 1);
    ran.exits(1)
        .says("too large by 1 byte.")
        .says("48  are the solution's own code")
        .says("come with `shared::answer`, called at problems/p/src/main.rs:1");
    assert_eq!(ran.stdout, "");
}

#[test]
fn a_mistake_about_sites_is_named() {
    let fixture = answering("42");
    fixture
        .bundle(&["--for", "codeforce"])
        .exits(2)
        .says("did you mean \"codeforces\"");
    for (table, complaint) in [
        (
            "format = 1\n[sites.x]\nsize_limt = 1",
            "sites.toml, line 3: unknown field `size_limt`",
        ),
        (
            "format = 1\n[sites.x]\nedition = \"2020\"",
            "sites.toml, line 3: the edition is",
        ),
        (
            "format = 1\n\n[sites.x]\nedition = 2021",
            "sites.toml, line 3: a new site needs",
        ),
        ("format = 2", "has format 2"),
    ] {
        fixture.write("sites.toml", table);
        fixture.bundle(&["--for", "x"]).exits(2).says(complaint);
    }
}

#[test]
fn the_users_own_files_are_never_replaced() {
    let fixture = answering("42");
    let write_to = |file: &str| fixture.bundle(&["--no-proof", "-o", file]);
    fixture
        .write("idea.rs", "fn main() {}")
        .write("notes.rs", "// Try a greedy order.\n")
        .write("solve.py", "print(42)");
    symlink("shared/src/lib.rs", fixture.path("link.rs")).unwrap();
    // A bundle that has been pasted into a crate is now the user's source.
    write_to("pasted.rs").exits(0);
    fixture.write("problems/p/src/bin/p-pasted.rs", fixture.read("pasted.rs"));
    for file in [
        "problems/p/src/main.rs",
        "problems/p/src/bin/p-pasted.rs",
        "link.rs",
        "idea.rs",
        "notes.rs",
        "solve.py",
        "Cargo.toml",
        "testcases/p/1.out",
    ] {
        let before = fixture.read(file);
        write_to(file).exits(2).says("is left alone");
        assert_eq!(fixture.read(file), before);
    }
    write_to("shared").exits(2).says("is left alone");
    write_to("nowhere/out.rs")
        .exits(2)
        .says("there is no folder");
    for _ in 0..2 {
        write_to("problems/p/submit.rs").exits(0);
    }
    write_to("/dev/stdout").exits(0).says("fn answer");
}
