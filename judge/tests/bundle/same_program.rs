//! Programs whose meaning pruning, linking or renaming could change.

use crate::fixture::Fixture;

#[test]
fn an_impl_stays_though_its_type_argument_is_never_named() {
    let library = "pub struct Plain; pub struct Marked;
        pub struct Graph<K> { pub nodes: usize, pub kind: K }
        impl Graph<Plain> { pub fn plain(nodes: usize) -> Self { Graph { nodes, kind: Plain } } }
        impl From<usize> for Graph<Marked> { fn from(nodes: usize) -> Self { Graph { nodes, kind: Marked } } }
        pub struct Hint;
        impl From<Option<Hint>> for Plain { fn from(_: Option<Hint>) -> Self { Plain } }";
    let solution = r#"use shared::Graph;
        fn main() {
            let _ = shared::Plain::from(None);
            println!("{} {}", Graph::plain(3).nodes, Graph::from(4usize).nodes);
        }"#;
    Fixture::new(library, solution).prints("3 4");
}

#[test]
fn a_public_glob_does_not_show_a_private_name() {
    let library = "pub(crate) use crate as shared;
        pub mod prelude { pub use crate::shared::*; }
        pub mod math { pub fn one() -> u8 { 1 } }";
    let solution = r#"mod inner { use shared::prelude::*; use shared::math::one; pub fn two() -> u8 { one() + math::one() } }
        fn main() { println!("{}", inner::two()); }"#;
    Fixture::new(library, solution).prints("2");
}

#[test]
fn an_impl_holds_though_its_function_is_never_called() {
    let library = r#"pub struct Loud; pub trait Quiet {}
        fn never() { impl Drop for Loud { fn drop(&mut self) { println!("dropped"); } } }
        fn spare() { struct Own; impl From<Own> for Loud { fn from(_: Own) -> Self { Loud } } }"#;
    let fixture = Fixture::new(library, "fn main() { let _loud = shared::Loud; }");
    fixture.prints("dropped").lacks(&["spare"]);
}

#[test]
fn a_module_in_a_block_hides_a_library_only_there() {
    let solution = r#"fn main() {
        let outer = shared::f();
        { mod shared { pub fn f() -> u8 { 3 } } println!("{outer} {} {}", shared::f(), ::shared::f()); }
    }"#;
    Fixture::new("pub fn f() -> u8 { 1 }", solution).prints("1 3 1");
}

