//! Stable sorting that is compiled only once.
//!
//! The compiler makes a new copy of std's sort for each type and each order, and a larger one of
//! `BTreeMap` for each type. Those copies would be a fifth of the judge's build, so most maps are
//! `HashMap`s, sorted here where their order shows.

use std::cmp::Ordering;

pub fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let sources = sorted_places(items.len(), &|a, b| compare(&items[a], &items[b]));
    arrange(items, sources);
}

/// Brings to each place the item that stood at its source.
fn arrange<T>(items: &mut [T], mut sources: Vec<usize>) {
    for place in 0..items.len() {
        // An item that stood further left has been swapped away since, so follow it.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
        items.swap(place, sources[place]);
    }
}

pub fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    by(items, |a, b| key(a).cmp(&key(b)));
}

/// For a key that is slow to work out.
pub fn by_cached_key<T, K: Ord>(items: &mut [T], key: impl FnMut(&T) -> K) {
    let keys = Vec::from_iter(items.iter().map(key));
    arrange(
        items,
        sorted_places(keys.len(), &|a, b| keys[a].cmp(&keys[b])),
    );
}

pub fn ascending<T: Ord>(items: &mut [T]) {
    by(items, T::cmp);
}

/// Each item once, in ascending order.
pub fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    ascending(&mut items);
    items.dedup();
    items
}

/// The entries of a map, in order of key.
pub fn entries<K: Ord, V>(map: impl IntoIterator<Item = (K, V)>) -> Vec<(K, V)> {
    let mut entries = Vec::from_iter(map);
    by(&mut entries, |a, b| a.0.cmp(&b.0));
    entries
}

#[inline(never)]
fn sorted_places(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places = Vec::from_iter(0..count);
    places.sort_by(|&a, &b| compare(a, b));
    places
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_sorts_as_std_does_and_keeps_ties_in_order() {
        let mut rng = fastrand::Rng::with_seed(1);
        for length in 0..200 {
            let mut items = Vec::from_iter((0..length).map(|place| (rng.u8(..20), place)));
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            let mut cached = items.clone();
            super::by_key(&mut items, |item| item.0);
            super::by_cached_key(&mut cached, |item| item.0);
            assert_eq!((&items, &cached), (&expected, &expected));
        }
    }
}
