//! What is needed stays, named or not, and the rest goes.

use crate::fixture::Fixture;

#[test]
fn impls_that_are_never_named_stay_with_their_type() {
    let library = r#"
pub struct Noisy(u8);
pub struct Steps(u8);
pub struct Idle;
pub fn noisy(n: u8) -> Noisy { Noisy(n) }
type Alias = Noisy;
fn farewell() -> &'static str { "dropped" }
mod impls {
    use super::*;
    use std::{fmt, ops::*};
    impl Drop for Noisy { fn drop(&mut self) { print!("{} {} ", farewell(), self.0); } }
    impl fmt::Display for Alias { fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { write!(f, "<{}>", self.0) } }
    impl Add<u8> for &Noisy { type Output = u8; fn add(self, n: u8) -> u8 { self.0 + n } }
    impl Deref for Noisy { type Target = Steps; fn deref(&self) -> &Steps { &Steps(9) } }
    impl IntoIterator for &Noisy { type Item = u8; type IntoIter = Steps; fn into_iter(self) -> Steps { Steps(self.0) } }
    impl Iterator for Steps { type Item = u8; fn next(&mut self) -> Option<u8> { self.0 = self.0.checked_sub(1)?; Some(self.0) } }
    impl From<Noisy> for String { fn from(_: Noisy) -> String { "converted".into() } }
    impl Drop for Idle { fn drop(&mut self) {} }
    impl From<Idle> for Noisy { fn from(_: Idle) -> Noisy { Noisy(0) } }
}
impl Steps { pub fn left(&self) -> u8 { self.0 } }
pub struct Sink;
impl Sink { pub fn write_fmt(&self, text: std::fmt::Arguments) { print!("{text}") } }
"#;
    let solution = r#"fn main() {
    let n = shared::noisy(2);
    for step in &n { print!("{step} "); }
    write!(shared::Sink, "{n} {} {} ", &n + 1, n.left());
    let text: String = n.into();
    println!("{text}");
}"#;
    Fixture::new(library, solution)
        .prints("1 0 <2> 3 9 dropped 2 converted")
        .lacks(&["Idle"]);
}

#[test]
fn methods_and_constants_go_one_by_one() {
    let library = r#"
use std::collections::HashMap;
use std::io::Write;
pub struct Board<const N: usize> { pub count: usize }
impl<const N: usize> Board<N> {
    pub const CELLS: usize = N * N;
    pub const SPARE: usize = 0;
    pub fn new() -> Self { Self { count: Self::CELLS } }
    pub fn count(&self, limit: usize) -> usize { heavy_search(limit) }
    pub fn print(&self) { std::io::stdout().write_all(b"board ").unwrap(); }
}
fn heavy_search(limit: usize) -> usize { limit }
pub struct Other;
impl Other { pub fn new() -> Self { Other } }
pub mod unrelated { pub fn new() {} }
"#;
    let solution = r#"fn main() {
    let board = shared::Board::<3>::new();
    board.print();
    let size = board.count;
    println!("{}", (0..size).count());
}"#;
    Fixture::new(library, solution).prints("board 9").lacks(&[
        "SPARE",
        "heavy_search",
        "Other",
        "unrelated",
    ]);
}

#[test]
fn trait_methods_go_from_the_trait_and_its_impls_together() {
    let library = r#"
pub trait Shape {
    const SIDES: u8;
    fn area(&self) -> u8;
    fn required_but_idle(&self) -> u8;
    fn doubled(&self) -> u8 { 2 * self.area() }
    fn provided_but_idle(&self) -> u8 { expensive() }
}
fn expensive() -> u8 { 0 }
impl Shape for u8 { const SIDES: u8 = 4; fn area(&self) -> u8 { *self } fn required_but_idle(&self) -> u8 { 0 } }
pub trait Monoid { const NAME: u8; fn unit() -> Self; fn never_called(&self); }
pub trait Helper {} impl Helper for u8 {}
pub trait Blanket { fn greet(&self) -> &'static str { "hi" } }
impl<T: Helper> Blanket for T {}
pub struct Marker;
pub trait Inferred<M> { fn inferred(&self) -> u8 { 8 } }
impl Inferred<Marker> for u8 {}
pub trait Unasked { fn unasked(&self) {} } impl Unasked for u8 {}
pub mod prelude { pub use crate::{Blanket as _, Inferred, Monoid, Shape, Unasked}; pub use std::fmt::Write as _; }
"#;
    let solution = r#"use shared::prelude::*;
struct Sum(u8);
impl Monoid for Sum { const NAME: u8 = 0; fn unit() -> Self { Sum(0) } fn never_called(&self) {} }
fn main() {
    let mut text = String::new();
    write!(text, "{} {} {} {}", 3u8.doubled(), 3u8.greet(), 3u8.inferred(), Sum::unit().0).unwrap();
    println!("{text}");
}"#;
    Fixture::new(library, solution).prints("6 hi 8 0").lacks(&[
        "_idle",
        "expensive",
        "SIDES",
        "Unasked",
    ]);
}

#[test]
fn a_global_allocator_stays() {
    let library = r#"
use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
static USED: AtomicBool = AtomicBool::new(false);
struct Watcher;
unsafe impl GlobalAlloc for Watcher {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 { USED.store(true, Relaxed); System.alloc(layout) }
    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) { System.dealloc(memory, layout) }
}
pub fn used() -> bool { drop(std::hint::black_box(Box::new(1))); USED.load(Relaxed) }
"#;
    let fixture = Fixture::new("", "fn main() { println!(\"{}\", shared::used()); }");
    for allocator in [
        "#[global_allocator] static A: Watcher = Watcher;",
        "#[cfg_attr(unix, global_allocator)] static A: Watcher = Watcher;",
        "macro_rules! install { () => { #[global_allocator] static A: Watcher = Watcher; } } install!();",
    ] {
        fixture.write("shared/src/lib.rs", format!("{library}{allocator}"));
        fixture.prints("true");
    }
}
