//! Macros by example, in libraries and in the solution.

use crate::fixture::Fixture;

const EXPORTED: &str = r#"
pub mod helpers { pub fn double(n: u32) -> u32 { 2 * n } pub fn spare() {} }
mod private {
    #[macro_export]
    macro_rules! twice { ($n:expr) => { $crate::helpers::double($n) }; }
    #[macro_export(local_inner_macros)]
    macro_rules! four_times { ($n:expr) => { twice!(twice!($n)) }; }
    pub fn six() -> u32 { twice!(3) }
    #[macro_export]
    macro_rules! sum { () => { 0 }; ($a:expr $(, $b:expr)*) => { $a + $crate::sum!($($b),*) }; }
    pub use sum as total;
    #[macro_export]
    macro_rules! never_invoked { () => { $crate::helpers::spare() }; }
}
pub use private::{six, total};
pub mod twice { pub fn eight() -> u32 { crate::twice!(4) } }
"#;

#[test]
fn exported_macros_are_reached_by_import_and_by_path() {
    let solution = r#"
use shared::{four_times, twice};
mod sub { pub fn f() -> u32 { shared::total!(1, 2, shared::six()) } }
fn main() { println!("{} {} {} {}", twice!(1), four_times!(1), sub::f(), twice::eight()); }"#;
    Fixture::new(EXPORTED, solution)
        .prints("2 4 9 8")
        .lacks(&["never_invoked", "spare"]);
}

#[test]
fn macro_use_reaches_every_module() {
    let solution = r#"
#[macro_use]
extern crate shared;
mod sub { pub fn f() -> u32 { four_times!(sum!(1, 2)) } }
mod own { macro_rules! twice { ($n:expr) => { 0 }; } pub fn f() -> u32 { twice!(1) } }
fn main() { println!("{} {} {}", twice!(5), sub::f(), own::f()); }"#;
    Fixture::new(EXPORTED, solution)
        .prints("10 12 0")
        .lacks(&["never_invoked"]);
}

