//! Whatever `cargo run --release` prints in a package, the judge's build prints too.

use crate::support::{Folder, Ran};
use std::fs;
use walkdir::WalkDir;

/// A package whose one case expects `1`. It lists a crate that it does not use, as most do.
fn package(manifest: &str, printed: &str) -> Folder {
    let folder = Folder::new();
    let manifest = format!(
        "[package]\nname = 'abc'\nedition = '2021'\n\
         [dependencies.unused]\npath = 'unused'\n{manifest}"
    );
    folder
        .write("Cargo.toml", manifest)
        .write("src/main.rs", printing(printed))
        .write("tests/1.in", "")
        .write("tests/1.out", "1\n");
    library(&folder, "unused", "", "");
    folder
}

fn printing(value: &str) -> String {
    format!("fn main() {{ println!(\"{{}}\", {value}) }}")
}

fn library(folder: &Folder, name: &str, manifest: &str, source: &str) {
    let manifest = format!("[package]\nname = '{name}'\nedition = '2021'\n{manifest}");
    folder
        .write(&format!("{name}/Cargo.toml"), manifest)
        .write(&format!("{name}/src/lib.rs"), source);
}

/// Also asserts that every file stays as it is.
fn run(folder: &Folder, words: &[&str]) -> Ran {
    let files = || {
        let walk = WalkDir::new(folder.path("")).sort_by_file_name();
        let paths = walk.into_iter().map(|entry| entry.unwrap().into_path());
        Vec::from_iter(paths.map(|path| (fs::read(&path).ok(), path)))
    };
    let before = files();
    let ran = folder.judge(&[&["run", "--format", "json"], words].concat());
    assert_eq!(files(), before);
    ran
}

#[test]
fn a_library_may_have_another_name_than_its_package() {
    let folder = package("[dependencies.one-rs]\npath = 'one-rs'", "one::ONE");
    library(
        &folder,
        "one-rs",
        "[lib]\nname = 'one'",
        "pub const ONE: u8 = 1;",
    );
    run(&folder, &[]).gets("AC");
    folder.judge(&["bundle"]).exits(0).says("ONE: u8 = 1");
    library(
        &folder,
        "unused",
        "[lib]\nname = 'renamed'",
        "pub const ONE: u8 = 1;",
    );
    run(folder.write("src/main.rs", printing("renamed::ONE")), &[]).gets("AC");
}

#[test]
fn a_crate_that_is_not_named_is_not_built_but_still_turns_features_on() {
    for resolver in ["1", "2"] {
        let manifest = format!(
            "[dependencies.base]\npath = 'base'\n[workspace]\nresolver = '{resolver}'\nexclude = ['base']"
        );
        let folder = package(&manifest, "base::WIDE");
        let wide = "pub const WIDE: u8 = cfg!(feature = \"wide\") as u8;";
        library(&folder, "base", "[features]\nwide = []", wide);
        let asks = "[dependencies]\nbase = { path = '../base', features = ['wide'] }";
        library(&folder, "unused", asks, "it does not compile");
        run(&folder, &[]).gets("AC");
        folder.write("src/main.rs", printing("HashMap::new()"));
        run(&folder, &[]).gets("CE").says("HashMap");
    }
}

#[test]
fn a_build_script_runs_in_its_package() {
    let folder = package("", "include!(concat!(env!(\"OUT_DIR\"), \"/t.rs\"))");
    let script = "fn main() { std::fs::copy(\"t\", std::env::var(\"OUT_DIR\").unwrap() + \"/t.rs\").unwrap(); }";
    run(folder.write("build.rs", script).write("t", "1"), &[]).gets("AC");
}

#[test]
fn the_packages_folder_is_known_while_it_is_built_and_while_it_runs() {
    for reader in [
        "include_str!(PATH)",
        "std::fs::read_to_string(PATH).unwrap()",
    ] {
        let path = "concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/t\")";
        let folder = package("", &reader.replace("PATH", path));
        for _ in 0..2 {
            run(folder.write("t", "1"), &[]).gets("AC");
        }
    }
}

#[test]
fn cargos_configuration_and_the_manifests_lints_apply() {
    let folder = package(
        "[lints.rust]\narithmetic_overflow = 'allow'",
        "255 + 1 + cfg!(mine) as u8",
    );
    folder.write(".cargo/config.toml", "build.rustflags = ['--cfg', 'mine']");
    run(&folder, &[]).gets("AC");
}

#[test]
fn a_toolchain_that_is_not_installed_gives_way_to_the_default() {
    let folder = package("", "1");
    folder.write("rust-toolchain", "1.42.0\n");
    let mut judge = folder.command(&["run", "--format", "json"]);
    Ran::from(judge.env_remove("RUSTUP_TOOLCHAIN").env_remove("CARGO")).gets("AC");
}

