//! What depends on the crate that code is compiled in, though a bundle is only one.

use crate::fixture::Fixture;

fn printing(value: &str) -> String {
    format!("fn main() {{ println!(\"{{}}\", {value}); }}")
}

#[test]
fn a_feature_in_an_exported_macro_is_the_callers() {
    let library = r#"#[macro_export]
        macro_rules! modulus { () => { if cfg!(feature = "small") { 7 } else { $crate::large() } } }
        pub fn large() -> u8 { 101 }
        pub fn own() -> u8 { modulus!() }"#;
    let fixture = Fixture::new(library, &printing("shared::modulus!()"));
    fixture.depend_on("[features]\ndefault = ['small']\nsmall = []");
    fixture.prints("7");
    fixture.prints_with(&["--no-default-features"], "", "101");
    let report = fixture.bundle(&["--no-proof"]);
    report.says("Features that are on: default, small.");
    let both = printing("shared::modulus!() + shared::own()");
    fixture.write("problems/p/src/main.rs", both);
    (fixture.is_refused()).says("lib.rs:2: this condition means something else to each crate");
    fixture.prints_with(&["--no-default-features"], "", "202");
}

#[test]
fn a_crate_path_in_an_exported_macro_is_the_callers() {
    let library = "pub const MOD: u8 = 101;
        #[macro_export] macro_rules! reduce { ($e:expr) => { $e % crate::MOD } }
        pub fn own(n: u8) -> u8 { reduce!(n) }";
    let fixture = Fixture::new(library, "");
    let with = |value: &str| {
        let solution = format!("pub const MOD: u8 = 7; {}", printing(value));
        fixture.write("problems/p/src/main.rs", solution);
        &fixture
    };
    with("shared::reduce!(10)").prints("3");
    with("shared::own(10) + MOD").prints("17");
    (with("shared::reduce!(shared::own(10))").is_refused())
        .says("lib.rs:2: `crate::` means something else")
        .says("`$crate::`");
}

#[test]
fn what_a_macro_makes_private_stays_hidden() {
    let deref =
        "impl std::ops::Deref for Sums { type Target = [u8]; fn deref(&self) -> &[u8] { &[0; 3] } }
        pub struct Sums; pub fn own() -> usize { Sums.len() }";
    let fixture = Fixture::new("", &printing("shared::Sums.len() + shared::own()"));
    let method = "fn len(&self) -> usize { 20 }";
    for private in [
        format!(
            "macro_rules! m {{ ($t:ty) => {{ impl $t {{ pub(crate) {method} }} }} }} m!(Sums);"
        ),
        format!(
            "macro_rules! m {{ ($v:vis, $t:ty) => {{ impl $t {{ $v {method} }} }} }} m!(pub(crate), Sums);"
        ),
        format!(
            "#[macro_export] macro_rules! m {{ ($t:ty) => {{ impl $t {{ pub(crate) {method} }} }} }} m!(Sums);"
        ),
    ] {
        fixture.write("shared/src/lib.rs", private + deref);
        fixture.prints("23");
    }
    let both = format!(
        "struct Own; shared::m!(Own); {}",
        printing("shared::own() + Own.len()")
    );
    fixture.write("problems/p/src/main.rs", both);
    (fixture.is_refused()).says("lib.rs:1: `pub(crate)` means something else");
}

#[test]
fn a_build_scripts_conditions_variables_and_files_are_carried_over() {
    let script = r#"fn main() {
        println!("cargo:rustc-cfg=wide\ncargo:rustc-cfg=mode=\"fast\"\ncargo:rustc-env=WORD=built");
        std::fs::write(std::env::var("OUT_DIR").unwrap() + "/table.rs", "const LAST: u8 = 9;").unwrap();
    }"#;
    let library = r#"include!(concat!(env!("OUT_DIR"), "/table.rs"));
        #[cfg(all(wide, mode = "fast"))] type Word = u128;
        #[cfg(not(wide))] type Word = u64;
        pub fn f() -> String { format!("{} {LAST} {:?}", Word::BITS, option_env!("WORD")) }"#;
    let fixture = Fixture::new(library, &printing("shared::f()"));
    fixture.write("shared/build.rs", script);
    fixture.prints("128 9 Some(\"built\")");
    (fixture.write("problems/p/build.rs", script))
        .write("problems/p/src/main.rs", printing("cfg!(wide)"));
    fixture.prints("true");
}

