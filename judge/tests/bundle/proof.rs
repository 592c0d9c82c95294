//! The proof is the site's: its compiler, its limits and its environment.

use crate::fixture::Fixture;
use crate::support::{Folder, Ran};
use std::os::unix::fs::PermissionsExt;

#[test]
fn a_call_that_is_too_new_for_the_site_is_named() {
    let library =
        "pub fn spare(n: u64) -> u64 { n.isqrt() }\npub fn root(n: u64) -> u64 { n.isqrt() }";
    let fixture = Fixture::new(library, "fn main() { shared::root(4); }");
    let site = "[sites.old]\nedition = 2021\nsize_limit = 9999\nrust = '1.60'";
    fixture.case("", "").write("sites.toml", site);
    let ran = fixture.bundle(&["--for", "old", "--minify"]);
    (ran.exits(1).says("old has Rust 1.60")).says("shared/src/lib.rs:2: `isqrt` needs Rust 1.84");
    assert_eq!(ran.stdout, "");
    fixture.write("problems/p/src/main.rs", "fn main() {}");
    (fixture.bundle(&["--for", "old"]).exits(0))
        .says("old's own compiler, Rust 1.60, was not used")
        .says("rustup toolchain install 1.60");
    fixture.write("sites.toml", site.replace('\'', ""));
    fixture.bundle(&["--for", "old"]).exits(2).says("in quotes");
}

#[test]
fn the_sites_compiler_is_used_if_rustup_has_it() {
    let fixture = Fixture::new("", "fn main() {}");
    let rustc = fixture.path("tools/old-rustc");
    let rustup = format!(
        "[ $1 = which ] && [ $3 = 1.75.0-host ] && echo {rustc:?} || printf '1.7.0-host\\n1.75.0-host\\nstable (default)\\n'"
    );
    let wrapper = "[ \"$1\" = --version ] && echo 'rustc 1.75.0 (wrapped)' || exec rustc \"$@\"";
    for (name, script) in [("tools/rustup", &*rustup), ("tools/old-rustc", wrapper)] {
        fixture.write(name, format!("#!/bin/sh\n{script}\n"));
        std::fs::set_permissions(fixture.path(name), PermissionsExt::from_mode(0o755)).unwrap();
    }
    let path = format!("{}:{}", fixture.path("tools").display(), env!("PATH"));
    let mut judge = fixture.command(&["bundle", "p", "--for", "cses", "--compile-only"]);
    let ran = Ran::from(judge.env("PATH", path));
    ran.exits(0).says("Compiled with rustc 1.75.0 (wrapped)");
    assert!(!ran.stderr.contains("was not used"));
}

#[test]
fn the_proof_sees_the_sites_variables_and_not_the_users() {
    let solution = r#"fn main() {
        let at_run = |name: &str| std::env::var(name).ok();
        println!("{:?} {:?} {:?}", option_env!("LOCAL"), at_run("LOCAL"), at_run("ONLINE_JUDGE"));
    }"#;
    let fixture = Fixture::new("", solution);
    fixture.case("", "None None Some(\"luogu\")");
    Ran::from(fixture.command(&["bundle", "p"]).env("LOCAL", "1")).exits(0);
}

#[test]
#[cfg(target_os = "linux")]
fn the_sites_limits_on_reserved_memory_and_the_stack_apply() {
    let reserving = "fn main() { std::hint::black_box(vec![0u8; 1 << 30]); }";
    let fixture = Fixture::new("", reserving);
    fixture.case("", "").bundle(&["--for", "qoj"]).exits(0);
    (fixture.bundle(&["--for", "dmoj"]).exits(1)).says("once it is reserved");

    let deep = "fn main() { std::hint::black_box(&mut [1u8; 4 << 20]); }";
    fixture.write("problems/p/src/main.rs", deep);
    fixture.write("sites.toml", "[sites.qoj]\nstack_limit = 1_048_576");
    fixture.bundle(&["--for", "dmoj"]).exits(0);
    fixture
        .bundle(&["--for", "qoj"])
        .exits(1)
        .says("stack overflow");
}

#[test]
fn a_sites_flags_start_no_program() {
    let fixture = Fixture::new("", "fn main() {}");
    let with = |flags: &str| {
        fixture.write("sites.toml", format!("[sites.luogu]\nflags = [{flags}]"));
        fixture.bundle(&["--no-proof"])
    };
    for flags in [
        "'-C', 'linker=./tool'",
        "'-O', '-Clink-arg=-B.'",
        "'--codegen=linker=./tool'",
        "'--cfg', '@more'",
        "'@more'",
        "'--extern', 'a=b.so'",
        "'-Zunstable-options'",
    ] {
        with(flags).exits(2).says("sites.toml").says("Take out");
    }
    with("'-O', '--cfg=a', '-C', 'target-cpu=native', '-Dwarnings'").exits(0);
}

#[test]
fn a_lone_files_bundle_is_replaced_and_its_errors_are_shown_without_a_proof() {
    let folder = Folder::new();
    let bundle = |source: &str, output: &str| {
        folder.write("a.rs", source);
        folder.judge(&["bundle", "a.rs", "--no-proof", "-o", output])
    };
    bundle("fn main() { print!(\"1\") }", "submit.rs").exits(0);
    bundle("fn main() { print!(\"2\") }", "submit.rs").exits(0);
    assert!(folder.read("submit.rs").contains('2'));
    bundle(&folder.read("submit.rs"), "a.rs").exits(2);
    bundle("\nfn main() { let _: u32 = \"a\"; }", "submit.rs").says("a.rs:2: mismatched types");
}
