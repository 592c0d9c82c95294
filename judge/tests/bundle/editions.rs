//! Code of one edition, for a site that has another.

use crate::fixture::Fixture;
use crate::support::Ran;
use std::os::unix::fs::PermissionsExt;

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
        macro_rules! inner { ([$e:expr]) => { "value" }; ([_]) => { "rest" } }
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
            println!("{gen} {list:?} {first} {seen} {} {} {}", kind!(_), inner!([_]), plain!(shared::gen(3)));
        }"#;
    Fixture::new(library, solution)
        .prints("else dropped 1 [0, 1] 5 2 blank rest 3")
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
        "c.borrow_mut().pop(); if let Some(n) = c.borrow_mut().pop() { RefCell::new(vec![]).borrow_mut().push(n) } else { c.borrow_mut().push(1) }",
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

const LOUD: &str = r#"struct Loud(u8);
    impl Loud { fn get(&self) -> Option<u8> { None } }
    impl Drop for Loud { fn drop(&mut self) { print!("{} ", self.0) } }"#;
const DROPPED_OTHERWISE: &str = "a temporary value here is dropped at another time in edition";

#[test]
fn a_generic_value_is_refused_only_if_its_real_type_shows_the_order() {
    let library = "pub fn both<T>(make: impl Fn(u8) -> T) -> bool {
        let _first = make(1);
        Some(make(2)).is_some()
    }";
    let fixture = Fixture::new(library, "");
    let making = |make: &str| {
        let main = format!("{LOUD} fn main() {{ Loud(0).get(); shared::both({make}); }}");
        fixture.write("problems/p/src/main.rs", main);
        &fixture
    };
    making("|n| vec![n]").prints("0");
    for make in [
        "Loud",
        "|n| vec![Loud(n)]",
        "|n| Box::new(Loud(n)) as Box<dyn Send>",
    ] {
        (making(make).is_refused()).says(&format!("lib.rs:3: {DROPPED_OTHERWISE} 2024"));
    }
}

#[test]
fn a_macro_that_only_another_crate_invokes_is_held_to_its_own_edition() {
    let library = r#"#[macro_export] macro_rules! or_else { ($e:expr) => { if let Some(_) = $e.get() {} else { print!("else ") } } }
        #[macro_export] macro_rules! width { ($e:expr) => { $e.into_iter().map(|it| std::mem::size_of_val(&it)).sum::<usize>() } }"#;
    let fixture = Fixture::new(library, "");
    let with = |code: &str| {
        let main = format!("{LOUD}\nfn main() {{ Loud(0).get();\n{code};\n}}");
        fixture.write("problems/p/src/main.rs", main);
        &fixture
    };
    for edition in ["2021", "2024"] {
        in_edition(&fixture, "problems/p", edition);
        (with("shared::or_else!(Loud(1))").is_refused())
            .says(&format!("main.rs:5: {DROPPED_OTHERWISE}"));
        with("let named = Loud(1); shared::or_else!(named)").prints("0 else 1");
    }
    (with("shared::width!(Box::<[u8]>::from([7]))").is_refused())
        .says("main.rs:5: this calls something else in edition 2024");
    with("print!(\"{}\", shared::width!(vec![7u8]))").prints("0 1");
}

#[test]
fn the_solutions_own_macro_and_a_block_in_an_expression_are_checked_too() {
    let fixture = Fixture::new("", "");
    for code in [
        r#"macro_rules! m { () => { if let Some(_) = Loud(1).get() {} else { print!("else") } } } m!()"#,
        r#"match { Loud(1).get() } { _ => print!("arm") }"#,
        r#"fn show(_: Option<u8>) { print!("show") } show({ Loud(1).get() })"#,
        r#"fn show(_: Option<u8>) { print!("show") } show('a: { Loud(1).get() })"#,
        r#"let _ = (None > { Loud(1).get() }, print!("next"))"#,
        r#"macro_rules! m { ($e:expr) => { unsafe { $e } } } let _ = (m!(Loud(1).get()), print!("next"))"#,
        r#"fn show(_: u8) { print!("show") } let (a, b) = (1, Loud(2)); show({ (a, b).0 })"#,
        r#"fn f() -> usize { let _first = Loud(1); vec![Loud(2)].len() } f()"#,
        r#"if let Some(_) = vec![Loud(1)].get(3) {} else { print!("else") }"#,
        r#"if let (0, _) = *Box::new((1, Loud(1))) {} else { print!("else") }"#,
        r#"let _ = { Loud(Loud(2).0 + 1) }"#,
        "use std::rc::Rc; let rc = Rc::new([0; 0]); let weak = Rc::downgrade(&rc); \
         if let Some(_) = weak.upgrade().unwrap().first() {} else { Rc::try_unwrap(rc).unwrap_err(); }",
    ] {
        fixture.write(
            "problems/p/src/main.rs",
            format!("{LOUD}\nfn main() {{ {code}; }}"),
        );
        (fixture.is_refused()).says(&format!("main.rs:4: {DROPPED_OTHERWISE}"));
    }
}

#[test]
fn a_rule_that_only_2024_would_choose_is_refused_for_an_older_site() {
    let fixture = Fixture::new("", "");
    in_edition(&fixture, "problems/p", "2024");
    let bundle = |argument: &str| {
        let main = format!(
            "macro_rules! value {{ ($e:expr) => {{ $e }}; ($($t:tt)*) => {{ 0 }} }}
            fn main() {{ println!(\"{{}}\", value!({argument})); }}"
        );
        fixture.write("problems/p/src/main.rs", main);
        fixture.bundle(&["--compile-only", "--for", "qoj"])
    };
    (bundle("const { 1 + 2 }").exits(1)).says("main.rs:1: this means something else");
    bundle("Some((1, 2)).map_or(0, |(_, b)| b)").exits(0);
}

#[test]
fn the_two_editions_never_call_cargo_at_once() {
    let solution = format!("{LOUD} fn main() {{ Loud(acl::ONE).get(); }}");
    let fixture = Fixture::new("", &solution);
    let script = format!(
        "#!/bin/sh\nmkdir \"$0.busy\" || touch \"$0.clash\"\necho \"$@\" >> \"$0.log\"\n\
         '{}' \"$@\"; status=$?\nsleep 0.2; rmdir \"$0.busy\"; exit $status",
        env!("CARGO")
    );
    (fixture.library("acl", "", "pub const ONE: u8 = 1;"))
        .depend_on("acl.path = \"../../acl\"")
        .write(
            "sites.toml",
            "format = 1\n[sites.atcoder]\ncrates = [\"acl\"]",
        )
        .write("cargo", script);
    let cargo = fixture.path("cargo");
    std::fs::set_permissions(&cargo, PermissionsExt::from_mode(0o755)).unwrap();
    let mut judge = fixture.command(&["bundle", "p", "--no-proof", "--for", "atcoder"]);
    Ran::from(judge.env("CARGO", cargo)).exits(0);
    // It is asked to find the calls, and for each edition.
    assert!(fixture.read("cargo.log").matches("site-crates").count() >= 3);
    assert!(!fixture.path("cargo.clash").exists());
}
