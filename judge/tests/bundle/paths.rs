//! Paths keep their meaning when crates become modules.

use crate::fixture::Fixture;

const LIBRARY: &str = r#"
pub mod a {
    pub fn one() -> u32 { crate::b::inner::base() + 1 }
    pub fn two() -> u32 { super::b::inner::base() + self::one() + 1 }
    pub enum Way { Up, Down }
}
pub mod b {
    pub(crate) mod inner {
        pub(in crate::b) const ZERO: u32 = 0;
        pub fn base() -> u32 { ZERO + super::super::NOTHING }
    }
    pub use crate::a::{two as deux, Way::{self, *}};
    pub fn unused_by_all() {}
}
const NOTHING: u32 = 0;
mod hidden { pub struct Three; impl Three { pub const N: u32 = 3; } }
pub use hidden::*;
pub mod prelude { pub use crate::{a::one, b::*, Three as Drei}; }
"#;

#[test]
fn imports_of_every_form_are_followed() {
    let solution = r#"
use shared::{a::{self as first}, prelude::*};
mod sub {
    use ::shared::b::deux as zwei;
    use {shared as renamed, std::convert::identity};
    pub fn f() -> u32 { identity(zwei()) + renamed::Three::N + crate::ten() + super::ten() }
    pub fn g() -> u32 { use shared::a::*; two() }
    pub fn h() -> u32 { mod local { pub fn i() -> u32 { shared::a::one() } } local::i() }
}
fn ten() -> u32 { 10 }
fn main() {
    let way: Way = Up;
    println!("{} {} {} {}", one(), first::two(), <Drei>::N, matches!(way, Down));
    println!("{} {} {}", sub::f(), sub::g(), sub::h());
}"#;
    let bundle = Fixture::new(LIBRARY, solution).prints("1 2 3 false\n25 2 1");
    bundle
        .has(&["use shared::{a::{self as first}, prelude::*};"])
        .lacks(&["unused_by_all"]);
}

#[test]
fn things_named_like_the_library_are_left_alone() {
    let solution = r#"
mod sub {
    pub struct S { pub shared: u32 }
    impl S { fn shared<T>(&self) -> u32 { self.shared } }
    pub fn f() -> String {
        let shared = S { shared: shared::a::one() };
        format!("shared::a {} {}", shared.shared::<u8>(), shared.shared)
    }
}
mod own {
    mod shared { pub fn one() -> u32 { 100 } }
    pub fn f() -> u32 { shared::one() + ::shared::a::one() }
}
fn main() { let shared = sub::f(); println!("{shared} {}", own::f()); }"#;
    Fixture::new(LIBRARY, solution).prints("shared::a 1 1 101");
}

#[test]
fn the_solutions_root_may_use_the_librarys_name() {
    let own_module = "mod shared { pub const N: u32 = 5; }
        fn main() { println!(\"{}\", shared::N + ::shared::a::one()); }";
    Fixture::new(LIBRARY, own_module).prints("6");
    let imports_self = "use shared::{self, Three};
        fn main() { println!(\"{}\", Three::N + shared::a::one()); }";
    Fixture::new(LIBRARY, imports_self).prints("4");
}

#[test]
fn extern_crate_works_with_and_without_a_new_name() {
    let solution = "extern crate shared;\nextern crate shared as lib;
        mod sub { pub fn f() -> u32 { lib::a::two() + shared::a::one() } }
        fn main() { println!(\"{}\", sub::f() + crate::lib::a::one()); }";
    Fixture::new(LIBRARY, solution).prints("4");
}

#[test]
fn libraries_may_depend_on_one_another_under_any_name() {
    let fixture = Fixture::new(
        "pub use maths; pub fn f() -> u32 { maths::gcd(12, 18) + deep::g() }
        mod deep { pub fn g() -> u32 { ::maths::gcd(4, 2) } }",
        "fn main() { println!(\"{} {}\", shared::f(), shared::maths::gcd(9, 6) + my_maths::gcd(1, 1)); }",
    );
    let maths = "#![no_std] extern crate alloc; extern crate alloc as heap; extern crate self as me;
        pub fn gcd(a: u32, b: u32) -> u32 { if b == 0 { work::first(a) } else { me::gcd(b, a % b) } }
        mod work { pub fn first(a: u32) -> u32 { alloc::vec![heap::vec![a][0]][0] } }
        pub fn lcm() {}";
    fixture
        .library("my-maths", "", maths)
        .manifest(
            "shared",
            "shared",
            "maths = { package = \"my-maths\", path = \"../my-maths\" }",
        )
        .depend_on("my-maths.path = \"../../my-maths\"");
    fixture.prints("8 4").lacks(&["lcm"]);
}

#[test]
fn what_a_library_keeps_to_itself_stays_out_of_the_users_scope() {
    let library = "pub struct S; impl S { pub(crate) fn size(&self) -> usize { 1 } }
        pub(crate) fn max(a: usize, _: usize) -> usize { a }
        pub fn f() -> usize { max(S.size(), 9) }";
    let solution = "use shared::*; use std::cmp::*;
        trait Size { fn size(&self) -> usize { 20 } } impl Size for S {}
        fn main() { println!(\"{}\", max(f(), S.size())); }";
    Fixture::new(library, solution).prints("20");
}

#[test]
fn many_globs_that_name_one_another_are_no_burden() {
    let module = |n| {
        format!(
            "pub mod m{n} {{ pub use super::*; pub use std::cmp::*; pub const C{n}: u32 = {n}; }} pub use m{n}::*;"
        )
    };
    let library: String = (0..30).map(module).collect();
    let solution = "use shared::m0::*; fn main() { println!(\"{}\", max(C7, C29)); }";
    Fixture::new(&library, solution).prints("29").lacks(&["C8"]);
}

#[test]
fn a_binary_sees_the_library_of_its_own_package() {
    let fixture = Fixture::new(
        "pub const ONE: u8 = 1;",
        "fn main() { println!(\"{}\", p::two()); }",
    );
    let library = "pub fn two() -> u8 { shared::ONE + 1 } pub fn spare() {}";
    fixture.write("problems/p/src/lib.rs", library);
    fixture.prints("2").lacks(&["spare"]);
}

#[test]
fn an_empty_import_does_not_outlive_its_module() {
    let library =
        "pub fn one() -> u8 { 1 } pub mod a {} pub mod b {} pub mod c {} use crate::a::{};";
    let solution = r#"#![allow(unused_imports)]
use shared::a::{};
use shared::{b::{}, one};
use {};
mod sub { pub fn f() { use shared::c::{}; } }
fn main() { sub::f(); println!("{}", one()); }"#;
    Fixture::new(library, solution).prints("1");
}
