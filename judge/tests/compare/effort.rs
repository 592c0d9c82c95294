//! Counters, and `--sweep`.

use crate::support::{Folder, actor};
use crate::{compare, entry};
use serde_json::json;

const ONCE: [&str; 2] = ["--budget", "0.01"];

/// A command that reports `lines`.
fn reporting(folder: &Folder, name: &str, lines: &str) -> String {
    folder.write(name, lines);
    format!("sh -c 'cat {name} >> \"${{JUDGE_COUNTERS:-/dev/null}}\"'")
}

#[test]
fn trees_are_summed_by_depth_and_ratios_are_split() {
    let folder = Folder::with_case("", "");
    let bushy = reporting(&folder, "a", "nodes-by-depth 1 2\nnodes-by-depth 1 3 9\n");
    let slim = reporting(&folder, "b", "nodes 4\nnodes-by-depth 1 1 2\n");
    let field = [("bushy", &*bushy), ("slim", &slim)];
    let flags = [ONCE, ["--format", "json"], ["--html", "page.html"]].concat();
    let bushy = entry(&compare(&folder, &field, &flags), "bushy");
    assert_eq!(bushy["cases"][0]["nodes_by_depth"], json!([2, 5, 9]));
    assert_eq!(bushy["counters"]["nodes"], 16);
    let [ns, ms] = ["ns_per_node", "total_cpu_ms"].map(|name| bushy[name].as_f64().unwrap());
    assert!((16.0 * ns / 1e6 / ms - 1.0).abs() < 1e-6);
    let page = folder.read("page.html");
    assert!(page.contains("bushy: 9 nodes at depth 2"));
    assert!(page.contains("4.00× fewer nodes") || page.contains("4.00× more nodes"));
}

#[test]
fn counters_past_the_limit_are_named() {
    let folder = Folder::with_case("", "");
    let lines: String = (1..=10).map(|index| format!("c{index} 1\n")).collect();
    let many = reporting(&folder, "many", &(lines + "nodes 77\n"));
    compare(&folder, &[("many", &many)], &ONCE)
        .says("Left out: c10, c9.")
        .says(" 77 ");
}

#[test]
fn a_sweep_makes_an_entry_of_each_value() {
    let folder = Folder::with_case("", "");
    folder.write("tuned", format!("exec {} $WORK", actor("spin")));
    let run = |sweep: &str| {
        let flags = ["--sweep", sweep, "--format=json", "--html=page.html"];
        compare(
            &folder,
            &[("mine", "sh tuned")],
            &[&flags[..], &ONCE].concat(),
        )
    };
    let ran = run("WORK=60,1,30");
    let slowest = &ran.exits(0).json()[0]["entries"][2];
    assert_eq!(slowest["name"], "mine WORK=60");
    assert_eq!(slowest["sweep"]["value"], "60");
    assert!(slowest["total_cpu_ms"].as_f64().unwrap() >= 60.0);
    assert!(folder.read("page.html").contains(">WORK</text>"));
    for (sweep, cause) in [
        ("WORK", "NAME=V1"),
        ("=1", "name"),
        ("WORK=1,", "empty"),
        ("WORK=1,1", "twice"),
    ] {
        run(sweep).exits(2).says(cause);
    }
}
