//! proconio, itertools, and the crates that cannot be bundled.

use crate::fixture::{Fixture, REGISTRY_CRATES};
use crate::support::Ran;

fn with_crates(solution: &str) -> Fixture {
    let fixture = Fixture::new("", solution);
    fixture.depend_on(REGISTRY_CRATES);
    fixture
}

const EVERYTHING: &str = r#"
use itertools::{iproduct, Itertools};
use proconio::{fastout, input, marker::{Chars, Usize1}};

#[fastout]
fn main() {
    input! { n: usize, a: [Usize1; n], s: Chars }
    let it = || a.iter().copied();
    println!("{}", it().join(" "));
    println!("{:?}", iproduct!(0..2, 0..1, s.iter().take(1)).collect_vec());
    print!("{} {} ", it().permutations(2).count(), it().combinations(2).count());
    println!("{}", it().combinations_with_replacement(2).count());
    println!("{}", it().sorted().chain(it().sorted_by(|a, b| b.cmp(a))).chain(it().sorted_by_key(|a| a % 2)).join(""));
    println!("{:?}", it().tuple_windows().map(|(a, b)| a + b).collect_vec());
    println!("{:?}", it().tuple_combinations().map(|(a, b, c)| a + b + c).collect_vec());
    println!("{} {} {}", s.iter().unique().join(""), s.iter().dedup().join(""), s.iter().counts()[&'a']);
    println!("{:?}", it().cartesian_product("x".chars()).last());
}
"#;

#[test]
fn the_most_used_parts_of_both_crates_fit_readably() {
    let expected = "2 0 1\n[(0, 0, 'a'), (1, 0, 'a')]\n6 3 6\n012210201\n[2, 1]\n[3]\nab aba 3\nSome((1, 'x'))";
    let bundle = with_crates(EVERYTHING).prints_with(&[], "3\n3 1 2\naaba\n", expected);
    assert!(bundle.0.len() < 35_000, "{} bytes", bundle.0.len());
    bundle.has(&[
        "use proconio::{fastout, input, marker::{Chars, Usize1}};",
        "// A stand-in for the parts of proconio that are used.",
    ]);
}

#[test]
fn join_brings_nothing_else_and_the_notice_survives_minifying() {
    let solution = r#"use itertools::*;
mod io { pub fn read() -> Vec<u8> { proconio::input!(a: [u8]); a } }
#[proconio::fastout]
fn main() -> Result<(), std::fmt::Error> {
    #![allow(unreachable_code)]
    println!("{}", io::read().iter().join("-"));
    println!();
    print!("early");
    return Ok(());
    Err(std::fmt::Error)
}"#;
    let bundle = with_crates(solution).prints_with(&["--minify"], "2 4 5", "4-5\n\nearly");
    bundle
        .has(&["// A stand-in for the parts of itertools"])
        .lacks(&[
            "permutations",
            "Selections",
            "sorted",
            "Usize1",
            "input_interactive",
        ]);
}

#[test]
fn older_and_indirect_ways_to_import_them_work() {
    let solution = r#"#[macro_use]
extern crate proconio;
#[macro_use]
extern crate itertools;
use shared::prelude::*;
mod sub {
    #[cfg_attr(not(miri), fastout)]
    pub fn show(a: &[u8]) { for (i, x, y) in izip!(0.., a, a) { print!("{i}{x}{y} "); } }
}
fn main() {
    input! { point: Point, a: [u8; 2] }
    sub::show(&a);
    println!("{}", [point.0, point.1].iter().format(","));
}"#;
    let library = "pub mod prelude { pub use itertools::Itertools; pub use crate::Point; }
        use proconio::source::{Readable, Source};
        pub struct Point(pub i32, pub i32);
        impl Readable for Point {
            type Output = Self;
            fn read<R: std::io::BufRead, S: Source<R>>(source: &mut S) -> Self {
                proconio::input!(from source, x: i32, y: i32);
                Self(x, y)
            }
        }";
    let fixture = with_crates(solution);
    fixture.library("shared", REGISTRY_CRATES, library);
    fixture.prints_with(&[], "-1 2 7 8", "077 188 -1,2");
}

#[test]
fn atcoder_has_both_crates() {
    let ran = with_crates(EVERYTHING).bundle(&["--for", "atcoder", "--no-proof"]);
    assert_eq!(
        ran.exits(0).stdout,
        format!("{EVERYTHING}\n// Made by `judge bundle`.\n")
    );
}

#[test]
fn a_sites_own_crate_stays_outside_and_is_linked_in_the_proof() {
    let fixture = Fixture::new(
        "#[macro_use] extern crate acl; pub fn f() -> u8 { seven!() + acl::ONE }",
        "fn main() { println!(\"{}\", shared::f() + renamed::ONE); }",
    );
    fixture
        .library(
            "acl",
            "",
            "pub const ONE: u8 = 1; #[macro_export] macro_rules! seven { () => { 7 }; }",
        )
        .manifest("shared", "shared", "acl.path = \"../acl\"")
        .depend_on("renamed = { package = \"acl\", path = \"../../acl\" }")
        .case("", "9")
        .write(
            "sites.toml",
            "format = 1\n[sites.atcoder]\ncrates = [\"acl\"]",
        );
    let mut judge = fixture.command(&["bundle", "p", "--for", "atcoder"]);
    judge.env("CARGO_BUILD_TARGET", "wasm32-unknown-unknown");
    let ran = Ran::from(judge.env("CARGO_BUILD_BUILD_DIR", fixture.path("elsewhere")));
    assert!(!ran.exits(0).says("1 AC").stdout.contains("const ONE"));
}

