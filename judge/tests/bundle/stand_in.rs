//! The itertools stand-in against the real crate, on seeded random inputs.

// It must compile on Rust 1.70, which has no `if let` chains.
#[allow(dead_code, unused_imports, clippy::collapsible_if)]
#[path = "../../assets/bundle/itertools/mod.rs"]
pub mod ours;

/// Evaluates each expression with either crate in scope, and compares what `Debug` shows.
macro_rules! assert_alike {
    (|$items:ident, $k:ident| $($expression:expr),+ $(,)?) => {
        let mut random = fastrand::Rng::with_seed(4);
        for _ in 0..400 {
            let length = random.usize(0..=6);
            let list: Vec<i32> = (0..length).map(|_| random.i32(-2..=3)).collect();
            #[allow(unused_variables)]
            let ($items, $k) = (|| list.iter().copied(), random.usize(0..=4));
            $(
                #[allow(unused_imports)]
                let ours = {
                    use {crate::{chain, iproduct, izip}, ours::{self as library, Itertools}};
                    format!("{:?}", $expression)
                };
                #[allow(unused_imports)]
                let real = {
                    use itertools::{self as library, Itertools, chain, iproduct, izip};
                    format!("{:?}", $expression)
                };
                assert_eq!(ours, real, "{} on {list:?} with {}", stringify!($expression), $k);
            )+
        }
    };
}

/// What `items` says of its rest at each step.
fn sizes<I: Iterator<Item: std::fmt::Debug> + Clone>(mut items: I) -> Vec<String> {
    let mut said = Vec::new();
    for _ in 0..8 {
        let rest = || items.clone();
        let folded = rest().fold(0, |count, _| count + 1);
        said.push(format!(
            "{:?} {} {folded} {:?}",
            items.size_hint(),
            rest().count(),
            rest().last()
        ));
        if items.next().is_none() {
            break;
        }
    }
    said
}

fn in_order<K: Ord, V>(map: std::collections::HashMap<K, V>) -> std::collections::BTreeMap<K, V> {
    map.into_iter().collect()
}

#[test]
fn selections() {
    assert_alike!(
        |items, k| items().permutations(k).collect_vec(),
        items().combinations(k).collect_vec(),
        items().combinations_with_replacement(k).collect_vec(),
        items().powerset().collect_vec(),
        items().tuple_combinations::<(_,)>().collect_vec(),
        items().tuple_combinations::<(_, _)>().collect_vec(),
        items().tuple_combinations::<(_, _, _, _)>().collect_vec(),
        items().permutations(k).skip(2).clone().collect_vec(),
        sizes(items().permutations(k)),
        sizes(items().combinations(k)),
        sizes(items().combinations_with_replacement(k)),
        sizes(items().powerset()),
        sizes(items().tuple_combinations::<(_, _, _)>()),
        items().combinations(k).step_by(3).collect_vec(),
        items()
            .combinations_with_replacement(k)
            .step_by(4)
            .collect_vec(),
        items().powerset().step_by(k + 1).collect_vec(),
        (0..60).combinations(30 + k).count(),
        (0..100_000).tuple_combinations::<(_, _, _)>().count(),
        (0..).permutations(k).take(9).collect_vec(),
        (0..).combinations(k).take(9).collect_vec(),
        (0..).combinations_with_replacement(k).take(9).collect_vec(),
    );
}

#[test]
fn products() {
    assert_alike!(
        |items, k| items().cartesian_product(0..k).collect_vec(),
        (0..).cartesian_product(items()).take(9).collect_vec(),
        items()
            .take(k)
            .map(|n| 0..n)
            .multi_cartesian_product()
            .collect_vec(),
        sizes(items().cartesian_product(0..k)),
        sizes(items().take(k).map(|n| 0..n).multi_cartesian_product()),
        iproduct!().collect_vec(),
        iproduct!(items()).collect_vec(),
        iproduct!(items(), ["a", "b"]).collect_vec(),
        iproduct!(0..k, items(), "xy".chars(), [true],).collect_vec(),
        chain!(items(), [7], Some(8)).collect_vec(),
        izip!(items()).collect_vec(),
        izip!(items(), 0..k, vec!['a'; 3]).rev().collect_vec(),
    );
}

