//! Concluding by nodes, and the nodes of a run that times out.

use crate::support::{Folder, actor};
use crate::{compare_generated, entries, entry};

const FLAGS: &str = "--generate=8 --seed=1 --size=1..8";

fn seeded() -> Folder {
    let folder = Folder::new();
    folder.write("gen", "echo $1");
    folder
}

/// A script that appends `lines` to the counters, where `$seed` is its input, and runs `then`.
fn reporting(lines: &str, then: &str) -> String {
    format!("read seed; printf \"{lines}\\n\" >> \"${{JUDGE_COUNTERS:-/dev/null}}\"; {then}")
}

#[test]
fn nodes_decide_where_start_up_hides_the_times() {
    // Both take as long to start as an interpreter does.
    let start = format!("exec {}", actor("spin 20"));
    let bushy = reporting("nodes $((67 * seed * seed))", &start);
    let slim = reporting("nodes $((seed * seed))", &start);
    let field = [("bushy", &*bushy), ("slim", &slim)];
    let ran = compare_generated(&seeded(), &field, &format!("{FLAGS} --budget=0.01"));
    ran.exits(0)
        .says("slim visits fewer nodes than bushy in general.")
        .says("67.0× as many")
        .says("Start-up hides the times");
    let flags = format!("{FLAGS} --budget=0.01 --by=time --format=json");
    assert_eq!(
        compare_generated(&seeded(), &field, &flags).json()[0]["by"],
        "time"
    );
}

#[test]
fn by_nodes_ranks_the_slower_program_first_after_one_run() {
    let dear = reporting("nodes 10", &format!("exec {}", actor("spin 20")));
    let cheap = reporting("nodes 30", "echo >> runs");
    let (folder, field) = (seeded(), [("cheap", &*cheap), ("dear", &dear)]);
    let ran = compare_generated(
        &folder,
        &field,
        &format!("{FLAGS} --by=nodes --format=json"),
    );
    let second = &entries(ran.exits(0))[1];
    assert_eq!(second["name"], "cheap");
    assert_eq!(second["ratio"]["value"], 3.0);
    assert_eq!(second["across_inputs"]["finding"], "worse");
    assert_eq!(folder.read("runs").len(), 8);

    let field = [("dear", &*dear), ("silent", ":")];
    compare_generated(&folder, &field, &format!("{FLAGS} --by=nodes"))
        .exits(2)
        .says("silent reports none");
}

#[test]
fn a_time_out_never_looks_like_a_small_search() {
    let hang = "[ $seed = 1 ] || while :; do :; done";
    let field = [
        ("ends", &*reporting("nodes 500", ":")),
        ("mute", &reporting("nodes 13", hang)),
        ("early", &reporting("nodes 1\\nnodes-so-far 20", hang)),
        ("tells", &reporting("nodes 13\\nnodes-so-far 9000", hang)),
    ];
    let flags = "--generate=2 --seed=1 --time-limit=0.1 --by=nodes";
    let ran = compare_generated(&seeded(), &field, &format!("{flags} --format=json"));
    assert_eq!(entries(ran.exits(1))[0]["name"], "ends");
    assert!(entry(&ran, "mute")["counters"]["nodes"].is_null());
    assert!(entry(&ran, "early")["counters"]["nodes"].is_null());
    assert_eq!(entry(&ran, "tells")["counters"]["nodes"], 13 + 13 + 9000);
    compare_generated(&seeded(), &field[..2], flags).says("unknown");
}

#[test]
fn sweeps_combine() {
    let field = [("s", &*reporting("nodes $((A * B))", ":"))];
    let run = |sweeps: &str| {
        let flags = format!("--generate=1 --by=nodes --format=json {sweeps}");
        compare_generated(&seeded(), &field, &flags)
    };
    let ranked = entries(run("--sweep=A=3,2 --sweep=B=5,1").exits(0));
    let names: Vec<_> = ranked.iter().map(|it| it["name"].clone()).collect();
    assert_eq!(names, ["s A=2 B=1", "s A=3 B=1", "s A=2 B=5", "s A=3 B=5"]);
    assert_eq!(ranked[2]["sweep"]["variables"]["B"], "5");
    run("--sweep=A=1 --sweep=A=2").exits(2).says("swept twice");
}
