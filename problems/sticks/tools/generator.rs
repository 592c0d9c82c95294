//! Makes inputs for `sticks`.

use itertools::Itertools;
use shared::random::Rng;
use shared::tools::generator;

const MOST_PIECES: usize = 65;
const LONGEST_PIECE: usize = 50;
/// With more random pieces, the search now and then takes seconds.
const MOST_RANDOM_PIECES: usize = 24;

fn main() {
    generator::run(&[("random", random), ("full", full), ("cut", cut)]);
}

/// As many pieces as the size, but few enough for the search to end at once.
fn random(rng: &mut Rng, size: usize) -> String {
    full(rng, size.min(MOST_RANDOM_PIECES))
}

/// As many pieces as the size, up to the problem's limit. Most totals leave nothing to search, so
/// the pieces are drawn until short sticks could add up to theirs.
fn full(rng: &mut Rng, size: usize) -> String {
    loop {
        let pieces = (0..size.min(MOST_PIECES)).map(|_| rng.range(1..=LONGEST_PIECE));
        let pieces: Vec<usize> = pieces.collect();
        let total: usize = pieces.iter().sum();
        let longest = pieces.iter().copied().max().unwrap_or(1);
        if (longest..=2 * longest).any(|length| total % length == 0) {
            return input(&pieces);
        }
    }
}

/// Sticks that really were cut, into at most as many pieces as the size.
fn cut(rng: &mut Rng, size: usize) -> String {
    let (length, mut pieces) = (rng.range(LONGEST_PIECE..=3 * LONGEST_PIECE), Vec::new());
    loop {
        let (before, mut left) = (pieces.len(), length);
        while left > 0 {
            let piece = rng.range(1..=LONGEST_PIECE).min(left);
            pieces.push(piece);
            left -= piece;
        }
        if pieces.len() > size.min(MOST_PIECES) {
            pieces.truncate(before.max(1));
            rng.shuffle(&mut pieces);
            return input(&pieces);
        }
    }
}

fn input(pieces: &[usize]) -> String {
    format!("{}\n{}\n", pieces.len(), pieces.iter().join(" "))
}