#[test]
fn the_real_crate_takes_the_place_of_a_stand_in_that_lacks_a_name() {
    let by_method = r#"use itertools::*;
        fn main() { println!("{}", (0..3).interleave(7..9).join("")); }"#;
    let bundle = with_crates(by_method).prints("07182");
    bundle.has(&["// The parts of itertools 0.14.0 that are used. Licence: MIT OR Apache-2.0."]);
    let by_chance = r#"use {itertools::*, std::cmp::Ordering::*};
        fn main() { let merge = |_| 1; println!("{}", [merge(Equal)].iter().join("")); }"#;
    with_crates(by_chance).prints("1").has(&["A stand-in"]);
}

#[test]
fn the_stand_in_for_proconio_reads_as_the_real_crate_does() {
    let solution = r#"use proconio::{input, input_interactive, is_stdin_empty, marker, read_value};
        use proconio::source::{Readable, RuntimeReadable, Source, auto::AutoSource};
        struct Plus(u8);
        impl RuntimeReadable for Plus {
            type Output = u8;
            fn read<R: std::io::BufRead, S: Source<R>>(self, source: &mut S) -> u8 { u8::read(source) + self.0 }
        }
        fn main() {
            input! { n: usize, mut rows: [[i8; n - 1]; n], ragged: [[marker::Isize1]], (a, _): (char, f64,), }
            input_interactive!(mixed: [(marker::Bytes, [u8; 2], (std::string::String,)); 1], b: with Plus(1), _: u8);
            input! { from AutoSource::from("x\u{3000}y"), letters: [char; 2] }
            rows.reverse();
            println!("{rows:?} {ragged:?} {a} {mixed:?} {b} {letters:?}");
            println!("{} {:?} {} {}", is_stdin_empty(), read_value!([u8]), read_value!(with Plus(2)), is_stdin_empty());
        }"#;
    let input = "2 -1\r\n\n\t5 2 1 0 0 é 1e3\nab 3 4 word 6 0 1 9 7 \n\n";
    let expected =
        "[[5], [-1]] [[-1], []] é [([97, 98], [3, 4], (\"word\",))] 7 ['x', 'y']\nfalse [9] 9 true";
    with_crates(solution)
        .prints_with(&[], input, expected)
        .has(&["A stand-in"]);
    let real = format!("{solution} const _: Option<proconio::StdinSource<&[u8]>> = None;");
    let bundle = with_crates(&real).prints_with(&[], input, expected);
    assert_eq!(bundle.0.matches("// Copyright 2019 statiolake").count(), 1);
}

#[test]
fn a_plus_b_fits_in_six_kilobytes() {
    let solution = r#"fn main() { proconio::input! { a: i64, b: i64 } println!("{}", a + b); }"#;
    let bundle = with_crates(solution).prints_with(&["--no-minify"], "1 2", "3");
    assert!(bundle.0.len() <= 6_000, "{} bytes", bundle.0.len());
}

#[test]
fn a_struct_can_be_made_readable() {
    let solution = r#"use proconio::{derive_readable, input, marker::*};
        #[derive(Debug)]
        #[derive_readable]
        struct Edge { pub from: Usize1, weight: i8 }
        #[derive_readable]
        struct Pair(u8, pub Chars);
        #[proconio::derive_readable]
        struct Nothing;
        fn main() {
            input! { edges: [Edge], _nothing: Nothing, pair: Pair }
            println!("{} {} {} {:?}", edges[0].from, edges[0].weight, pair.0, pair.1);
        }"#;
    with_crates(solution).prints_with(&[], "1 5 -2 7 ab", "4 -2 7 ['a', 'b']");
}

#[test]
fn a_procedural_macro_is_named_if_the_solution_uses_it() {
    let fixture = Fixture::new("", "use memo::memoise;\nfn main() { println!(\"1\"); }");
    fixture
        .library("memo", "[lib]\nproc-macro = true", "")
        .depend_on("memo.path = \"../../memo\"");
    fixture.prints("1").lacks(&["memo"]);
    fixture.write(
        "problems/p/src/main.rs",
        "#[memo::memoise(n)]\nfn main() {}",
    );
    fixture
        .is_refused()
        .says("main.rs:1: luogu does not have the crate `memo`, which is a procedural macro")
        .says("Write out the code");
}

#[test]
fn input_reads_from_a_text_or_from_standard_input() {
    let from_text = r#"use proconio::{input, read_value, source::once::OnceSource};
        fn main() {
            let mut text = OnceSource::from("1 2");
            input! { from &mut text, a: u8 }
            println!("{}", a + read_value!(from &mut text, u8));
        }"#;
    with_crates(from_text).prints("3");
    let from_stdin = r#"use proconio::*;
        macro_rules! read { ($($t:tt)*) => { input!($($t)*); }; }
        fn main() {
            input! { from: u8, mut to: u8 }
            read!(by: (u8, u8));
            to += read_value!(u8);
            println!("{from} {to} {by:?}");
        }"#;
    with_crates(from_stdin).prints_with(&["--minify"], "1 2 3 4 5", "1 7 (3, 4)");
}
