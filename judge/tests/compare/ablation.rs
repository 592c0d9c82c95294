//! `--ablate`, on searches whose rules have known effects.

use crate::support::{Folder, Ran, actor};
use crate::{compare, compare_generated};
use serde_json::{Value, json};

const PRELUDE: &str = r#"on() { case ",$JUDGE_OFF," in *,$1,*) false;; esac; }
report() { echo "$@" >> "${JUDGE_COUNTERS:-/dev/null}"; }
read seed size"#;

fn ablate(folder: &Folder, search: &str, flags: &str) -> Ran {
    folder.write("gen", "echo $1 $2");
    let search = format!("{PRELUDE}\n{search}");
    compare_generated(folder, &[("s", &search)], &format!("--seed=1 {flags}"))
}

fn finding(ran: &Ran, rule: &str) -> Value {
    let all = ran.json()[0]["ablation"].as_array().unwrap().clone();
    all.into_iter().find(|it| it["rule"] == rule).unwrap()
}

fn effects(ran: &Ran) -> String {
    let all = ran.json()[0]["ablation"].as_array().unwrap().clone();
    Vec::from_iter(all.iter().map(|it| it["effect"].as_str().unwrap())).join(" ")
}

const KNOWN: &str = "n=$((600 * seed))
on good && n=$((n / 10))
on bad && n=$((n * 3))
on moody && n=$((seed % 2 ? n * 2 : n / 2))
on rare && n=$((seed == 3 ? n / 3 : n))
on idle
if on strong; then n=$((n / 10)); elif on weak; then n=$((n / 2)); fi
report nodes-by-depth 1 $(on good && echo 2 || echo 5) $n; echo $seed";

#[test]
fn each_effect_in_nodes_is_found() {
    let rules = "--ablate=good,bad,moody,rare,idle,strong,weak --generate=10 --by=nodes";
    let folder = Folder::new();
    let ran = ablate(
        &folder,
        KNOWN,
        &format!("{rules} --format=json --html=page"),
    );
    assert_eq!(
        effects(ran.exits(0)),
        "helps hurts depends depends none helps none"
    );
    let [good, strong, weak, idle] = ["good", "strong", "weak", "idle"].map(|it| finding(&ran, it));
    assert_eq!(
        (&good["bites_at_depth"], &strong["bites_at_depth"]),
        (&json!(1), &json!(2))
    );
    assert!((good["nodes"]["total"].as_f64().unwrap() - 10.0).abs() < 0.5);
    assert_eq!(
        (&weak["redundant"], &weak["covered_by"]),
        (&json!(true), &json!(["strong"]))
    );
    assert_eq!(
        (&idle["redundant"], &strong["redundant"]),
        (&json!(false), &json!(false))
    );
    let page = folder.read("page");
    for text in [
        "weak adds nothing: strong already does its work.",
        "good bites at depth 1",
        "effect in nodes",
    ] {
        assert!(page.contains(text), "{text}");
    }
    assert!(!page.contains("NaN"));
}

#[test]
fn too_few_inputs_give_figures_but_no_finding() {
    let ran = ablate(
        &Folder::new(),
        KNOWN,
        "--ablate=good --generate=3 --by=nodes",
    );
    ran.exits(0)
        .says("cannot tell whether good helps")
        .says("3 of 3");
}

#[test]
fn time_outweighs_nodes_where_it_shows() {
    let search = format!(
        "n=$((seed * 40)) ms=16
         on dear && n=$((n / 2)) ms=$((ms * 2))
         on quick && ms=$((ms / 2))
         report nodes $n; exec {} $((ms * seed / 4))",
        actor("spin")
    );
    let flags = "--ablate=dear,quick --generate=10 --budget=600 --format=json";
    let ran = ablate(&Folder::new(), &search, flags);
    assert_eq!(effects(ran.exits(0)), "hurts helps");
    assert_eq!(finding(&ran, "dear")["nodes"]["effect"], "helps");
    assert_eq!(finding(&ran, "quick")["nodes"]["effect"], "none");
}

#[test]
fn a_search_that_does_not_end_without_a_rule_is_helped_by_it() {
    let search = "report nodes 2; on other; on vital || while :; do :; done; report nodes 50";
    let flags = "--ablate=vital,other --generate=8 --budget=0.01 --time-limit=60 --format=json";
    let ran = ablate(&Folder::new(), search, flags);
    assert_eq!(effects(ran.exits(0)), "helps none");
    assert_eq!(finding(&ran, "vital")["nodes"]["stopped"], 8);
}

const FAULTY: &str = "--generate=8 --size=13..20 --by=nodes --shrink-seconds=600 --format=json";

#[test]
fn an_unsound_rule_is_named_and_its_input_shrunk_and_saved() {
    let folder = Folder::new();
    folder.write("valid", "read seed size; [ \"$size\" -ge 1 ]");
    let search = "report nodes $(on fine && echo 5 || echo 50)
        on greedy && [ $size -ge 4 ] && size=0; echo $size";
    let ran = ablate(
        &folder,
        search,
        &format!("--ablate=fine,greedy {FAULTY} --validator=sh\tvalid"),
    );
    assert_eq!(finding(ran.exits(1), "greedy")["effect"], "unsound");
    assert_eq!(finding(&ran, "fine")["effect"], "helps");
    assert_eq!(finding(&ran, "greedy")["unsound"]["case"], "stress-1");
    assert_eq!(folder.read("stress-cases/stress-1.in"), "0 4\n");
    assert_eq!(folder.read("stress-cases/stress-1.out"), "4\n");
}

