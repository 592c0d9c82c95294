//! Stored files open whole: every key is read, and still has its effect.

use crate::{Folder, compare_with_saved, echo_workspace, judge};
use serde_json::{Value, json};

#[test]
fn problem_settings() {
    let folder = echo_workspace();
    let listed = &judge(&folder, "list --format json").json()[0];
    let keys = ["title", "url", "time_limit", "memory_limit"];
    assert_eq!(
        json!(keys.map(|key| &listed[key])),
        json!(["Echo", "https://example.org/echo", 7.5, 100.0])
    );

    let over_the_output_limit = "1\n".repeat(1 << 20);
    folder
        .write("testcases/echo/far.in", "1.05\n")
        .write("testcases/echo/far.out", "1.0\n")
        .write("testcases/echo/large-1.in", &over_the_output_limit)
        .write("testcases/echo/large-1.out", &over_the_output_limit);
    let verdicts =
        |arguments| judge(&folder, &format!("run --format json {arguments}")).column("verdict");
    assert_eq!(verdicts("echo"), ["WA", "OLE", "AC"]);
    assert_eq!(verdicts("echo:naive"), ["WA", "AC"]);

    // Only in Kattis's protocol does 42 accept.
    let manifest = folder.read("problems/echo/Cargo.toml");
    let checker = "[[bin]]\nname = \"echo-checker\"\npath = \"tools/checker.rs\"\n";
    folder
        .write("problems/echo/Cargo.toml", manifest + checker)
        .write(
            "problems/echo/tools/checker.rs",
            "fn main() { std::process::exit(42) }",
        );
    assert_eq!(verdicts("echo --case far"), ["AC"]);
}

fn workspace_with_sites(solution: &str) -> Folder {
    let folder = Folder::workspace();
    folder
        .add_problem("sum", solution)
        .write("sites.toml", include_str!("973fe41/sites.toml"));
    folder
}

#[test]
fn a_sites_edition_and_flags() {
    // No edition after 2018 takes a range with three dots.
    let folder =
        workspace_with_sites("fn main() { println!(\"{}\", matches!(1, 0...2) && cfg!(school)); }");
    folder
        .write("testcases/sum/1.in", "")
        .write("testcases/sum/1.out", "true\n");
    judge(&folder, "bundle sum --for school").exits(0);
}

#[test]
fn a_sites_crates_and_size_limit() {
    let folder = workspace_with_sites("fn main() { helper::help(); }");
    let manifest = folder.read("problems/sum/Cargo.toml");
    let dependency = "[dependencies]\nhelper.path = \"../../helper\"\n";
    folder
        .write("problems/sum/Cargo.toml", manifest + dependency)
        .write(
            "helper/Cargo.toml",
            "[package]\nname = \"helper\"\nedition = \"2021\"\n",
        )
        .write("helper/src/lib.rs", "pub fn help() {}");
    let bundle = |site| judge(&folder, &format!("bundle sum --no-proof --for {site}"));
    for site in [
        "luogu",
        "atcoder",
        "codeforces",
        "kattis",
        "library-checker",
    ] {
        assert!(bundle(site).exits(0).stdout.contains("fn help"), "{site}");
    }
    assert!(!bundle("with-helper").exits(0).stdout.contains("fn help"));
    bundle("qoj").exits(1);
}

#[test]
fn an_earlier_bundle_is_known_and_replaced() {
    let folder = echo_workspace();
    folder.write("submit.rs", include_str!("973fe41/bundle.txt"));
    judge(&folder, "bundle echo --no-proof -o submit.rs").exits(0);
    assert!(folder.read("submit.rs").contains("stdin"));
}

#[test]
fn a_saved_comparison() {
    let saved: Value = serde_json::from_str(include_str!("973fe41/comparison.json")).unwrap();
    let today = &compare_with_saved().exits(1).json()[0];
    let [right, wrong] = [0, 1].map(|index| &today["changes"][index]);
    assert_eq!(right["verdict_before"], "AC");
    assert_eq!(wrong["verdict_before"], "WA");
    assert_eq!(right["cases"], 1, "the case's fingerprint has changed");
    assert_eq!(right["before_counters"], json!({"nodes": 6}));

    let milliseconds = |time: &Value| time.as_f64().unwrap();
    let saved_time = milliseconds(&saved["entries"][0]["total_cpu_ms"]);
    // The samples may be averaged in another way.
    assert!((milliseconds(&right["before_cpu_ms"]) / saved_time - 1.0).abs() < 0.2);
}
