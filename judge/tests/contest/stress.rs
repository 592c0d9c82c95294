//! The problem here is to print the largest of n numbers. The programs are shell scripts.

use crate::harness::{DOUBLE, bare_workspace, listing, printed_command};
use crate::support::{Folder, Ran, actor};

const GENERATOR: &str = r#"echo $2; x=$1; i=0
while [ $i -lt $2 ]; do x=$(((x * 75 + 74) % 65537)); printf '%s ' $((x % 90 + 10)); i=$((i + 1)); done
echo"#;
const VALIDATOR: &str = r#"read n && read line && ! read more || exit 1
set -- $line; [ "$n" = $# ] && [ $# -gt 0 ] || exit 1
for x; do [ $x -ge 10 ] || exit 1; done"#;
const LARGEST: &str =
    "read n; read line; best=0; for x in $line; do [ $x -gt $best ] && best=$x; done";

/// Runs `judge stress` with scripts whose `solution` and `reference` follow [`LARGEST`].
fn stress(folder: &Folder, solution: &str, reference: &str, flags: &[&str]) -> Ran {
    folder
        .write("solution.sh", format!("{LARGEST}\n{solution}"))
        .write("reference.sh", format!("{LARGEST}\n{reference}"))
        .write("validator.sh", VALIDATOR);
    if !folder.path("generator.sh").exists() {
        folder.write("generator.sh", GENERATOR);
    }
    let mut command = folder.command(&[
        "stress",
        "--cmd",
        "sh solution.sh",
        "--generator",
        "sh generator.sh",
    ]);
    command.args(["--seed", "1", "--rounds", "30", "--shrink-seconds", "600"]);
    if !reference.is_empty() {
        command.args(["--reference-cmd", "sh reference.sh"]);
    }
    Ran::from(command.args(flags))
}

const RIGHT: &str = "echo $best";
const VALIDATED: [&str; 2] = ["--validator", "sh validator.sh"];

#[test]
fn a_right_solution_passes_and_nothing_is_saved() {
    let folder = Folder::new();
    stress(&folder, RIGHT, RIGHT, &VALIDATED)
        .exits(0)
        .says("No failure in 30 rounds");
    assert!(!folder.path("stress-cases").exists());
}

#[test]
fn a_failure_is_cut_to_the_least_saved_once_and_reproduced() {
    let folder = Folder::new();
    let wrong = "[ $n -ge 3 ] && [ $best -ge 57 ] && best=0; echo $best";
    let flags = [&VALIDATED[..], &["--size", "20..20", "--compare", "exact"]].concat();
    let ran = stress(&folder, wrong, RIGHT, &flags);
    ran.exits(1).says("Shrunk to 11 bytes");
    let input = folder.read("stress-cases/stress-1.in");
    let mut words: Vec<&str> = input.split_whitespace().collect();
    words[1..].sort();
    assert_eq!(words, ["3", "10", "10", "57"]);
    assert_eq!(folder.read("stress-cases/stress-1.out"), "57\n");

    let again = printed_command(&ran.says("--compare exact").stdout);
    Ran::from(folder.command(&[]).args(again).args(["--format", "json"])).gets("WA");
    stress(&folder, wrong, RIGHT, &flags).exits(1);
    assert_eq!(
        listing(&folder.path("stress-cases")),
        "stress-1.in stress-1.out"
    );
}

#[test]
fn without_a_validator_only_the_generator_makes_inputs() {
    let folder = Folder::new();
    let wrong = "[ $best -ge 95 ] && best=0; echo $best";
    let ran = stress(&folder, wrong, RIGHT, &["--size", "3000"]);
    ran.exits(1)
        .says("size 31)")
        .says("with a validator it could be cut");
    let input = folder.read("stress-cases/stress-1.in");
    assert!(
        input.starts_with("1\n9") && input.ends_with(" \n"),
        "{input:?}"
    );
}

#[test]
fn shrinking_keeps_to_the_same_failure() {
    let folder = Folder::new();
    let crashes = "[ $n -ge 4 ] && exit 7; [ $n = 3 ] && exit 8; echo 0";
    let flags = [&VALIDATED[..], &["--size", "9..9"]].concat();
    stress(&folder, crashes, RIGHT, &flags)
        .exits(1)
        .says("RE exit status 7");
    assert_eq!(folder.read("stress-cases/stress-1.in"), "4\n10 10 10 10\n");
}

#[test]
fn the_generator_and_the_reference_answer_for_their_own_faults() {
    let folder = Folder::new();
    let ran = stress(&folder, "echo 0", "exit 3", &VALIDATED);
    ran.exits(2)
        .says("the reference is at fault")
        .says("exit status 3")
        .says("sh generator.sh 1 1");

    folder.write("generator.sh", "echo 2; echo 50");
    for (solution, reference) in [(RIGHT, RIGHT), ("exit 1", RIGHT), (RIGHT, "exit 1")] {
        let ran = stress(&folder, solution, reference, &VALIDATED);
        ran.exits(2)
            .says("the generator is at fault")
            .says("the validator rejects");
    }
    stress(&folder, RIGHT, RIGHT, &[])
        .exits(0)
        .says("every input was the same");
    folder.write("generator.sh", "echo no ideas >&2; exit 1");
    stress(&folder, RIGHT, RIGHT, &[])
        .exits(2)
        .says("the generator is at fault")
        .says("no ideas");
    assert!(!folder.path("stress-cases").exists());
}

#[test]
fn the_checker_judges_the_solution_and_the_reference() {
    let folder = Folder::new();
    let check = |checker: &str, solution: &str, reference: &str| {
        folder.write("checker.sh", checker);
        stress(
            &folder,
            solution,
            reference,
            &["--checker", "sh checker.sh"],
        )
    };
    let any_bound = format!("{{ {LARGEST}; }} < \"$1\"; read found < \"$2\"; [ $found -ge $best ]");
    check(&any_bound, "echo 100", RIGHT).exits(0);
    check(&any_bound, "echo 100", "")
        .exits(0)
        .says("by the checker alone");
    check(&any_bound, RIGHT, "echo 0")
        .exits(2)
        .says("the reference is at fault");

    let no_less = "read a < \"$2\"; read b < \"$3\"; [ $a -gt $b ] && exit 3; [ $a = $b ]";
    check(no_less, RIGHT, "echo 0")
        .exits(2)
        .says("the reference is at fault");
    check("exit 3", RIGHT, RIGHT)
        .exits(2)
        .says("the checker failed");
    assert!(!folder.path("stress-cases").exists());
    check(no_less, "echo 0", RIGHT).exits(1);
}

#[test]
fn with_nothing_to_check_against_only_crashes_count() {
    let folder = Folder::new();
    stress(&folder, "echo 0", "", &[])
        .exits(2)
        .says("there is no reference");
    stress(&folder, "echo 0", "", &["--no-reference"])
        .exits(0)
        .says("were not checked");
    stress(&folder, "[ $n -lt 5 ]", "", &[]).exits(1).says("RE");
    assert_eq!(listing(&folder.path("stress-cases")), "stress-1.in");
}

#[test]
fn an_interactor_needs_no_reference() {
    let folder = Folder::new();
    folder.write("generator.sh", "echo $2");
    let stress = |role: &str| {
        let mut command =
            folder.command(&["stress", "--generator", "sh generator.sh", "--rounds", "5"]);
        Ran::from(command.args(["--cmd", &actor(role), "--interactor", &actor("host")]))
    };
    stress("guess").exits(0).says("against the interactor");
    stress("guess-badly").exits(1).says("not guessed");
}

#[test]
fn a_variant_is_chosen_as_the_reference_and_held_to_the_cases() {
    let folder = bare_workspace();
    folder.judge(&["new", "two"]).exits(0);
    folder
        .judge(&["stress", "two"])
        .exits(2)
        .says("judge new two --generator");
    folder.write("generator.sh", "echo $2");
    let stress = |args: &[&str]| {
        let mut command =
            folder.command(&["stress", "--generator", "sh generator.sh", "--rounds", "9"]);
        Ran::from(command.args(args))
    };
    folder.judge(&["new", "two:copy"]).exits(0);
    stress(&["two:copy"])
        .exits(0)
        .says("two:copy against two;")
        .says("still a copy");

    folder.write(
        "problems/two/src/bin/two-naive.rs",
        DOUBLE.replace("n * 2", "n * 2 % 10"),
    );
    folder
        .write("testcases/two/1.in", "7")
        .write("testcases/two/1.out", "14");
    let ran = stress(&["two"]);
    ran.exits(2)
        .says("against two:naive")
        .says("the reference is at fault")
        .says("testcases/two/1.in");
    stress(&["two", "--reference", "copy"]).exits(0);
    stress(&["two:naive"])
        .exits(1)
        .says("judge run two:naive --case stress-1");
    assert_eq!(folder.read("testcases/two/stress-1.out"), "10\n");

    folder.write("problems/two/src/bin/two-naive.rs", "fn main() { oops }");
    stress(&["two:naive"]).exits(1).says("CE");
    stress(&["two"])
        .exits(2)
        .says("the reference (two:naive): it does not compile");
}

/// A solution that prints the largest number, and whose nodes are the sum of them all.
const SUMMING: &str = r#"sum=0; for x in $line; do sum=$((sum + x)); done
echo nodes $sum >> "${JUDGE_COUNTERS:-/dev/null}"; echo $best"#;

fn sum_of(input: &str) -> u64 {
    let numbers = input.split_whitespace().skip(1);
    numbers.map(|word| word.parse::<u64>().unwrap()).sum()
}

fn slowest(folder: &Folder, solution: &str, flags: &[&str]) -> Ran {
    folder
        .write("solution.sh", format!("{LARGEST}\n{solution}"))
        .write("reference.sh", format!("{LARGEST}\n{RIGHT}"))
        .write(
            "validator.sh",
            VALIDATOR.replace("-ge 10 ]", "-ge 10 ] && [ $x -le 99 ]"),
        )
        .write("generator.sh", GENERATOR);
    let programs = [
        "stress",
        "--slowest",
        "--cmd=sh solution.sh",
        "--generator=sh generator.sh",
    ];
    folder.judge(
        &[
            &programs,
            &["--seed=1", "--size=12", "--rounds=300"][..],
            flags,
        ]
        .concat(),
    )
}

#[test]
fn mutating_beats_random_inputs_and_the_worst_is_saved() {
    let folder = Folder::new();
    slowest(&folder, SUMMING, &[])
        .exits(0)
        .says("With a validator")
        .says("The case has no answer");
    assert_eq!(listing(&folder.path("stress-cases")), "slow-1.in");
    let flags = [&VALIDATED[..], &["--reference-cmd=sh reference.sh"]].concat();
    slowest(&folder, SUMMING, &flags)
        .exits(0)
        .says("of 300 runs");
    let [random, mutated] = [1, 2].map(|it| folder.read(&format!("stress-cases/slow-{it}.in")));
    assert!(
        sum_of(&mutated) > sum_of(&random) + 100,
        "{random}{mutated}"
    );
    assert!(sum_of(&mutated) <= 12 * 99, "{mutated}");
    let largest = mutated.split_whitespace().skip(1).max().unwrap();
    assert_eq!(folder.read("stress-cases/slow-2.out").trim(), largest);
}

#[test]
fn the_hunt_for_the_slowest_ends_at_a_time_out_or_a_crash() {
    let folder = Folder::new();
    let hangs = "[ $best = 99 ] && while :; do :; done; echo $best";
    slowest(
        &folder,
        hangs,
        &["--time-limit=0.1", "--reference-cmd=sh reference.sh"],
    )
    .exits(1)
    .says("TLE");
    assert_eq!(folder.read("stress-cases/slow-1.out"), "99\n");
    slowest(&folder, "[ $best != 99 ]", &[])
        .exits(1)
        .says("stress-1.in");
}

#[test]
fn without_nodes_the_slowest_goes_by_time() {
    let folder = Folder::new();
    folder.write("gen", "echo $1");
    let spin = format!("read seed; exec {} $((seed == 4 ? 90 : 1))", actor("spin"));
    folder.write("spin", spin);
    let programs = ["stress", "--slowest", "--cmd=sh spin", "--generator=sh gen"];
    let ran = folder.judge(&[&programs[..], &["--seed=1", "--rounds=20"]].concat());
    ran.exits(0).says(" ms");
    assert_eq!(folder.read("stress-cases/slow-1.in"), "4\n");
}

#[test]
fn only_the_solution_runs_with_rules_off() {
    let folder = Folder::new();
    let switched = r#"[ "$JUDGE_OFF" = first,second ] && best=0; echo $best"#;
    let ran = stress(&folder, switched, switched, &["--off=first,second"]);
    let again = printed_command(&ran.exits(1).stdout);
    Ran::from(folder.command(&[]).args(again).args(["--format", "json"])).gets("WA");
    stress(&folder, switched, RIGHT, &["--off=frist"])
        .exits(2)
        .says("no rule \"frist\"");

    let shown = |flags: &[&str]| {
        let mut command = folder.command(&["try", "--cmd=sh -c 'echo \"[$JUDGE_OFF]\" # first'"]);
        Ran::from(command.args(flags).env("JUDGE_OFF", "stale")).stdout
    };
    assert_eq!([shown(&[]), shown(&["--off=first"])], ["[]\n", "[first]\n"]);
}
