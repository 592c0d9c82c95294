//! Other people's crates, from a registry in a folder.

use crate::fixture::Fixture;

/// Each crate is a name, the rest of its manifest, and its source. The problem has the first.
fn with_registry(crates: &[(&str, &str, &str)], solution: &str) -> Fixture {
    let fixture = Fixture::new("", solution);
    let sources = "[source.crates-io]\nreplace-with = 'own'\n[source.own]\ndirectory = 'registry'";
    fixture.write(".cargo/config.toml", sources);
    for (name, manifest, source) in crates {
        let package = format!("[package]\nname = '{name}'\nversion = '1.0.0'\nlicense = 'MIT'\n");
        fixture
            .write(&format!("registry/{name}/Cargo.toml"), package + manifest)
            .write(
                &format!("registry/{name}/.cargo-checksum.json"),
                r#"{"files": {}}"#,
            )
            .write(
                &format!("registry/{name}/LICENSE"),
                "MIT\n\nCopyright 2001 Its authors\n",
            )
            .write(&format!("registry/{name}/src/lib.rs"), source);
    }
    fixture.depend_on(&format!("{} = '1'", crates[0].0));
    fixture
}

#[test]
fn a_crate_of_2015_is_inlined_under_its_notice() {
    let old = "extern crate base;
        mod inner { use base::ONE; pub fn gen(n: u8) -> u8 { match n { 0...9 => ONE + ::TWO, _ => 0 } } }
        const TWO: u8 = 2;
        pub use inner::gen as three;
        pub fn spare() {}";
    let crates = [
        ("old", "[dependencies]\nbase = '1'", old),
        ("base", "", "pub const ONE: u8 = 1;"),
    ];
    let fixture = with_registry(&crates, r#"fn main() { println!("{}", old::three(5)); }"#);
    let notice =
        "// The parts of base 1.0.0 that are used. Licence: MIT.\n// Copyright 2001 Its authors\n";
    fixture.prints("3").has(&[notice]).lacks(&["spare"]);
    fixture.prints_with(&["--minify"], "", "3").has(&[notice]);

    let site = "[sites.luogu]\ncrates = ['old@2.1']";
    fixture.write("sites.toml", site);
    fixture
        .bundle(&["--no-proof"])
        .says("luogu has old 2.1, which may differ from your 1.0.0");
}

const NUMBERS: &str = "
    pub trait Signed { fn abs(&self) -> Self; }
    impl Signed for i64 { fn abs(&self) -> i64 { 100 } }
    pub trait Twice { fn twice(self) -> Self; }
    impl Twice for i64 { fn twice(self) -> i64 { 2 * self } }
    pub fn zero() -> i64 { 0 }";

#[test]
fn an_import_costs_only_what_the_compiler_takes_from_it() {
    let fixture = with_registry(&[("numbers", "edition = '2021'", NUMBERS)], "");
    let printing = |value: &str, expected: &str| {
        let main = format!(
            "use numbers::*;\nfn main() {{ let zero = -3i64; println!(\"{{}}\", {value}); }}"
        );
        fixture.write("problems/p/src/main.rs", main);
        fixture.prints(expected)
    };
    printing("zero.abs()", "3").lacks(&["numbers"]);
    printing("zero.abs().twice()", "6").lacks(&["Signed", "fn zero"]);
    // On a reference, the trait's method comes before the integer's own.
    printing("(&zero).abs()", "100").lacks(&["Twice"]);
}

#[test]
fn a_crate_that_calls_into_c_is_named_with_the_users_line() {
    let clock = "pub fn now() -> u8 { libc::time() } pub fn plain() -> u8 { 2 }";
    let crates = [
        (
            "clock",
            "edition = '2021'\n[dependencies]\nlibc = '1'",
            clock,
        ),
        ("libc", "", "pub fn time() -> u8 { 1 }"),
    ];
    let fixture = with_registry(&crates, r#"fn main() { println!("{}", clock::plain()); }"#);
    fixture.prints("2");
    fixture.write("problems/p/src/main.rs", "\nfn main() { clock::now(); }");
    fixture
        .is_refused()
        .says("main.rs:2: what is used of `clock` cannot be inlined")
        .says("clock/src/lib.rs:1: luogu does not have the crate `libc`");
}

#[test]
fn what_rands_default_generators_need_is_refused_without_being_read() {
    let rand = "pub fn rng() -> u8 { getrandom::byte() } pub fn seeded() -> u8 { 4 }";
    let crates = [
        (
            "rand",
            "edition = '2021'\n[dependencies]\ngetrandom = '1'",
            rand,
        ),
        ("getrandom", "", "pub fn byte() -> u8 { 1 }"),
    ];
    let fixture = with_registry(&crates, r#"fn main() { println!("{}", rand::seeded()); }"#);
    fixture.prints("4");
    fixture.write("problems/p/src/main.rs", "\nfn main() { rand::rng(); }");
    (fixture
        .is_refused()
        .says("main.rs:2: what is used of `rand`"))
    .says("SmallRng");
}

#[test]
fn another_crates_method_does_not_displace_a_stand_in() {
    let sets = "pub struct Sets; impl Sets { pub fn merge(&self, n: u8) -> u8 { n } }";
    let real = "pub trait Itertools { fn merge(&self) {} }";
    let solution = r#"use itertools::Itertools;
        fn main() { println!("{}", (0..sets::Sets.merge(2)).join("")); }"#;
    let fixture = with_registry(&[("sets", "", sets), ("itertools", "", real)], solution);
    let manifest = "[package]\nname = 'itertools'\nversion = '0.14.0'";
    fixture.write("registry/itertools/Cargo.toml", manifest);
    fixture.depend_on("sets = '1'\nitertools = '0.14'");
    fixture.prints("01").has(&["A stand-in"]);
}

#[test]
fn a_version_that_no_stand_in_was_tested_against_is_inlined() {
    let real = "#[macro_export] macro_rules! iproduct { ($all:expr) => { $all } }";
    let solution = r#"fn main() { println!("{:?}", itertools::iproduct!(1..3).next()); }"#;
    let fixture = with_registry(&[("itertools", "", real)], solution);
    let manifest = "[package]\nname = 'itertools'\nversion = '0.11.0'";
    fixture.write("registry/itertools/Cargo.toml", manifest);
    fixture.depend_on("itertools = '0.11'");
    fixture.prints("Some(1)").lacks(&["stand-in"]);
}

/// Version 0.1.6 buffers no arm of a `match`, no macro's output and no inner function's.
#[test]
fn fastout_buffers_what_its_version_does() {
    let solution = r#"macro_rules! say { ($n:expr) => { print!("{} ", $n) } }
        #[proconio_derive::fastout]
        fn main() {
            fn inner() { print!("2 ") }
            if !false { std::print!("0 "); }
            match 0 { _ => print!("1 ") }
            inner();
            say!(3);
            println!("4");
        }"#;
    for (version, expected) in [("0.1.6", "1 2 3 0 4"), ("0.2.1", "0 1 2 3 4")] {
        // From 0.2, an inner function cannot print.
        let solution = match version {
            "0.1.6" => solution.to_owned(),
            _ => solution
                .replace(r#"print!("2 ")"#, "")
                .replace("inner();", "inner(); say!(2);"),
        };
        let fixture = with_registry(&[("proconio-derive", "", "")], &solution);
        let manifest = format!(
            "[package]\nname = 'proconio-derive'\nversion = '{version}'\n[lib]\nproc-macro = true"
        );
        fixture.write("registry/proconio-derive/Cargo.toml", manifest);
        fixture.depend_on("proconio-derive = '0'");
        fixture.prints(expected);
    }
}
