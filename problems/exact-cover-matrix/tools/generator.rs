//! Inputs for `exact-cover-matrix`.

#[path = "../../exact-cover/tools/matrices.rs"]
mod matrices;

use itertools::Itertools;
use matrices::{random_rows, Rows};
use shared::random::Rng;
use shared::tools::generator;

fn case(rows: &Rows, m: usize) -> String {
    let line = |row: &Vec<usize>| (0..m).map(|it| u8::from(row.contains(&it))).join(" ");
    format!("{} {m}\n{}\n", rows.len(), rows.iter().map(line).join("\n"))
}

/// A small matrix, with or without a cover.
fn small(rng: &mut Rng, size: usize) -> String {
    let (n, m) = (rng.range(1..=1 + size / 2), rng.range(1..=1 + size / 4));
    let (ones, planted) = (rng.range(1..=4), rng.chance(0.5));
    case(&random_rows(rng, n, m, ones, planted), m)
}

/// `size` rows and columns, with a planted cover and 10 ones in each row. Size 500 meets all
/// of the judge's limits.
fn square(rng: &mut Rng, size: usize) -> String {
    case(&random_rows(rng, size, size, 10, true), size)
}

/// `size` rows of 5 ones, with three columns for every ten rows and a planted cover. The search
/// grows exponentially with the size.
fn tall(rng: &mut Rng, size: usize) -> String {
    let m = (size * 3 / 50).max(1) * 5;
    case(&random_rows(rng, size, m, 5, true), m)
}

/// As `tall` with nothing planted and one more column. Rows of 5 cannot add up to that, but
/// the search does not know it.
fn unsolvable(rng: &mut Rng, size: usize) -> String {
    let m = (size * 3 / 50).max(1) * 5 + 1;
    case(&random_rows(rng, size, m, 5, false), m)
}

fn main() {
    generator::run(&[
        ("small", small),
        ("square", square),
        ("tall", tall),
        ("unsolvable", unsolvable),
    ]);
}
