//! Which site a bundle is for, and how that site compiles.

use crate::fixture::Fixture;

#[test]
fn the_proof_sets_the_sites_own_condition() {
    let fixture = Fixture::new(
        "",
        "fn main() { #[cfg(any(ONLINE_JUDGE, atcoder))] missing(); }",
    );
    let compile = |site: &str| fixture.bundle(&["--compile-only", "--for", site]);
    compile("luogu").exits(0);
    compile("atcoder").exits(1).says("`missing`");
    compile("codeforces").exits(1).says("`missing`");
}

#[test]
fn a_site_with_two_editions_gets_the_solutions_own() {
    let fixture = Fixture::new("", "fn main() { let gen = 1; }");
    let compile = || fixture.bundle(&["--compile-only", "--for", "codeforces"]);
    compile().exits(0).says("pick Rust 2021");
    let manifest = fixture
        .read("problems/p/Cargo.toml")
        .replace("2021", "2024");
    fixture.write("problems/p/Cargo.toml", manifest).write(
        "problems/p/src/main.rs",
        "fn main() { if let Some(n) = Some(1) && n > 0 {} }",
    );
    compile().exits(0).says("pick Rust 2024");
}

#[test]
fn a_problem_names_its_site_and_a_link_only_hints() {
    let fixture = Fixture::new("", "fn main() {}");
    let with = |settings: &str, flags: &[&str]| {
        fixture.write("problems/p/problem.toml", settings);
        fixture.bundle(&[flags, &["--no-proof"]].concat())
    };
    with("site = 'cses'", &[]).exits(0).says("p for cses");
    with("site = 'cses'", &["--for", "dmoj"]).says("p for dmoj");
    with("site = 'cess'", &[]).exits(2).says("there is no site");
    with("url = 'https://open.kattis.com/problems/a'", &[])
        .says("p for luogu")
        .says("add --for kattis");
    let elsewhere = with("url = 'https://notkattis.com/kattis.com'", &[]);
    assert!(!elsewhere.exits(0).stderr.contains("--for"));
}
