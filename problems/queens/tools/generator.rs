//! Makes inputs for `queens`.

use shared::random::Rng;
use shared::tools::generator;

fn main() {
    generator::run(&[("random", random), ("exactly", exactly)]);
}

/// A board of up to 10, which every variant counts at once.
fn random(rng: &mut Rng, size: usize) -> String {
    format!("{}\n", rng.range(1..=size.min(10)))
}

/// The board whose n is the size.
fn exactly(_: &mut Rng, size: usize) -> String {
    format!("{size}\n")
}