#[test]
fn an_example_has_the_crates_for_development() {
    let folder = package("[dev-dependencies]\nhelp = { path = 'help' }", "0");
    library(&folder, "help", "", "pub const ONE: u8 = 1;");
    folder.write("examples/a.rs", printing("help::ONE"));
    run(&folder, &["examples/a.rs", "--cases", "tests"]).gets("AC");
    (folder.judge(&["bundle", "examples/a.rs", "--cases", "tests"])).exits(0);
}

#[test]
fn a_lock_that_is_out_of_date_stays_as_it_is() {
    let folder = package("", "1");
    folder.write(
        "Cargo.lock",
        "[[package]]\nname = \"old\"\nversion = \"0.1.0\"\n",
    );
    for _ in 0..2 {
        run(&folder, &[]).gets("AC");
    }
}

#[test]
fn features_are_chosen_as_in_cargo() {
    let value = "cfg!(feature = \"local\") as u8 * 2 + cfg!(feature = \"fast\") as u8";
    let folder = package(
        "[features]\ndefault = ['local']\nlocal = []\nfast = []",
        value,
    );
    let flags = ["--no-default-features", "--features", "fast"];
    run(&folder, &[]).gets("WA");
    run(&folder, &flags[1..]).gets("WA");
    run(&folder, &flags).gets("AC");
    folder.judge(&["bundle"]).exits(1);
    folder.judge(&[&["bundle"], &flags[..]].concat()).exits(0);
    run(&folder, &["--features", "slow"]).exits(2).says("slow");
    run(
        folder.write("a.rs", printing(value)),
        &["a.rs", "--features", "fast"],
    )
    .gets("AC");
}

#[test]
fn problems_that_are_built_together_share_neither_features_nor_a_binarys_name() {
    let folder = Folder::workspace();
    let wide = "pub const WIDE: u8 = cfg!(feature = \"wide\") as u8;";
    library(&folder, "base", "[features]\nwide = []", wide);
    for (index, name) in ["a", "b", "c"].into_iter().enumerate() {
        let (is_wide, home) = (usize::from(name == "c"), format!("problems/{name}"));
        folder.add_problem(name, &printing(&format!("{index} + base::WIDE")));
        let manifest = folder.read(&format!("{home}/Cargo.toml"))
            + "[dependencies.base]\npath = '../../base'\n"
            + ["", "features = ['wide']"][is_wide];
        let answer = (index + is_wide).to_string();
        folder
            .write(&format!("{home}/Cargo.toml"), manifest)
            .write(&format!("{home}/src/bin/naive.rs"), printing(&answer))
            .write(&format!("testcases/{name}/1.in"), "")
            .write(&format!("testcases/{name}/1.out"), answer);
    }
    let ran = folder.judge(&["run", "--variants", "--format", "json"]);
    assert_eq!(ran.column("verdict"), ["AC"; 6]);
}

#[test]
fn the_solvers_are_built_only_where_they_could_change_the_program() {
    let folder = Folder::workspace();
    let solution = |value: &str| {
        let manifest = "[package]\nname = 'p'\nedition = '2021'\n\
                        [dependencies]\nshared = { path = '../../shared' }";
        folder
            .add_problem("p", &printing(value))
            .write("problems/p/Cargo.toml", manifest)
            .judge(&["run", "--format", "json"])
    };
    let root = "pub struct Bits;\n#[cfg(feature = \"solvers\")]\npub mod cover;\npub mod bits;";
    let features = "[features]\ndefault = ['solvers']\nsolvers = []";
    library(&folder, "shared", features, root);
    folder
        .write("shared/src/bits.rs", "pub const ONE: u8 = 1;")
        .write("shared/src/cover.rs", "it does not compile")
        .write("testcases/p/1.in", "")
        .write("testcases/p/1.out", "1\n");
    solution("shared::bits::ONE").gets("AC");
    let cover = "pub const ONE: u8 = 1;\nimpl crate::Bits { pub fn one(self) -> u8 { 1 } }";
    folder.write("shared/src/cover.rs", cover);
    solution("shared::Bits.one()").gets("AC");
    let asks = "pub const ONE: u8 = cfg!(feature = \"solvers\") as u8;";
    folder.write("shared/src/bits.rs", asks);
    solution("shared::bits::ONE").gets("AC");
    folder.write("shared/src/bits.rs", "");
    solution("shared::cover::ONE").gets("AC");
}

#[test]
fn a_lone_file_has_the_library_and_atcoders_features() {
    let folder = Folder::with_case("", "1\n");
    let random = "shared::random::Rng::new(7).range(1..=1usize)";
    let small = "smallvec::SmallVec::<[u8; 33]>::new_const().len() + 1";
    for value in [small, random] {
        folder.write("a.rs", printing(value));
        run(&folder, &["a.rs", "--cases", "cases"]).gets("AC");
    }
    let bundled = folder.judge(&["bundle", "a.rs", "--cases", "cases"]);
    bundled.exits(0).says("struct Rng");
}