#[test]
fn a_build_script_runs_again_when_an_older_file_takes_the_place_of_one_it_reads() {
    let script = r#"fn main() {
        println!("cargo:rerun-if-changed=word\ncargo:rustc-env=WORD={}", std::fs::read_to_string("word").unwrap());
    }"#;
    let fixture = Fixture::new(
        "pub const WORD: &str = env!(\"WORD\");",
        &printing("shared::WORD"),
    );
    fixture.write("shared/build.rs", script);
    let replace = |file: &str, text: &str| {
        let file = std::fs::File::open(fixture.write(file, text).path(file)).unwrap();
        file.set_modified(std::time::UNIX_EPOCH).unwrap();
    };
    for word in ["first", "second"] {
        replace("shared/word", word);
        fixture.prints(word);
    }
    replace("shared/build.rs", &script.replace("{}", "{}!"));
    fixture.prints("second!");
}

#[test]
fn the_report_names_a_librarys_features_too() {
    let fixture = Fixture::new(
        "pub const IS_LOCAL: bool = cfg!(feature = \"local\");",
        &printing("shared::IS_LOCAL"),
    );
    fixture.manifest(
        "shared",
        "shared",
        "[features]\ndefault = ['local']\nlocal = []\noff = []",
    );
    (fixture.bundle(&["--no-proof"]).exits(0)).says("Features that are on: shared/local.");
}

#[test]
fn a_macro_or_a_crate_that_is_passed_to_a_macro_stays() {
    let library = "macro_rules! add { ($a:expr, $b:expr) => { $a + $b } }
        macro_rules! twice { ($name:ident($a:expr)) => { $name!($a, $a) } }
        pub fn double(n: u8) -> u8 { twice!(add(n)) }
        macro_rules! gather { ($($name:ident),*) => { $(pub use $name::*;)* } }
        gather!(part);";
    let part = "pub fn square(n: u8) -> u8 { n * n } pub fn spare() {}
        pub trait Next { fn next(self) -> u8; } impl Next for u8 { fn next(self) -> u8 { self + 1 } }";
    let solution = format!(
        "use shared::*; {}",
        printing("shared::square(double(2)).next()")
    );
    let fixture = Fixture::new("", &solution);
    (fixture.library("part", "", part)).library("shared", "part.path = '../part'", library);
    fixture.prints("17").lacks(&["spare"]);
}

#[test]
fn an_impl_that_a_macro_writes_holds_though_its_function_is_never_called() {
    let library = r#"pub struct Loud;
        macro_rules! loud { ($t:ty) => { impl Drop for $t { fn drop(&mut self) { println!("dropped"); } } } }
        fn never() { loud!(Loud); }
        fn spare() { struct Own; loud!(Own); }"#;
    let fixture = Fixture::new(library, "fn main() { let _loud = shared::Loud; }");
    fixture.prints("dropped").lacks(&["spare"]);
}

#[test]
fn a_line_and_a_module_are_those_of_the_original() {
    let library = "pub mod inner {\n pub fn here() -> String { format!(\"{}:{}\", module_path!(), line!()) } }";
    let fixture = Fixture::new(library, &printing("shared::inner::here()"));
    fixture.prints("shared::inner:2");
    fixture.write(
        "problems/p/src/main.rs",
        printing("std::any::type_name::<u8>()"),
    );
    (fixture.is_refused()).says("main.rs:1: `type_name` would print something else");
}