#[test]
fn renaming_leaves_patterns_and_printed_names_alone() {
    let library = r#"pub enum Op { add, mul }
        use Op::*;
        use std::fmt::Debug as Shown;
        macro_rules! show { ($shown:expr) => { stringify!($shown) } }
        #[derive(Shown)] struct Other { colour: i32 }
        pub fn f() -> String {
            let value = match mul { add => 3 + 4, mul => 3 * 4 };
            format!("{value} {} {:?}", show!(1 + 2), Other { colour: 2 })
        }"#;
    let fixture = Fixture::new(library, r#"fn main() { println!("{}", shared::f()); }"#);
    fixture.prints_with(&["--minify"], "", "12 1 + 2 Other { colour: 2 }");
}

#[test]
fn renaming_leaves_what_the_standard_library_names_alike() {
    let library = r#"struct Cell { char: char, core: bool }
        mod fmt { pub struct Error; }
        mod other { use std::fmt; pub fn error() -> String { format!("{:?}", fmt::Result::Err(fmt::Error)) } }
        mod old { extern crate std; use self::std::convert::identity; pub fn yes() -> bool { identity(true) } }
        pub fn f() -> String {
            let (cell, _) = (Cell { char: 'a', core: old::yes() }, fmt::Error);
            format!("{} {} {}", cell.char, core::cmp::max(cell.core, false), other::error())
        }"#;
    let fixture = Fixture::new(library, r#"fn main() { println!("{}", shared::f()); }"#);
    fixture.prints_with(&["--minify"], "", "a true Err(Error)");
}

#[test]
fn a_path_keeps_the_function_of_the_type_that_it_names() {
    let library = "pub struct A; pub struct B; pub struct C; pub type Other = C;
        impl A { pub fn make() -> u8 { 1 } }
        impl B { pub fn make() -> u8 { 222 } }
        impl C { pub fn make() -> u8 { 3 } }";
    let solution = r#"use shared::*; fn main() { let _ = B; println!("{}", A::make()); }"#;
    let fixture = Fixture::new(library, solution);
    fixture.prints("1").lacks(&["222"]);
    fixture.write(
        "problems/p/src/main.rs",
        r#"fn main() { println!("{}", shared::Other::make()); }"#,
    );
    fixture.prints("3");
}

#[test]
fn a_macro_writes_only_the_methods_that_are_used() {
    let library = "pub trait Size { fn bits(self) -> u32; fn spare(self) -> u32; fn half(self) -> u32 where Self: Sized { 0 } }
        macro_rules! sizes { ($name:ident: $($t:ty)*) => { $(impl $name for $t {
            fn bits(self) -> u32 { <$t>::BITS }
            fn spare(self) -> u32 { helper() }
            fn half(self) -> u32 { <$t>::BITS / 2 }
        })* #[cfg(test)] mod tests { fn in_tests() {} } } }
        sizes!(Size: u8 u64);
        fn helper() -> u32 { 0 }
        pub struct Idle<const N: usize = 0>;
        pub trait Wide { fn wide(&self) -> u8 { 0 } fn idle(&self) -> Idle<2>; }
        macro_rules! wide { ($($t:ty),*) => { $(impl Wide for $t { fn idle(&self) -> Idle<{ 1 + 1 }> { Idle } })* } }
        pub struct Unnamed;
        wide!(Unnamed, ());";
    let solution = r#"use shared::{Size, Wide};
        fn main() { println!("{} {}", 1u8.bits() + u32::from(().wide()), 1u64.half()); }"#;
    let fixture = Fixture::new(library, solution);
    fixture
        .prints("8 32")
        .lacks(&["spare", "helper", "in_tests"]);
    let whole = fixture.prints_with(&["--unpruned", "shared"], "", "8 32");
    whole.has(&["fn spare", "fn helper"]);
    fixture
        .bundle(&["--unpruned", "shard"])
        .exits(2)
        .says("did you mean \"shared\"");
}

#[test]
fn the_solutions_macros_do_not_reach_into_a_library() {
    let library = r#"pub fn show() { print!("{:?} ", vec![1]); }"#;
    let solution = r#"//! About it.
        #![allow(unused)]
        #[macro_use] mod tools { macro_rules! vec { ($n:expr) => { 7 } } }
        macro_rules! print { ($($t:tt)*) => {} }
        fn main() { shared::show(); print!("never"); println!("{}", vec![1]); }"#;
    Fixture::new(library, solution).prints("[1] 7");
}

#[test]
fn what_a_library_keeps_to_itself_does_not_hide_a_member() {
    let library = "pub struct Inner { pub size: u8 }
        impl Inner { pub fn len(&self) -> u8 { 1 } }
        #[derive(Default)] pub struct Outer { pub(crate) size: u8 }
        impl Outer { pub(crate) fn len(&self) -> u8 { 20 } pub(crate) fn default() -> Self { Self { size: 40 } } }
        impl std::ops::Deref for Outer { type Target = Inner; fn deref(&self) -> &Inner { &Inner { size: 2 } } }
        pub fn own(outer: &Outer) -> u8 { outer.len() + outer.size + Outer::default().size }";
    let solution = r#"fn main() {
        let outer = shared::Outer::default();
        println!("{} {} {}", outer.len(), outer.size, shared::own(&outer));
    }"#;
    Fixture::new(library, solution).prints("1 2 60");
}

#[test]
fn an_import_in_one_function_hides_no_library_from_another() {
    let solution = r#"fn two() -> u8 { use std::cmp as shared; shared::max(1, 2) }
        fn main() { println!("{} {}", two(), shared::one()); }"#;
    Fixture::new("pub fn one() -> u8 { 1 }", solution).prints("2 1");
}
