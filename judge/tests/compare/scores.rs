//! Ranking by what a checker gives.

use crate::support::Folder;
use crate::{compare_generated, entries, entry};

/// Runs `field` on the seeds 1 to 10, with a checker that reports each output as `report` says.
fn scored(report: &str, field: &[(&str, &str)], flags: &str) -> crate::Ran {
    let folder = Folder::new();
    folder.write("gen", "echo $1").write("check", report);
    let flags = format!("--generate=10 --seed=1 --budget=0.01 --no-reference {flags}");
    compare_generated(&folder, field, &format!("{flags} --checker=sh\tcheck"))
}

const RAW: &str = "read score < \"$2\" || exit 1; echo points $score >&2; exit 7";

#[test]
fn raw_scores_rank_in_their_direction_and_a_failure_is_no_gain() {
    let field = [
        ("high", "read seed; echo $((seed + 5))"),
        ("low", "cat"),
        ("silent", "read seed; [ $seed -gt 1 ] || echo 1"),
    ];
    let ran = scored(RAW, &field, "--objective=min --format=json");
    let names: Vec<_> = entries(&ran).iter().map(|it| it["name"].clone()).collect();
    assert_eq!(names, ["low", "high", "silent"]);
    let high = entry(&ran, "high");
    assert_eq!(high["total_score"], 105.0);
    assert_eq!(high["cases"][0]["score"], 6.0);
    assert_eq!(high["score_gap"]["behind"], 5.0);
    assert_eq!(entry(&ran, "silent")["score_gap"]["losses"], 9);
    scored(RAW, &field[..2], "--objective=max")
        .exits(0)
        .says("high scores better than low in general.");
}

#[test]
fn a_crash_does_not_beat_negative_scores_and_has_no_measured_gap() {
    let field = [
        ("flaky", "read seed; [ $seed = 1 ] && echo -5"),
        ("sound", "echo -5"),
    ];
    let ran = scored(RAW, &field, "--objective=max --format=json");
    assert_eq!(entries(&ran)[0]["name"], "sound");
    let gap = &entry(&ran, "flaky")["score_gap"];
    assert_eq!(gap["losses"], 9);
    assert!(
        gap["behind"].is_null() && gap["interval"].is_null(),
        "{gap}"
    );
}

#[test]
fn partial_points_rank_too() {
    let field = [
        ("steady", "echo 0.5"),
        ("lucky", "read seed; echo 0.$((seed % 2 * 6 + 3))"),
    ];
    scored("cat \"$3\"", &field, "--protocol=cms")
        .says("Whether lucky scores better than steady depends on the input")
        .says("It won 5 and lost 5");
}

#[test]
fn a_leader_that_loses_most_inputs_is_said_to_be_behind() {
    let field = [
        ("spiky", "read seed; echo $((seed == 1 ? 900 : 1))"),
        ("even", "echo 8"),
    ];
    scored(RAW, &field, "--objective=max").says("is typically 7 behind");
}
