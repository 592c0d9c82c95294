//! The bundler's stand-ins beside the real crates, as ratios of the best of several runs.

// They must compile on Rust 1.70, which has no `if let` chains.
#[allow(dead_code, unused_imports, clippy::collapsible_if)]
#[path = "../assets/bundle/itertools/mod.rs"]
mod our_itertools;
#[allow(dead_code, unused_imports, unexpected_cfgs)]
#[path = "../assets/bundle/proconio/mod.rs"]
mod our_proconio;

// The stand-in looks for these in the root of its crate.
use our_proconio::source;
use std::hint::black_box;
use std::time::Instant;

const ROUNDS: usize = 100;
/// Runs are short, so that some of them are not interrupted.
const LONG: usize = 20_000;

fn compare<T: PartialEq>(name: &str, ours: &dyn Fn() -> T, real: &dyn Fn() -> T) {
    assert!(ours() == real(), "{name} differs");
    let mut best = [f64::INFINITY; 2];
    for _ in 0..ROUNDS {
        for (best, work) in best.iter_mut().zip([ours, real]) {
            let start = Instant::now();
            black_box(work());
            *best = best.min(start.elapsed().as_secs_f64() * 1e3);
        }
    }
    let [ours, real] = best;
    println!("{name:<34}{ours:>10.3}{real:>10.3}{:>8.2}", ours / real);
}

/// Compares each expression with either pair of crates in scope.
macro_rules! compare_all {
    ($($name:literal => $work:expr,)*) => {$({
        #[allow(unused_imports)]
        let ours = || {
            use our_itertools::{self as library, Itertools};
            use source::{Readable, line::LineSource, once::OnceSource};
            $work
        };
        #[allow(unused_imports)]
        let real = || {
            use itertools::{self as library, Itertools};
            use proconio::source::{Readable, line::LineSource, once::OnceSource};
            $work
        };
        compare($name, &ours, &real);
    })*};
}

/// Takes the items one by one, as a `for` loop does.
fn drain<T>(items: impl Iterator<Item = T>) -> usize {
    let mut count = 0;
    for item in items {
        black_box(item);
        count += 1;
    }
    count
}

fn main() {
    let mut random = fastrand::Rng::with_seed(1);
    let numbers: Vec<u64> = (0..LONG).map(|_| random.u64(0..1000)).collect();
    let first = |count: usize| black_box(&numbers[..count]).iter().copied();
    let all = || first(LONG);
    let words: Vec<String> = all().map(|number| number.to_string()).collect();
    let (one_line, lines) = (words.join(" "), words.join("\n"));

    println!(
        "\n{:<34}{:>10}{:>10}{:>8}",
        "wall time", "ours ms", "real ms", "ratio"
    );
    compare_all! {
        "words of one line" => {
            let mut source = LineSource::from(&*one_line);
            all().map(|_| u64::read(&mut source)).sum::<u64>()
        },
        "a word a line" => {
            let mut source = LineSource::from(&*lines);
            all().map(|_| u64::read(&mut source)).sum::<u64>()
        },
        "words read at once" => {
            let mut source = OnceSource::from(&*lines);
            all().map(|_| u64::read(&mut source)).sum::<u64>()
        },
        "permutations" => drain(first(7).permutations(7)),
        "permutations, partial" => drain(first(25).permutations(3)),
        "combinations" => drain(first(16).combinations(8)),
        "combinations, pairs" => drain(first(200).combinations(2)),
        "combinations, nth" => first(22).combinations(11).nth(100_000),
        "combinations of most, nth" => first(30).combinations(25).nth(100_000),
        "combinations_with_replacement" => drain(first(9).combinations_with_replacement(8)),
        "powerset" => drain(first(14).powerset()),
        "powerset, nth" => first(22).powerset().nth(100_000),
        "tuple_combinations, loop" => drain(first(60).tuple_combinations::<(_, _, _)>()),
        "tuple_combinations, fold" =>
            first(150).tuple_combinations().filter(|&(x, y, z)| x + y > z).count(),
        "cartesian_product, loop" => drain(first(1000).cartesian_product(first(1000))),
        "cartesian_product, fold" =>
            first(1000).cartesian_product(first(1000)).map(|(x, y)| x ^ y).sum::<u64>(),
        "multi_cartesian_product" => drain(first(7).map(|_| 0..4).multi_cartesian_product()),
        "tuple_windows" => all().tuple_windows().map(|(x, y, z)| x * y + z).sum::<u64>(),
        "circular_tuple_windows" => drain(all().circular_tuple_windows::<(_, _)>()),
        "tuples" => drain(all().tuples::<(_, _)>()),
        "unique" => drain(words.iter().cloned().unique()),
        "unique_by" => drain(all().unique_by(|n| n / 2)),
        "dedup" => all().map(|n| n % 2).dedup().collect_vec(),
        "dedup, fold" => all().map(|n| n % 2).dedup().count(),
        "dedup_with_count" => drain(all().map(|n| n % 2).dedup_with_count()),
        "chunk_by" =>
            drain(all().chunk_by(|n| *n < 100).into_iter().map(|(_, run)| run.sum::<u64>())),
        "chunks" => drain(all().chunks(8).into_iter().map(|chunk| chunk.sum::<u64>())),
        "counts" => all().counts(),
        "into_group_map_by" => all().into_group_map_by(|n| n % 100),
        "sorted" => all().sorted().next(),
        "join" => all().join(" "),
        "format" => all().format(" ").to_string(),
        "concat" => words.iter().map(|word| word.as_bytes().to_vec()).concat(),
        "positions" => all().positions(|n| n < 100).collect_vec(),
        "position_max" => all().position_max(),
        "position_min_by_key" => all().position_min_by_key(|n| n ^ 5),
        "minmax" => all().minmax().into_option(),
        "all_unique" => (0..LONG).all_unique(),
        "update" => all().update(|n| *n += 1).collect_vec(),
        "repeat_n" => library::repeat_n(7u64, black_box(LONG)).collect_vec(),
    }
}