#[test]
fn textual_order_is_kept() {
    let fixture = Fixture::new(
        "#[macro_use] mod rules;
        pub mod early { pub fn f() -> u32 { value!() } }
        macro_rules! value { () => { 2 }; }
        pub mod late { pub fn f() -> u32 { value!() + shout!() } }
        pub mod apart { macro_rules! value { () => { \"elsewhere\" }; } pub fn f() -> &'static str { value!() } }",
        "fn main() { println!(\"{} {}\", shared::early::f(), shared::late::f()); }",
    );
    fixture.write(
        "shared/src/rules.rs",
        "macro_rules! value { () => { 1 }; } macro_rules! shout { () => { 10 * value!() }; }",
    );
    fixture.prints("1 22").lacks(&["elsewhere"]);
}

#[test]
fn items_used_only_in_a_macro_or_a_format_string_stay() {
    let library = r#"
const NAME: &str = "x"; const WIDTH: usize = 6; const DIGITS: usize = 2; const SPARE: u8 = 0;
pub fn show() -> String { format!("{NAME:>WIDTH$}|{:0WIDTH$.DIGITS$}", 1.5) }
macro_rules! call_helper { () => { helper() }; }
pub mod site { fn helper() -> u8 { 3 } pub fn f() -> u8 { call_helper!() } }
pub const SHOWN: u8 = 9;
pub mod ops { pub fn inc(n: u8) -> u8 { n + 1 } pub fn dec(n: u8) -> u8 { n - 1 } pub fn neg() {} }
pub struct Counter; impl Counter { pub fn up(&self) -> u8 { 5 } pub fn down(&self) {} }
#[macro_export] macro_rules! apply { ($name:ident, $n:expr) => { $crate::ops::$name($n) }; }
#[macro_export] macro_rules! import_site { () => { use $crate::site::*; }; }
"#;
    let solution = r#"
use shared::{ops, SHOWN};
shared::import_site!();
macro_rules! method { ($object:expr, $name:ident) => { $object.$name() }; }
macro_rules! from { ($module:ident) => { $module::dec(8) }; }
macro_rules! counter { () => { shared::Counter }; }
mod sub { pub fn f() -> u8 { method!(counter!(), up) } }
fn main() { println!("{} {} {SHOWN} {} {} {}", shared::show(), f(), shared::apply!(inc, 1), from!(ops), sub::f()); }"#;
    Fixture::new(library, solution)
        .prints("     x|001.50 3 9 2 7 5")
        .lacks(&["SPARE", "neg", "down"]);
}

#[test]
fn what_macros_define_stays_only_if_it_is_used() {
    let library = r#"
macro_rules! modular { ($name:ident, $m:expr) => {
    #[derive(Clone, Copy)] pub struct $name(pub u64);
    impl std::ops::Add for $name { type Output = Self; fn add(self, o: Self) -> Self { Self((self.0 + o.0) % $m) } }
}; }
modular!(Seven, 7);
modular!(Unwanted, 11);
impl std::fmt::Display for Seven { fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result { write!(f, "{}", self.0) } }
impl Default for Unwanted { fn default() -> Self { Self(0) } }
pub trait Zero { fn zero() -> Self; }
pub struct Matrix(u8);
mod impls {
    macro_rules! zero { ($($t:ty => $v:expr),*) => { $(impl crate::Zero for $t { fn zero() -> Self { $v } })* }; }
    zero!(u8 => 0, i64 => 0);
    macro_rules! negate { ($t:ty) => { impl std::ops::Neg for $t { type Output = u8; fn neg(self) -> u8 { 42 } } }; }
    negate!(crate::Seven);
    negate!(crate::Matrix);
}
macro_rules! define_macro { ($name:ident, $v:expr) => { macro_rules! $name { () => { $v }; } }; }
define_macro!(five, FIVE);
const FIVE: u8 = 5;
thread_local!(static COUNT: u8 = five!());
thread_local!(static IDLE: u8 = 0);
pub fn count() -> u8 { COUNT.with(|count| *count) }
"#;
    let solution = r#"use shared::{Seven, Zero};
fn main() { println!("{} {} {} {}", Seven(5) + Seven(4), i64::zero(), -Seven(0), shared::count()); }"#;
    Fixture::new(library, solution)
        .prints("2 0 42 5")
        .lacks(&["Unwanted", "Matrix", "IDLE"]);
}

#[test]
fn local_inner_macros_are_found_though_the_caller_imports_none() {
    let solution = r#"use shared::four_times; fn main() { println!("{}", four_times!(1)); }"#;
    Fixture::new(EXPORTED, solution).prints("4");
}

/// Its `print!` differs from the standard one, so a bundle that misses it still compiles.
const SPACED: &str = r#"
#[macro_export] macro_rules! print { ($($t:tt)*) => { std::print!("{} ", format_args!($($t)*)) } }
#[macro_export] macro_rules! min { ($a:expr) => { $a }; ($a:expr, $($r:expr),+) => { std::cmp::min($a, min!($($r),+)) } }
#[macro_export] macro_rules! prelude { () => { use std::collections::*; } }
#[macro_export] macro_rules! function { ($name:ident) => { fn $name() -> u8 { 9 } } }
pub mod low { pub struct Low(pub u8); impl Low { pub fn min(&self, n: u8) -> u8 { min!(self.0, n) } } }
"#;

#[test]
fn only_a_macro_hides_a_macro() {
    let solution = r#"
#[macro_use] extern crate shared;
fn print(n: u8) { print!("{n}"); }
mod imported { use std::cmp::min; pub fn f() { print!("{}", min!(3, min(2, 5), 4)); } }
mod globbed { prelude!(); pub fn f() { print!("{}", 3 + HashSet::<u8>::new().len()); } }
mod made { function!(print); pub fn f() { print!("{}", print()); } }
mod standard { use std::print; pub fn f() { print!("a"); print!("b"); } }
fn main() {
    let min: u8 = min!(1, 2);
    print(min);
    imported::f(); globbed::f(); made::f(); standard::f();
    { print!("c"); macro_rules! print { () => { std::print!("own") } } print!(); }
    print!("{}", shared::low::Low(7).min(8));
    print!("end");
}"#;
    Fixture::new(SPACED, solution).prints("1 2 3 9 abc own7 end");
}

#[test]
fn macro_use_brings_only_the_macros_that_it_lists() {
    let solution = r#"#[macro_use(min)] extern crate shared;
fn main() { print!("{}", min!(2, 1)); print!("0"); }"#;
    Fixture::new(SPACED, solution).prints("10");
}

#[test]
fn a_module_lets_its_macros_out_until_another_takes_the_name() {
    let library = "mod inner { #![macro_use] macro_rules! value { () => { 1 } } }
        pub mod early { pub fn f() -> u8 { value!() } }
        #[macro_export] macro_rules! value { () => { 2 } }
        pub fn late() -> u8 { value!() }";
    let solution = r#"fn main() { println!("{} {}", shared::early::f(), shared::late()); }"#;
    Fixture::new(library, solution).prints("1 2");
}

#[test]
fn an_impl_that_a_macro_writes_stays_with_its_type() {
    let library = r#"
macro_rules! loud { ($($t:ty),*) => { $(impl Drop for $t { fn drop(&mut self) { print!("{} ", self.0) } })* } }
macro_rules! plain { ($name:ident) => { pub struct $name(pub u8); } }
macro_rules! importing { ($name:ident) => { use std::fmt::Write as _; pub struct $name(pub u8); } }
plain!(M); pub struct Other(u8); loud!(M, Other);
importing!(Sink); pub struct Another(u8); loud!(Sink, Another);
pub struct Boxed(pub u8); pub struct Third(u8);
macro_rules! same { ($t:ty) => { $t } }
type Alias = same!(Boxed); loud!(Alias, Third);

mod early { pub struct Early(pub u8); crate::late::made!(Early); }
pub use early::Early;
macro_rules! define { ($name:ident) => { macro_rules! $name { ($t:ty) => { impl Drop for $t { fn drop(&mut self) { print!("made ") } } } } } }
mod late { define!(made); pub(crate) use made; }
macro_rules! items { ($($item:item)*) => { $($item)* } }
items! { macro_rules! wrapped { ($t:ty) => { impl Drop for $t { fn drop(&mut self) { print!("wrapped ") } } } } }
pub struct Wrapped; wrapped!(Wrapped);
pub struct Idle; wrapped!(Idle);
pub struct Inner;
pub fn never_called() { macro_rules! local { ($t:ty) => { impl Drop for $t { fn drop(&mut self) { print!("local ") } } } } local!(Inner); }

pub struct T;
pub trait Twice { fn twice(self) -> u32; }
macro_rules! blanket { () => { impl<T: Into<u32>> Twice for T { fn twice(self) -> u32 { 2 * self.into() } } } }
blanket!();
"#;
    let solution = r#"use shared::*;
fn main() { M(1); Sink(2); Boxed(3); Early(0); let _ = (Wrapped, Inner); println!("{}", 2u8.twice()); }"#;
    Fixture::new(library, solution)
        .prints("1 2 3 made wrapped local 4")
        .lacks(&["Idle"]);
}

#[test]
fn a_method_that_a_macro_writes_is_of_the_trait_where_it_is_invoked() {
    let library = r#"
pub trait Monoid { fn id() -> u8 { 0 } fn spare() {} }
pub mod lazy { pub trait Monoid { fn id() -> u8 { 0 } fn spare() {} } }
#[macro_export] macro_rules! monoid { ($t:ty, $e:expr) => { impl Monoid for $t { fn id() -> u8 { $e } fn spare() {} } } }
#[macro_export] macro_rules! for_user { ($t:ty) => { impl Monoid for $t { fn id() -> u8 { 2 } } } }
pub trait A { fn get() -> u8 { 0 } } pub trait B { fn get() -> u8 { 0 } } pub trait C { fn get() -> u8 { 0 } }
macro_rules! inside { ($tr:ident, $t:ty) => { impl $tr for $t { fn get() -> u8 { 3 } } } }
inside!(A, u8);
pub fn local() -> u8 { struct L; inside!(B, L); <L as B>::get() }
macro_rules! relayed { ($tr:ident, $t:ty) => { impl $tr for $t { fn get() -> u8 { 4 } } } }
macro_rules! both { ($tr:ident) => { relayed!($tr, i8); relayed!(C, i8); } }
both!(A);
pub struct Five(pub u8); pub trait Blank { fn default() -> Self; }
macro_rules! several { ($($tr:ident),*) => { $(impl $tr for Five { fn default() -> Self { Five(5) } })* } }
several!(Blank, Default);
"#;
    let solution = r#"
use shared::{lazy::*, C};
struct One; shared::monoid!(One, 1);
mod own { pub trait Monoid { fn id() -> u8 { 0 } } shared::for_user!(u8); }
fn main() { println!("{} {} {} {} {}", One::id(), <u8 as own::Monoid>::id(), shared::local(), i8::get(), shared::Five::default().0); }"#;
    Fixture::new(library, solution)
        .prints("1 2 3 4 5")
        .lacks(&["spare"]);
}

#[test]
fn an_exported_macro_may_be_passed_by_name() {
    let library = r#"
#[macro_use] mod macros {
    #[macro_export] macro_rules! square { ($n:expr) => { $n * $n } }
    #[macro_export] macro_rules! each { ($m:ident, $($n:expr),*) => { [$($m!($n)),*] } }
    #[macro_export] macro_rules! one { ($t:ty) => { impl One for $t { fn one() -> $t { 1 } } } }
    macro_rules! for_integers { ($m:ident) => { $m!(i32); $m!(i64); } }
}
pub mod num { pub trait One { fn one() -> Self; } for_integers!(one); fn spare() {} }
pub fn square() {}
"#;
    let solution = r#"#[macro_use] extern crate shared;
use shared::num::One;
fn square() -> i32 { 3 }
fn main() { println!("{:?}", each!(square, i32::one(), square())); } // The end."#;
    let fixture = Fixture::new(library, solution);
    fixture.prints("[1, 9]");
    fixture.prints_with(&["--minify"], "", "[1, 9]");
}

#[test]
fn a_macro_or_a_pruned_import_may_have_a_name_that_the_site_reserves() {
    let library = "#[macro_export] macro_rules! gen { () => { 1 } }
        #[macro_export] macro_rules! r#try { () => { 2 } }
        pub mod random { pub fn gen() -> u8 { 3 } pub fn spare() {} pub fn seed() -> u8 { 4 } }
        pub mod last { pub use crate::random::{spare, gen}; }
        pub mod first { pub use crate::random::{gen, spare}; }
        pub mod gen { pub use crate::random::{gen, spare, seed}; }";
    let solution = r#"#[macro_use] extern crate shared;
#[allow(unused_imports)] use shared::{gen::{seed, spare, gen}, first, last};
fn main() { println!("{:?}", [gen!(), shared::gen!(), r#try!(), gen(), first::gen(), last::gen(), seed()]); }"#;
    Fixture::new(library, solution)
        .prints("[1, 1, 2, 3, 3, 3, 4]")
        .lacks(&["spare"]);
}

#[test]
fn a_macro_that_another_defines_is_read_where_it_is_invoked() {
    let library = "macro_rules! items { ($($i:item)*) => { $($i)* } }
        items! { macro_rules! call { () => { helper() } } }
        pub mod m { fn helper() -> u8 { 1 } pub fn f() -> u8 { call!() } }";
    Fixture::new(library, r#"fn main() { println!("{}", shared::m::f()); }"#).prints("1");
}
