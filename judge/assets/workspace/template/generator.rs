//! Prints one input for `judge stress`. A smaller `size` must give a smaller input.

use itertools::Itertools;
use shared::random::Rng;
use shared::tools::generator;

fn random(rng: &mut Rng, size: usize) -> String {
    let n = rng.range(1..=size);
    let values = (0..n).map(|_| rng.range(1..=size)).join(" ");
    format!("{n}\n{values}\n")
}

fn main() {
    generator::run(&[("random", random)]);
}
