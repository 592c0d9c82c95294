//! The user's text stays as written, and a library's keeps its meaning when minified.

use crate::fixture::Fixture;

const LIBRARY: &str = r####"
//! Crate documentation.
/** Block documentation. */
pub fn strings() -> String {
    // 普通注释 stays while there is room.
    let raw = r##"a "# // not a comment
    /// nor documentation

    mod x; crate::y"##;
    let long = "one \
                two
  /* three */ 数独";
    format!("{raw}|{long}|{}|{}", '"', stringify!(a  +  b))
}

// This remark goes with its function.
#[doc = "Attribute documentation."]
pub fn unused() {}

pub fn operators<'a>(a: u32, b: &'a u32) -> String {
    let (x, y) = (1, 2);
    let single: (i32,) = (x,);
    let r#match = 'outer: loop { break 'outer 1. .. 2. };
    let nested: Vec<Vec<u8> > = vec![vec![b'a' ; 1]];
    let pair = ((1, 2), 3);
    let or = | | a | *b;
    format!("{} {} {} {single:?} {:?} {nested:?} {} {} {}", a & &b.clone(), a / *b, x < -y, r#match, pair.0 .1, 1 .max(x - -y), or())
}
"####;

const SOLUTION: &str = r##"//! 我的解法: crate::a and shared::b are only words here.
#![allow(clippy::all)]
#![forbid(unsafe_code)]

/* 块注释 */ use   shared::{ operators,strings };

/// Odd   layout stays.
fn main( )
{
	let text = r#"mod foo; shared::x "#;   // 中文注释


    println!("{text}{}\n{}", strings(), operators(6, &3));
}
"##;

const OUTPUT: &str = "mod foo; shared::x a \"# // not a comment\n    /// nor documentation\n\n    \
    mod x; crate::y|one two\n  /* three */ 数独|\"|a + b\n2 2 false (1,) 1.0..2.0 [[97]] 2 3 7";

#[test]
fn the_users_code_comes_first_as_written() {
    let solution = SOLUTION.replace("#![forbid(unsafe_code)]\n", "");
    let fixture = Fixture::new(LIBRARY, &solution);
    let (readable, minified) = (
        fixture.prints(OUTPUT),
        fixture.prints_with(&["--minify"], "", OUTPUT),
    );
    assert!(readable.0.starts_with(&solution) && minified.0.starts_with(&solution));
    readable.has(&["    // 普通注释 stays", "    let (x, y) = (1, 2);\n"]);
    readable.lacks(&["documentation.", "This remark"]);
    minified
        .has(&["a& &b", "a/ *b", "c< -d", "=(c,);"])
        .lacks(&["普通注释"]);
    assert_eq!(
        fixture.bundle(&["--no-proof"]).stdout,
        readable.0,
        "the same source gives the same bytes"
    );
}

#[test]
fn a_lint_that_the_user_forbids_spares_the_libraries() {
    let library =
        "pub fn strings() -> &'static str { unsafe { std::str::from_utf8_unchecked(b\"ok\") } }
        pub fn operators(a: u8, _: &u8) -> u8 { a }";
    Fixture::new(library, SOLUTION).prints("mod foo; shared::x ok\n6");
}

#[test]
fn shortened_names_keep_their_meaning() {
    let library = r#"
struct Segment { start: usize, length: usize, weight: usize }
#[derive(Debug)] struct Shown { label: u8 }
enum Choice { Hidden(u8) }
const CEILING: usize = 9;
const RADIX: u32 = 7;
fn double(number: usize) -> usize { 2 * number }
fn swap(pair: (u8, u8)) -> (u8, u8) { (pair.1, pair.0) }
fn count(limit: usize) -> usize { (0..limit).count() }
mod inner { pub use std::mem::swap; }
macro_rules! bind { ($name:ident) => { let $name = stringify!($name); }; }
macro_rules! pair { ($first:expr, $second:expr,) => { ($first, $second) }; }
pub fn run() -> String {
    let double = [1, 2].map(double);
    let length = double[1];
    let Segment { weight, ref start, .. } = Segment { start: (3..CEILING).start, length, weight: length + 1 };
    let mut total = weight + start;
    if let Some(count) = None { total += 0usize.max(count) } else { total += count(2) }
    for total in [total] { assert!(total > 1,); }
    let (mut left, mut right) = swap(pair!(1, 2,));
    inner::swap(&mut left, &mut right);
    let shadow = 1;
    { fn shadow() -> usize { 100 } total += shadow(); }
    let closure = |first: u8, second: u8| first + second;
    let Choice::Hidden(inline) = Choice::Hidden(closure(left, shadow,));
    let width = 3;
    bind!(given);
    format!("{inline} {:width$} {given} {named} {:?} {} {:?}", right, Shown { label: 1 }, RADIX + f32::RADIX, (left,), named = total)
}"#;
    let fixture = Fixture::new(library, "fn main() { println!(\"{}\", shared::run()); }");
    let expected = "2   2 given 110 Shown { label: 1 } 9 (1,)";
    fixture.prints(expected);
    let minified = fixture.prints_with(&["--minify"], "", expected);
    minified.lacks(&["Segment", "CEILING", "weight", "number", "closure"]);
}

/// A quote, a bracket or a comment in each of these could pass for one outside it.
#[test]
fn every_kind_of_token_ends_where_the_compiler_ends_it() {
    let library = r###"/* outer /* inner */ fn gone() { */ /**/ //// {
        #[path = "\x6f\u{64}\
            d.rs"] mod r#mod;
        pub fn all<'a>(名: &'a str) -> String {
            let marks = ['\'', '"', '{', '\\', '名', b'}' as char];
            let texts = (br#"}"\"#.len(), c"\"(".count_bytes(), cr"\".count_bytes(), "\\");
            let numbers = (1e-1 + 2., 0xe-1, 2usize-1, ((1, 2), 3).0.1, 1..2);
            let r#type = r#mod::path();
            format!("{名} {} {texts:?} {numbers:?} {type}", String::from_iter(marks))
        }"###;
    let fixture = Fixture::new(
        library,
        r#"fn main() { println!("{}", shared::all("a")); }"#,
    );
    let odd = "pub fn path() -> &'static str { module_path!() }";
    fixture.write("shared/src/odd.rs", odd);
    let expected = r#"a '"{\名} (3, 2, 1, "\\") (2.1, 13, 1, 2, 1..2) shared::r#mod"#;
    fixture.prints(expected);
    fixture.prints_with(&["--minify"], "", expected);
}
