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
