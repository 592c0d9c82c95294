//! Inputs for `exact-cover`.

mod matrices;
mod puzzles;

use itertools::Itertools;
use matrices::{random_rows, Rows};
use shared::random::Rng;
use shared::tools::generator;

fn case(rows: &Rows, m: usize) -> String {
    let line = |row: &Vec<usize>| {
        let columns = row.iter().map(|column| column + 1);
        std::iter::once(row.len()).chain(columns).join(" ")
    };
    format!("{} {m}\n{}\n", rows.len(), rows.iter().map(line).join("\n"))
}

fn puzzle((rows, m): (Rows, usize)) -> String {
    case(&rows, m)
}

/// A few small cases, with or without a cover, in which a row may be empty or repeat a column.
fn small(rng: &mut Rng, size: usize) -> String {
    let mut input = String::new();
    for _ in 0..rng.range(1..=1 + size / 20) {
        let (n, m) = (rng.range(1..=1 + size / 2), rng.range(1..=1 + size / 4));
        let (ones, planted) = (rng.range(1..=4), rng.chance(0.5));
        let mut rows = random_rows(rng, n, m, ones, planted);
        for row in &mut rows {
            match rng.below(20) {
                0 => row.clear(),
                1 => row.push(row[0]),
                _ => {}
            }
        }
        input += &case(&rows, m);
    }
    input
}

/// `size` rows of 8 ones, with two columns for every five rows. The search grows exponentially with
/// the size. Unless a cover is `planted` there is almost never one, so the whole tree is searched.
fn sparse(rng: &mut Rng, size: usize, planted: bool) -> String {
    let m = (size / 20).max(1) * 8;
    case(&random_rows(rng, size, m, 8, planted), m)
}

/// `size` rows and columns, with a planted cover and a tenth of the columns in each row.
fn dense(rng: &mut Rng, size: usize) -> String {
    case(
        &random_rows(rng, size, size, 1 + (size - 1) / 10, true),
        size,
    )
}

/// `size` rows and columns, with a planted cover and three ones in each row. Nearly every
/// choice is forced.
fn forced(rng: &mut Rng, size: usize) -> String {
    case(&random_rows(rng, size, size, 3, true), size)
}

fn main() {
    generator::run(&[
        ("small", small),
        ("sparse", |rng, size| sparse(rng, size, true)),
        ("sparse-unplanted", |rng, size| sparse(rng, size, false)),
        ("dense", dense),
        ("forced", forced),
        ("latin", |rng, side| puzzle(puzzles::latin(rng, side))),
        ("langford", |_, n| puzzle(puzzles::langford(n.max(2)))),
        ("mutilated", |_, side| {
            puzzle(puzzles::mutilated(side.max(3)))
        }),
    ]);
}
