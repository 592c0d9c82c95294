//! Where a module's file is, and files that are included.

use crate::fixture::Fixture;

/// The same tree of files, for the library and for the solution.
fn write_tree(fixture: &Fixture, source: &str) {
    for (file, content) in [
        (
            "foo.rs",
            "pub mod bar; #[path = \"beside.rs\"] pub mod near; pub mod inline { pub mod deep; }",
        ),
        (
            "foo/bar.rs",
            "//! Bar.\npub const A: &str = \"a\"; // no line end follows",
        ),
        ("beside.rs", "pub const B: &str = \"b\";"),
        ("foo/inline/deep.rs", "pub const C: &str = \"c\";"),
        ("old/mod.rs", "pub mod r#type;"),
        ("old/type.rs", "\u{feff}pub const D: &str = \"d\";\r\n"),
        ("outer/inner.rs", "pub const E: &str = \"e\";"),
        ("far/away.rs", "pub mod child;"),
        ("far/child.rs", "pub const F: &str = \"f\";"),
        ("far/leaf.rs", "pub const G: &str = \"g\";"),
    ] {
        fixture.write(&format!("{source}/{file}"), content);
    }
}

const TREE: &str = r#"
pub mod foo;
pub mod old;
pub mod outer { pub mod inner; }
#[path = "far/away.rs"]
pub mod moved;
#[path = "far"]
pub mod folder { pub mod leaf; }
pub fn all() -> String {
    [foo::bar::A, foo::near::B, foo::inline::deep::C, old::r#type::D, outer::inner::E, moved::child::F, folder::leaf::G].concat()
}
"#;

#[test]
fn every_layout_is_found_in_a_library_and_in_the_solution() {
    let solution = format!("{TREE}fn main() {{ println!(\"{{}} {{}}\", all(), shared::all()); }}");
    let fixture = Fixture::new(TREE, &solution);
    write_tree(&fixture, "shared/src");
    write_tree(&fixture, "problems/p/src");
    fixture.prints("abcdefg abcdefg").lacks(&["#[path"]);
}

#[test]
fn includes_are_expanded() {
    let fixture = Fixture::new(
        r#"#![doc = include_str!("../README.md")]
        pub mod data;
        pub fn unused() -> &'static str { include_str!(concat!(env!("OUT_DIR"), "/made.txt")) }"#,
        r#"include!("items.rs");
        fn main() {
            print!("{}", std::include_str!("text.txt"));
            println!("{:?} {} {}", shared::data::BYTES, shared::data::TEXT, 2 * include!("sum.rs"));
            println!("{} {}", included(), env!("CARGO_PKG_VERSION"));
        }"#,
    );
    fixture
        .write("shared/README.md", "Read me")
        .write(
            "shared/src/data/mod.rs",
            r#"pub const BYTES: &[u8; 3] = include_bytes!("bytes");
            pub const TEXT: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/top.txt"));"#,
        )
        .write("shared/src/data/bytes", b"\0\"\xff")
        .write("shared/top.txt", "top")
        .write("problems/p/src/text.txt", "\"#数独\\ {}\r\n")
        .write("problems/p/src/sum.rs", "1 + 2 // three")
        .write("problems/p/src/items.rs", "fn included() -> u8 { 7 }");
    fixture
        .prints("\"#数独\\ {}\r\n[0, 34, 255] top 6\n7 1.2.3")
        .lacks(&["include_", "Read me"]);
}

#[test]
fn a_variant_and_its_packages_own_library_are_bundled() {
    let fixture = Fixture::new("pub const N: u8 = 4;", "fn main() {}");
    fixture
        .write(
            "problems/p/src/lib.rs",
            "pub fn twice() -> u8 { 2 * shared::N }",
        )
        .write(
            "problems/p/src/bin/p-slow.rs",
            "fn main() { println!(\"{}\", p::twice()); }",
        );
    fixture.case("", "8");
    let mut inside = fixture.command(&["bundle", ":slow"]);
    inside.current_dir(fixture.path("problems/p/src"));
    crate::support::Ran::from(&mut inside)
        .exits(0)
        .says("p:slow for luogu")
        .says("1 AC");
}

#[test]
fn a_file_that_is_missing_broken_or_circular_is_named() {
    let fixture = Fixture::new("", "\nmod gone;\nfn main() {}");
    fixture
        .is_refused()
        .says("problems/p/src/main.rs:2: module `gone` is in neither");
    fixture.write("problems/p/src/gone.rs", "\n\nfn f() { let = 1; }");
    (fixture.bundle(&["--compile-only"]).exits(1)).says("src/gone.rs:3: expected pattern");
    fixture.write("problems/p/src/gone.rs", "\n\nfn f() { (1]; }");
    fixture
        .is_refused()
        .says("problems/p/src/gone.rs:3: this is not valid Rust");
    fixture.write("problems/p/src/gone.rs", "#[path = \"gone.rs\"] mod again;");
    fixture.is_refused().says("gone.rs includes itself");
    fixture.write(
        "problems/p/src/gone.rs",
        "const T: &str = include_str!(\"nothing.txt\");",
    );
    fixture
        .is_refused()
        .says("gone.rs:1: `include_str!` cannot read problems/p/src/nothing.txt");
    fixture.write(
        "problems/p/src/gone.rs",
        "\ninclude!(concat!(env!(\"OUT_DIR\"), \"/made.rs\"));",
    );
    fixture
        .is_refused()
        .says("gone.rs:2: the argument of `include!` is known only while Cargo builds");
}