#[test]
fn tuples() {
    assert_alike!(
        |items, k| items().tuple_windows::<(_,)>().collect_vec(),
        items().tuple_windows().map(|(a, b)| a - b).collect_vec(),
        items().tuple_windows::<(_, _, _)>().collect_vec(),
        items().tuple_windows::<(_, _, _)>().len(),
        items().circular_tuple_windows::<(_, _, _)>().collect_vec(),
        items().tuples::<(_, _)>().collect_vec(),
        items().next_tuple::<(_, _, _)>(),
        items().collect_tuple::<(_, _, _)>(),
        (0..12).collect_tuple::<(_, _, _, _, _, _, _, _, _, _, _, _)>(),
    );
}

#[test]
fn orders() {
    assert_alike!(
        |items, k| items().sorted().rev().collect_vec(),
        items()
            .sorted_by(|a, b| b.abs().cmp(&a.abs()))
            .collect_vec(),
        items().sorted_by_key(|n| n.abs()).collect_vec(),
        items().sorted_by_cached_key(|n| n.abs()).collect_vec(),
        items().sorted_unstable().collect_vec(),
        items().sorted_unstable_by(|a, b| b.cmp(a)).collect_vec(),
        items().sorted_unstable_by_key(|n| -n).collect_vec(),
        (items().position_min(), items().position_max()),
        (
            items().position_min_by_key(|n| n.abs()),
            items().position_max_by_key(|n| n.abs())
        ),
        (items().minmax(), items().minmax().into_option()),
        // The two zeros are equal but look different, which shows who wins a tie.
        items().map(|n| f64::from(n) * 0.0).minmax(),
        items().map(|n| f64::from(n).sqrt()).minmax(),
    );
}

#[test]
fn repeats_and_groups() {
    assert_alike!(
        |items, k| items().unique().collect_vec(),
        items().unique().rev().collect_vec(),
        items().unique_by(|n| n.abs()).collect_vec(),
        items().dedup().clone().collect_vec(),
        items().dedup_by(|a, b| a <= b).collect_vec(),
        (
            items().dedup().fold(0, |sum, n| sum * 7 + n),
            items().unique().count()
        ),
        // Groups that are endless, dropped unread, or read late and out of order.
        (0..)
            .chunk_by(|n| *n > k)
            .into_iter()
            .take(2)
            .map(|(_, run)| run.take(2).collect_vec())
            .collect_vec(),
        items()
            .chunk_by(|n| *n > 0)
            .into_iter()
            .collect_vec()
            .into_iter()
            .rev()
            .map(|(key, run)| (key, run.collect_vec()))
            .collect_vec(),
        items()
            .chunks(k + 1)
            .into_iter()
            .step_by(2)
            .collect_vec()
            .into_iter()
            .rev()
            .flatten()
            .collect_vec(),
        items()
            .chunks(k + 1)
            .into_iter()
            .map(|mut chunk| chunk.next())
            .collect_vec(),
        items().dedup_with_count().collect_vec(),
        (items().all_equal(), items().all_unique()),
        in_order(items().counts()),
        in_order(items().counts_by(i32::abs)),
        in_order(items().zip(0..).into_group_map()),
        in_order(items().into_group_map_by(|n| n % 2)),
        items()
            .chunk_by(|n| *n > 0)
            .into_iter()
            .map(|(key, run)| (key, run.collect_vec()))
            .collect_vec(),
        items()
            .chunks(k + 1)
            .into_iter()
            .map(|chunk| chunk.collect_vec())
            .collect_vec(),
    );
}

#[test]
fn the_rest() {
    assert_alike!(
        |items, k| items().join(", "),
        items().map(|_| "").join("-"),
        format!(
            "{:03} {:?}",
            items().format("|"),
            items().map(Some).format("")
        ),
        items().map(|n| vec![n; k]).concat(),
        (items().contains(&2), items().find_position(|n| *n > 1)),
        items().positions(|n| n > 0).rev().collect_vec(),
        items().update(|n| *n *= 2).collect_vec(),
        items().update(|n| *n *= 2).enumerate().rev().collect_vec(),
        format!("{:b} {:X}", items().format(" "), items().format("")),
        (
            items().get(1..k).collect_vec(),
            items().get(..=k).collect_vec(),
            items().get(k..).collect_vec()
        ),
        (
            library::join(items(), " "),
            library::min(items()),
            library::max(items())
        ),
        library::enumerate(library::chain(
            library::sorted(items()),
            library::rev(items())
        ))
        .collect_vec(),
        library::repeat_n('x', k).collect_vec(),
        sizes(library::repeat_n('x', k)),
        library::repeat_n(7, usize::MAX).take(k).collect_vec(),
    );
}
