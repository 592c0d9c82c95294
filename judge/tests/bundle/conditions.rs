//! `cfg`: the workspace decides tests and features, and the online judge decides the rest.

use crate::fixture::Fixture;

#[test]
fn tests_go_and_their_opposites_stay() {
    let code = r#"
#[cfg(test)] mod tests;
#[cfg(test)] use not_a_crate::Thing;
#[test] fn bare_test() {}
#[cfg(test)] pub fn mode() -> &'static str { "testing" }
#[cfg(not(test))] pub fn mode() -> &'static str { "real" }
#[cfg(any(test, unix, windows))] pub fn anywhere() -> u8 { 1 }
#[cfg(all(test, unix))] pub fn anywhere() -> u8 { only_in_tests() }
#[cfg_attr(test, derive(OnlyInTests))]
#[cfg_attr(not(test), derive(Debug))]
pub struct S { #[cfg(test)] probe: OnlyInTests, pub n: u8 }
pub fn f() -> String {
    #[cfg(test)]
    only_in_tests();
    let s = S { #[cfg(test)] probe: OnlyInTests, n: anywhere() };
    match s.n { #[cfg(test)] 1 => only_in_tests(), _ => format!("{} {s:?} {}", mode(), cfg!(test)) }
}
"#;
    let solution = format!("{code}fn main() {{ println!(\"{{}}, {{}}\", f(), shared::f()); }}");
    let bundle =
        Fixture::new(code, &solution).prints("real S { n: 1 } false, real S { n: 1 } false");
    bundle.lacks(&[
        "mod tests",
        "bare_test",
        "testing",
        "only_in_tests",
        "OnlyInTests",
    ]);
    bundle.has(&[
        "#[cfg(any(test, unix, windows))]",
        "#[cfg(any(unix, windows))]",
    ]);
}

#[test]
fn features_are_those_of_the_workspaces_build() {
    let library = r#"
#[cfg(feature = "fastest")] pub fn speed() -> &'static str { "fast" }
#[cfg(not(feature = "fastest"))] pub fn speed() -> &'static str { "slow" }
#[macro_export] macro_rules! flags { () => { (cfg!(feature = "implied"), cfg!(feature = "for-tests")) }; }
pub fn flags() -> (bool, bool) { flags!() }
"#;
    let solution = r#"
#[cfg(feature = "local")] mod missing;
#[cfg(feature = "mine")] const MINE: u8 = 1;
fn main() { println!("{} {:?} {MINE}", shared::speed(), shared::flags()); }"#;
    let fixture = Fixture::new(library, solution);
    fixture.manifest(
        "shared",
        "shared",
        "[features]\nfastest = [\"implied\"]\nimplied = []\nfor-tests = []",
    );
    let manifest = |default: &str| {
        format!(
            "[dev-dependencies]\nshared = {{ path = \"../../shared\", features = [\"for-tests\"] }}\n\
             [features]\ndefault = [\"mine\", {default}]\nmine = []\nlocal = []"
        )
    };
    fixture
        .depend_on(&manifest(""))
        .prints("slow (false, false) 1")
        .lacks(&["\"fast\""]);
    fixture
        .depend_on(&manifest("\"shared/fastest\""))
        .prints("fast (true, false) 1")
        .lacks(&["\"slow\""]);
}

#[test]
fn the_target_is_left_to_the_online_judge() {
    let fixture = Fixture::new(
        r#"
#[cfg(target_arch = "wasm32")] mod wasm { pub fn name() -> &'static str { super::for_wasm() } }
#[cfg(not(target_arch = "wasm32"))] mod native { pub fn name() -> &'static str { "native" } }
#[cfg(target_arch = "wasm32")] use wasm::name;
#[cfg(not(target_arch = "wasm32"))] use native::*;
fn for_wasm() -> &'static str { "wasm" }
#[cfg_attr(target_arch = "wasm32", path = "wasm_words.rs")] mod words;
#[cfg(target_arch = "x86_64")]
mod vector {
    use std::arch::x86_64::*;
    #[target_feature(enable = "sse2")]
    pub unsafe fn seven() -> i32 { _mm_cvtsi128_si32(_mm_set1_epi32(7)) }
}
pub fn describe() -> String {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("sse2") { assert_eq!(unsafe { vector::seven() }, 7); }
    format!("{} {}", name(), words::WORD)
}"#,
        "fn main() { println!(\"{}\", shared::describe()); }",
    );
    fixture
        .write("shared/src/words.rs", "pub const WORD: &str = \"plain\";")
        .write(
            "shared/src/wasm_words.rs",
            "pub const WORD: &str = \"webby\";",
        );
    fixture.prints("native plain").has(&[
        "fn for_wasm",
        "webby",
        "#[target_feature(enable = \"sse2\")]",
    ]);
}

#[test]
fn what_is_not_bundled_stays_out_with_its_crates() {
    let library = r#"
pub fn word() -> &'static str {
    #[cfg(not(bundled))]
    if decoder::is_needed() { return "decoded"; }
    "plain"
}"#;
    let solution = r#"
#[cfg(bundled)]
fn main() { println!("{} {}", shared::word(), cfg!(bundled)); }"#;
    let fixture = Fixture::new("", solution);
    let decoder = "[target.'cfg(not(bundled))'.dependencies]\ndecoder.path = \"../decoder\"";
    fixture
        .library("decoder", "", "pub fn is_needed() -> bool { true }")
        .library("shared", decoder, library);
    fixture.prints("plain true").lacks(&["decoder"]);
}

/// Each part that is off holds a comma or a block that does not end it, and what follows must stay.
#[test]
fn a_part_that_is_off_goes_whole_and_alone() {
    let library = r#"use std::collections::HashMap as Map;
    pub struct Grid<const N: usize>;
    #[cfg(test)] impl Gone for Grid<{ 1 + 1 }> where fn() -> u8: Gone<{ 2 }, u8> {}
    #[cfg(test)] pub const unsafe extern "C" fn gone() -> ! { loop {} }
    #[cfg(test)] const GONE: u8 = { 1 } + { 2 };
    struct Fields<T = u8> { #[cfg(test)] gone: Map<T, Vec<fn(u8) -> u8>>, r#type: T }
    struct Tuple(#[cfg(test)] Map<Gone, u8>, u8);
    enum Flags { #[cfg(test)] Gone = 1 << 2, Kept = 3 }
    fn r#match<A, B>(n: u8) -> u8 { n }
    pub fn all() -> Vec<u8> {
        let mut seen = vec![];
        #[cfg(test)] if let Gone { a } = gone::<u8, u8> { a } else if gone! { 1 } > { 2 } {} else {}
        seen.push(1);
        #[cfg(test)] 'gone: for Gone { a } in 0.. { a }
        (seen).push(2);
        #[cfg(test)] match unsafe { gone } { _ => gone }.gone(|a, b| a);
        [3].map(|n| seen.push(n));
        #[cfg(test)] while if gone { 1 } else { 2 } as usize <= gone as Gone<u8> {}
        *seen.last_mut().unwrap() += 0;
        #[cfg(test)] gone! { 1 }
        let fields = Fields { #[cfg(test)] gone: |a, b| <A as B<u8, u8>>::gone << 1, r#type: 4 };
        match fields.r#type {
            #[cfg(test)] | 1 | 2 if gone < 1 => gone::<u8, u8>(),
            #[cfg(test)] 3 => if gone {} else {}
            n if cfg!(submission) => { seen.push(n) }
            _ => {}
        }
        seen.extend([Tuple(5).0, r#match::<u8, u8>(2 * Flags::Kept as u8)]);
        seen
    }"#;
    let fixture = Fixture::new(library, r#"fn main() { println!("{:?}", shared::all()); }"#);
    let bundle = fixture.prints_with(&["--unpruned", "shared"], "", "[1, 2, 3, 4, 5, 6]");
    bundle.lacks(&["gone", "Gone", "GONE", "cfg"]);
    fixture.prints_with(&["--minify"], "", "[1, 2, 3, 4, 5, 6]");
}

#[test]
fn what_is_switched_off_takes_nothing_else_with_it() {
    let library = r#"
macro_rules! guard { ($name:ident, $check:block) => {
    pub struct $name;
    #[cfg(test)] fn check() $check
    impl Drop for $name { fn drop(&mut self) { print!("dropped ") } }
} }
guard!(Guard, {});"#;
    let solution = r#"
#[allow(unused_braces)]
fn main() {
    drop(shared::Guard);
    let value = { if cfg!(submission) { 1 } else { 2 } #[cfg(not(submission))] { 3 } };
    let (x, y) = (1u8, 2u8);
    let arm = match 1 { #[cfg(not(submission))] 0 => x as _ < y, 1 => y > x, _ => false };
    println!("{value:?} {arm}");
}"#;
    Fixture::new(library, solution).prints("dropped 1 true");
}
