//! Prints one input for `judge stress`. A smaller `size` must give a smaller input.

use itertools::Itertools;
use shared::random::Rng;
use shared::tools::generator;

/// Exactly `n` values, for `judge compare --sizes A..B --family full`.
fn full(rng: &mut Rng, n: usize) -> String {
    let values = (0..n).map(|_| rng.range(1..=n)).join(" ");
    format!("{n}\n{values}\n")
}

fn random(rng: &mut Rng, size: usize) -> String {
    let n = rng.range(1..=size);
    full(rng, n)
}

fn main() {
    generator::run(&[("random", random), ("full", full)]);
}
