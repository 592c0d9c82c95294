//! Stored files open whole: every key is read, and still has its effect.

use crate::{COMPARISONS, Folder, compare_with_saved, echo_workspace, judge, scored_workspace};
use serde_json::{Value, json};
use std::fs;
use std::os::unix::fs::PermissionsExt;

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
            "fn main() { std::process::exit(42 + std::io::stdin().lines().any(|line| line.unwrap() != \"1.05\") as i32) }",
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
fn subtasks_named_files_and_the_problems_site() {
    let folder = scored_workspace();
    let summary = &judge(&folder, "run sum --format json --summary").json()[0];
    assert_eq!(summary["score"], 85.0);
    assert_eq!(summary["subtasks"][0]["passed"], true);
    judge(&folder, "bundle sum --case small-1")
        .exits(0)
        .says("for school");
}

#[test]
fn a_problems_own_checker_and_objective() {
    let folder = scored_workspace();
    folder
        .add_problem("sum", "fn main() {}")
        .write(
            "problems/sum/problem.toml",
            include_str!("392716e/tools.toml"),
        )
        .write(
            "problems/sum/check.sh",
            "#!/bin/sh\n[ ! -s \"$2\" ] || exit 1\necho \"Score = $4\"\n",
        );
    let runnable = fs::Permissions::from_mode(0o755);
    fs::set_permissions(folder.path("problems/sum/check.sh"), runnable).unwrap();
    let summary = &judge(&folder, "run sum --format json --summary").json()[0];
    assert_eq!(summary["raw_score"], 28.0);
    assert_eq!(summary["objective"], "min");
}

#[test]
fn a_language() {
    let folder = Folder::with_case("1\n", "1\n");
    folder
        .write(
            ".config/judge/languages.toml",
            include_str!("392716e/languages.toml"),
        )
        .write("echo.shell", "cat");
    judge(&folder, "run echo.shell --cases cases --debug").exits(0);
}

#[test]
fn a_library_with_its_original() {
    let (folder, original) = (Folder::new(), include_bytes!("392716e/original.zip"));
    judge(&folder, "init").exits(0);
    let today = folder.read("shared/src/lib.rs");
    fs::remove_dir_all(folder.path("shared")).unwrap();
    let mut zip = zip::ZipArchive::new(std::io::Cursor::new(original)).unwrap();
    zip.extract(folder.path("shared")).unwrap();
    let edit = |text: &str| text.replace("pub mod bits;\n", "pub mod amine;\npub mod bits;\n");
    folder
        .write("shared/.original.zip", original)
        .write("shared/src/lib.rs", edit(&folder.read("shared/src/lib.rs")));
    judge(&folder, "upgrade").exits(0);
    assert_eq!(folder.read("shared/src/lib.rs"), edit(&today));
    assert!(!folder.path("shared/src/stray.rs").exists());
}

#[test]
fn saved_comparisons() {
    COMPARISONS.into_iter().for_each(assert_is_a_baseline);
}

fn assert_is_a_baseline(text: &str) {
    let saved: Value = serde_json::from_str(text).unwrap();
    let today = &compare_with_saved(text).exits(1).json()[0];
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