#[test]
fn a_rule_that_hides_anothers_mistake_is_not_blamed() {
    // Only switching `order` off changes what the whole search prints.
    let search =
        "report nodes 5; [ $size -gt 5 ] && ! on order && ! on greedy && while :; do :; done
        on greedy && ! on order && size=0; echo $size";
    let ran = ablate(
        &Folder::new(),
        search,
        &format!("--ablate=order,greedy {FAULTY} --budget=0.01"),
    );
    assert_eq!(effects(ran.exits(1)), "none unsound");
    assert_eq!(finding(&ran, "greedy")["unsound"]["off"], json!(["order"]));
}

#[test]
fn the_saved_input_fails_with_every_rule_on() {
    // On all but a few inputs, `order` hides the mistake.
    let search = "on greedy && { ! on order || [ $seed = 40 ]; } && size=0; echo $size";
    let folder = Folder::new();
    let ran = ablate(
        &folder,
        &format!("report nodes 5; {search}"),
        &format!("--ablate=order,greedy {FAULTY}"),
    );
    assert_eq!(finding(ran.exits(1), "greedy")["unsound"]["off"], json!([]));
    assert!(folder.read("stress-cases/stress-1.in").starts_with("40 "));
}

#[test]
fn a_rule_that_only_exposes_anothers_mistake_is_not_blamed() {
    // On the inputs of the comparison, the two are wrong only together.
    let search = "on greedy && { on first || [ $seed = 40 ]; } && size=0; echo $size";
    let ran = ablate(
        &Folder::new(),
        &format!("report nodes 5; {search}"),
        &format!("--ablate=first,greedy {FAULTY}"),
    );
    assert_eq!(effects(ran.exits(1)), "none unsound");
}

#[test]
fn the_unsound_rule_is_found_where_the_search_with_no_rules_never_ends() {
    let search = "report nodes 5; on a || on b || on greedy || while :; do :; done
        on greedy && size=0; echo $size";
    let folder = Folder::new();
    let ran = ablate(
        &folder,
        search,
        &format!("--ablate=a,b,greedy {FAULTY} --time-limit=0.1"),
    );
    assert_eq!(finding(ran.exits(1), "greedy")["effect"], "unsound");
    assert!(finding(&ran, "a")["unsound"].is_null());
    let input = folder.read("stress-cases/stress-1.in");
    let size = input.split_once(' ').unwrap().1;
    assert!(size.trim().parse::<u32>().unwrap() < 13, "{input}");
    assert_eq!(folder.read("stress-cases/stress-1.out"), size);
}

#[test]
fn nothing_is_convicted_where_no_answer_can_be_confirmed() {
    let search = "report nodes 5; on a || on b || while :; do :; done; on a && size=0; echo $size";
    let folder = Folder::new();
    let ran = ablate(
        &folder,
        search,
        &format!("--ablate=a,b {FAULTY} --time-limit=0.1"),
    );
    assert_eq!(finding(ran.exits(2), "a")["effect"], "unclear");
    assert!(finding(&ran, "a")["changes_answer_on"].is_string());
    assert!(!folder.path("stress-cases").exists());
}

#[test]
fn rules_that_are_wrong_only_together_are_named_together() {
    let folder = Folder::with_case("1 1\n", "1\n");
    let search = "on left && on right && size=0; on other; echo $size";
    folder.write("s", format!("{PRELUDE}\n{search}"));
    let flags = ["--ablate=left,other,right", "--budget", "0.01"];
    let ran = compare(&folder, &[("s", "sh s")], &flags);
    ran.exits(1)
        .says("left is unsound together with right")
        .says("which is the case 1:");
    ran.omits("other is unsound");

    folder.write("cases/1.out", "2\n");
    let ran = compare(&folder, &[("s", "sh s")], &flags);
    ran.exits(1).says("with no rules gets WA on 1");
    ran.omits("is unsound");
}

#[test]
fn a_rule_that_cannot_be_tried_alone_is_not_convicted_alone() {
    let folder = Folder::with_case("1 1\n", "1\n");
    let search = "on order && on cut && size=0; on cut || while :; do :; done; echo $size";
    folder.write("s", format!("{PRELUDE}\n{search}"));
    let flags = [
        "--ablate=order,cut",
        "--budget",
        "0.01",
        "--time-limit=0.1",
        "--format=json",
    ];
    let ran = compare(&folder, &[("s", "sh s")], &flags);
    assert_eq!(finding(&ran, "order")["effect"], "unclear");
}

#[test]
fn a_misspelt_rule_is_an_error() {
    let folder = Folder::new();
    ablate(&folder, KNOWN, "--ablate=good,goo --generate=8")
        .exits(2)
        .says("has no rule \"goo\"");
    ablate(&folder, KNOWN, "--ablate --generate=8")
        .exits(2)
        .says("list its rules");
    // Behind a wrapper the source is out of sight, so only the runs can tell.
    folder.write("inner", folder.read("s"));
    let flags = "--ablate=good,goo --generate=8 --by=nodes --format=json";
    let ran = compare_generated(&folder, &[("outer", "exec sh inner")], flags);
    assert_eq!(effects(ran.exits(2)), "helps unclear");
    assert_eq!(finding(&ran, "goo")["may_be_misspelt"], true);
}

#[test]
fn a_comparison_can_run_with_rules_off() {
    let (folder, flags) = (
        Folder::new(),
        "--generate=1 --by=nodes --no-reference --format=json",
    );
    let search = "on a && n=1 || n=5; on b && m=1 || m=7; report nodes $((n * m))";
    let ran = ablate(&folder, search, &format!("{flags} --off=a,b"));
    assert_eq!(
        ran.exits(0).json()[0]["entries"][0]["counters"]["nodes"],
        35
    );
    ablate(&folder, search, &format!("{flags} --off=c"))
        .exits(2)
        .says("no rule");
}
