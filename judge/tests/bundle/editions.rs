//! Code of one edition, for a site that has another.

use crate::fixture::Fixture;

fn in_edition(fixture: &Fixture, folder: &str, edition: &str) {
    let path = format!("{folder}/Cargo.toml");
    fixture.write(&path, fixture.read(&path).replace("2021", edition));
}

#[test]
fn what_2024_rejects_or_reads_otherwise_is_rewritten() {
    let library = "pub fn gen(n: u8) -> u8 { n }
        pub fn below(_: &Vec<u8>, n: u8) -> impl Iterator<Item = u8> { 0..n }
        extern \"C\" { pub fn abs(n: i32) -> i32; }
        extern \"C\" { pub fn spare(); }";
    let solution = r#"static mut SEEN: Vec<u8> = Vec::new();
        macro_rules! kind { ($e:expr) => { "value" }; (_) => { "blank" } }
        macro_rules! plain { ($plain:expr) => { $plain } }
        struct Loud;
        impl Loud { fn get(&self) -> Option<u8> { None } }
        impl Drop for Loud { fn drop(&mut self) { print!("dropped ") } }
        fn main() {
            let gen = [true, false].iter().enumerate().filter(|(_, &p)| p).count();
            let mut list = vec![];
            for n in shared::below(&list, 2) { list.push(n) }
            let boxed: Box<[u8]> = Box::new([5]);
            let first: &u8 = boxed.into_iter().next().unwrap();
            if let Some(_) = Loud.get() {} else { print!("else ") }
            let seen = unsafe { SEEN.push(1); SEEN.len() as i32 + shared::abs(-1) };
            println!("{gen} {list:?} {first} {seen} {} {}", kind!(_), plain!(shared::gen(3)));
        }"#;
    Fixture::new(library, solution)
        .prints("else dropped 1 [0, 1] 5 2 blank 3")
        .has(&["($plain:expr)"])
        .lacks(&["spare"]);
}

#[test]
fn code_of_2018_and_2015_keeps_its_meaning() {
    let library = "mod inner { use ONE; pub fn one() -> Box<Fn() -> u8> { Box::new(|| ONE) } }
        const ONE: u8 = 1; pub use inner::one;";
    let solution = r#"struct Loud(u8);
        impl Drop for Loud { fn drop(&mut self) { print!("{} ", self.0) } }
        fn main() {
            let pair = (Loud(1), Loud(2));
            { let _take = || { let _first = pair.0; }; }
            let first: &u8 = [7].into_iter().next().unwrap();
            println!("{} {}", first, shared::one()());
        }"#;
    let fixture = Fixture::new(library, solution);
    in_edition(&fixture, "shared", "2015");
    in_edition(&fixture, "problems/p", "2018");
    fixture.case("", "1 2 7 1").bundle(&[]).exits(0);
}

#[test]
fn an_order_of_drops_that_shows_is_refused_and_one_that_does_not_is_not() {
    let ending = |last: &str| {
        format!(
            "use std::io::*;\nfn main() {{\n let mut out = BufWriter::new(stdout()); write!(out, \"1 \").unwrap();\n{last}\n}}"
        )
    };
    let fixture = Fixture::new(
        "",
        &ending(r#"write!(BufWriter::new(stdout()), "2").unwrap()"#),
    );
    (fixture.is_refused())
        .says("main.rs:4: a temporary value here is dropped at another time in edition 2024")
        .says("`let`");
    fixture.bundle(&["--no-proof", "--for", "qoj"]).exits(0);
    let harmless = "match stdin().lock().lines().next() { _ => () }";
    fixture.write("problems/p/src/main.rs", ending(harmless));
    fixture.prints("1");
}

#[test]
fn a_newer_library_gets_its_edition_where_the_site_has_it_and_is_checked_where_not() {
    let library = |body: &str| {
        format!(
            "use std::cell::*;\nfn held(c: &RefCell<Vec<u8>>) -> Ref<'_, Vec<u8>> {{ c.borrow() }}
            pub fn f() -> usize {{ let c = RefCell::new(Vec::new());\n{body}; c.take().len() }}
            pub fn unused(c: &RefCell<Vec<u8>>) {{ if let Some(_) = c.borrow().first() {{}} else {{}} }}
            pub const fn fixed(n: u8) -> u8 {{ if let Some(n) = n.checked_sub(1) {{ n }} else {{ 0 }} }}"
        )
    };
    let solution =
        r#"fn main() { let gen = shared::f(); println!("{gen} {}", shared::fixed(0)); }"#;
    let fixture = Fixture::new("", solution);
    in_edition(&fixture, "shared", "2024");
    fixture.case("", "1 0");
    for body in [
        "if let Some(_) = c.borrow().first() {} else { c.borrow_mut().push(1) }",
        "if let Some(_) = held(&c).first() {} else { c.borrow_mut().push(1) }",
        "match { c.borrow().len() } { _ => c.borrow_mut().push(1) }",
    ] {
        fixture.write("shared/src/lib.rs", library(body));
        (fixture.bundle(&["--no-proof", "--for", "qoj"]).exits(1))
            .says("lib.rs:4: a temporary value here is dropped at another time in edition 2021");
    }
    (fixture.bundle(&["--for", "codeforces"]).exits(0)).says("pick Rust 2024");
    let harmless = "if let Some(_) = vec![1].into_iter().nth(1) {} else { c.borrow_mut().push(1) }";
    fixture.write("shared/src/lib.rs", library(harmless));
    fixture.bundle(&["--for", "qoj"]).exits(0);
}
