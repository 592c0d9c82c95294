//! `sticks` under every choice of its rules, against a table over the subsets of the pieces.

#[path = "../../exact-cover/tests/support/mod.rs"]
mod support;

use itertools::Itertools;
use shared::random::Rng;
use std::process::Command;
use support::{finish, start, Run, REFUSED};

const RULES: [&str; 5] = [
    "one-order",
    "same-length",
    "empty-stick",
    "exact-fit",
    "longest-first",
];

fn run(input: &str, off: &str) -> Run {
    let mut sticks = Command::new(env!("CARGO_BIN_EXE_sticks"));
    finish(start(sticks.env("JUDGE_OFF", off)), input)
}

/// A subset is reached if its pieces can be laid end to end with none across a stick's end.
fn least_length(pieces: &[usize]) -> usize {
    let total: usize = pieces.iter().sum();
    let fits = |length: &usize| {
        let mut sums = vec![None; 1 << pieces.len()];
        sums[0] = Some(0);
        for subset in 0..sums.len() {
            let Some(sum) = sums[subset] else { continue };
            for (index, piece) in pieces.iter().enumerate() {
                if subset >> index & 1 == 0 && sum % length + piece <= *length {
                    sums[subset | 1 << index] = Some(sum + piece);
                }
            }
        }
        total % length == 0 && sums[sums.len() - 1].is_some()
    };
    (1..=total).find(fits).unwrap()
}

#[test]
fn every_choice_of_rules_gives_the_least_length() {
    let mut rng = Rng::new(1);
    for off in RULES.iter().powerset() {
        // Most of the inputs go to the solution as it is submitted.
        for _ in 0..if off.is_empty() { 300 } else { 10 } {
            let n = rng.range(1..=if off.is_empty() { 13 } else { 8 });
            let pieces: Vec<usize> = (0..n).map(|_| rng.range(1..=12)).collect();
            let input = format!("{n}\n{}\n", pieces.iter().join(" "));
            let output = run(&input, &off.iter().join(","));
            let expected = format!("{}\n", least_length(&pieces));
            assert_eq!(output.stdout, expected, "{input} without {off:?}");
        }
    }
}

#[test]
fn a_mistyped_input_is_refused() {
    for (input, cause) in [
        ("2\n5", "a piece"),
        ("1\n51", "50"),
        ("0", "65"),
        ("1\n2 3", "3"),
    ] {
        run(input, "").assert_ends(REFUSED, cause);
    }
}
