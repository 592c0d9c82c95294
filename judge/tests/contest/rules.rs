//! `shared::rule!` and `shared::counters`, in a workspace from `judge init`.

use crate::harness::share_builds;
use crate::support::{Folder, Ran};

const SEARCH: &str = r#"
fn search(depth: u32) {
    let _node = shared::counters::node();
    let width = if shared::rule!("narrow") { 2 } else { 9 };
    // shared::rule!("commented-out")
    if depth == 12 && shared::rule!("stop-at-first") {
        println!("found");
        std::process::exit(0);
    }
    (0..width).filter(|_| depth < 12).for_each(|_| search(depth + 1));
}

fn main() {
    search(0);
    println!("found");
}"#;

#[test]
fn rules_are_found_and_switched_and_nodes_survive_an_exit_and_a_time_out() {
    let folder = Folder::new();
    folder.judge(&["init"]).exits(0);
    let target = share_builds(&folder.path(""));
    let judge = |args: &str| {
        let args: Vec<&str> = args.split(' ').collect();
        Ran::from(folder.command(&args).env("CARGO_TARGET_DIR", &target))
    };
    judge("new switched").exits(0);
    folder
        .write("problems/switched/src/main.rs", SEARCH)
        .write("testcases/switched/1.in", "")
        .write("testcases/switched/1.out", "found\n");

    let ran = judge("compare switched --ablate --by=nodes --time-limit=0.2 --format=json");
    let comparison = &ran.exits(0).json()[0];
    let rules = comparison["ablation"].as_array().unwrap().iter();
    let rules: Vec<_> = rules.map(|it| it["rule"].clone()).collect();
    assert_eq!(rules, ["narrow", "stop-at-first"]);
    let nodes = |who: usize| {
        comparison["entries"][who]["counters"]["nodes"]
            .as_u64()
            .unwrap()
    };
    assert_eq!([nodes(0), nodes(1), nodes(2)], [13, 13, 8191]);
    assert_eq!(comparison["entries"][3]["verdict"], "TLE");
    assert!(nodes(3) > 100_000);

    judge("run switched --off=narrow,stop-at-first --time-limit=0.2")
        .exits(1)
        .says("TLE");
    judge("run switched --off=narow")
        .exits(2)
        .says("did you mean \"narrow\"?");
    let bundle = judge("bundle switched");
    assert!(
        !bundle.exits(0).stdout.contains("env::var"),
        "{}",
        bundle.stdout
    );
}
