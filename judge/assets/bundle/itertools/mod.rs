//! A small stand-in for the most used parts of itertools 0.14, for sites that lack the crate.
//!
//! Methods take `self` as the real ones do, so that a call resolves alike, and yield the same
//! items in the same order, as lazily and as fast. It compiles on Rust 1.70 and in edition 2024.

mod adaptors;
mod combine;
mod counting;
mod free;
mod groups;
mod products;
mod results;
mod selections;
mod tuples;

// Only the real crate's names are offered: any other could clash after `use itertools::*`.
pub use self::{
    adaptors::{Dedup, DedupWithCount, Positions, RepeatN, Unique, UniqueBy, Update},
    combine::TupleCombinations,
    free::*,
    groups::{Chunk, ChunkBy, Chunks, Group, Groups, IntoChunks},
    products::{MultiProduct, Product},
    results::{Format, MinMaxResult},
    selections::{Combinations, CombinationsWithReplacement, Permutations, Powerset},
    tuples::{TupleWindows, Tuples},
};

use self::{
    adaptors::{DedupBy, Equal},
    combine::{Combine, Loops},
    groups::EverySize,
    selections::Selections,
    tuples::Tuple,
};
use std::borrow::Borrow;
use std::cell::Cell;
use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};
use std::fmt::{Display, Write};
use std::hash::Hash;
use std::iter::{Skip, Take};
use std::ops::{Bound, RangeBounds};
use std::vec::IntoIter;

impl<I: Iterator> Itertools for I {}

pub trait Itertools: Iterator + Sized {
    fn join(&mut self, separator: &str) -> String
    where
        Self::Item: Display,
    {
        let mut text = String::new();
        for (index, item) in self.enumerate() {
            text.push_str(if index == 0 { "" } else { separator });
            write!(text, "{item}").unwrap();
        }
        text
    }

    fn format(self, separator: &str) -> Format<'_, Self> {
        Format(Cell::new(Some(self)), separator)
    }

    fn collect_vec(self) -> Vec<Self::Item> {
        self.collect()
    }

    fn concat(self) -> Self::Item
    where
        Self::Item: Extend<<Self::Item as IntoIterator>::Item> + IntoIterator + Default,
    {
        let append = |mut all: Self::Item, more| {
            all.extend(more);
            all
        };
        self.reduce(append).unwrap_or_default()
    }

    fn sorted(self) -> IntoIter<Self::Item>
    where
        Self::Item: Ord,
    {
        rearranged(self, |items| items.sort())
    }

    fn sorted_by<F: FnMut(&Self::Item, &Self::Item) -> Ordering>(
        self,
        compare: F,
    ) -> IntoIter<Self::Item> {
        rearranged(self, |items| items.sort_by(compare))
    }

    fn sorted_by_key<K: Ord, F: FnMut(&Self::Item) -> K>(self, key: F) -> IntoIter<Self::Item> {
        rearranged(self, |items| items.sort_by_key(key))
    }

    fn sorted_by_cached_key<K: Ord, F: FnMut(&Self::Item) -> K>(
        self,
        key: F,
    ) -> IntoIter<Self::Item> {
        rearranged(self, |items| items.sort_by_cached_key(key))
    }

    fn sorted_unstable(self) -> IntoIter<Self::Item>
    where
        Self::Item: Ord,
    {
        rearranged(self, |items| items.sort_unstable())
    }

    fn sorted_unstable_by<F: FnMut(&Self::Item, &Self::Item) -> Ordering>(
        self,
        compare: F,
    ) -> IntoIter<Self::Item> {
        rearranged(self, |items| items.sort_unstable_by(compare))
    }

    fn sorted_unstable_by_key<K: Ord, F: FnMut(&Self::Item) -> K>(
        self,
        key: F,
    ) -> IntoIter<Self::Item> {
        rearranged(self, |items| items.sort_unstable_by_key(key))
    }

    fn permutations(self, size: usize) -> Permutations<Self>
    where
        Self::Item: Clone,
    {
        Selections::new(self, size)
    }

    fn combinations(self, size: usize) -> Combinations<Self>
    where
        Self::Item: Clone,
    {
        Selections::new(self, size)
    }

    fn combinations_with_replacement(self, size: usize) -> CombinationsWithReplacement<Self>
    where
        Self::Item: Clone,
    {
        Selections::new(self, size)
    }

    fn powerset(self) -> Powerset<Self>
    where
        Self::Item: Clone,
    {
        Selections::new(self, 0)
    }

    fn cartesian_product<J: IntoIterator>(self, other: J) -> Product<Self, J::IntoIter>
    where
        Self::Item: Clone,
        J::IntoIter: Clone,
    {
        let whole = other.into_iter();
        Product {
            outer: self,
            current: None,
            inner: whole.clone(),
            whole,
        }
    }

    fn multi_cartesian_product(self) -> MultiProduct<<Self::Item as IntoIterator>::IntoIter>
    where
        Self::Item: IntoIterator,
    {
        let wholes = self.map(IntoIterator::into_iter).collect();
        MultiProduct {
            wholes,
            rests: Vec::new(),
            current: Vec::new(),
            started: false,
        }
    }

    fn tuple_combinations<T: Combine<Self>>(self) -> TupleCombinations<Self, T> {
        TupleCombinations(Loops::over(self))
    }

    fn tuple_windows<T: Tuple<Item = Self::Item>>(self) -> TupleWindows<Self, T>
    where
        Self::Item: Clone,
    {
        TupleWindows(self, None)
    }

    fn circular_tuple_windows<T: Tuple<Item = Self::Item> + Clone>(
        self,
    ) -> Take<TupleWindows<std::iter::Cycle<Self>, T>>
    where
        Self: Clone + ExactSizeIterator,
    {
        let count = self.len();
        TupleWindows(self.cycle(), None).take(count)
    }

    fn tuples<T: Tuple<Item = Self::Item>>(self) -> Tuples<Self, T> {
        Tuples(self, std::marker::PhantomData)
    }

    fn next_tuple<T: Tuple<Item = Self::Item>>(&mut self) -> Option<T> {
        T::take_from(self)
    }

    fn collect_tuple<T: Tuple<Item = Self::Item>>(mut self) -> Option<T> {
        T::take_from(&mut self).filter(|_| self.next().is_none())
    }

    fn unique(self) -> Unique<Self>
    where
        Self::Item: Clone + Eq + Hash,
    {
        Unique(self, HashMap::new())
    }

    fn unique_by<K: Eq + Hash, F: FnMut(&Self::Item) -> K>(self, key: F) -> UniqueBy<Self, K, F> {
        UniqueBy(self, HashSet::new(), key)
    }

    fn dedup(self) -> Dedup<Self>
    where
        Self::Item: PartialEq,
    {
        DedupBy(self, None, Equal)
    }

    fn dedup_by<F: FnMut(&Self::Item, &Self::Item) -> bool>(
        self,
        same: F,
    ) -> DedupBy<Self, Self::Item, F> {
        DedupBy(self, None, same)
    }

    fn dedup_with_count(self) -> DedupWithCount<Self>
    where
        Self::Item: PartialEq,
    {
        DedupWithCount(self, None)
    }

    fn counts(self) -> HashMap<Self::Item, usize>
    where
        Self::Item: Eq + Hash,
    {
        let mut counts = HashMap::new();
        self.for_each(|item| *counts.entry(item).or_insert(0) += 1);
        counts
    }

    fn counts_by<K: Eq + Hash, F: FnMut(Self::Item) -> K>(self, key: F) -> HashMap<K, usize> {
        self.map(key).counts()
    }

    fn into_group_map<K: Eq + Hash, V>(self) -> HashMap<K, Vec<V>>
    where
        Self: Iterator<Item = (K, V)>,
    {
        let mut groups: HashMap<K, Vec<V>> = HashMap::new();
        self.for_each(|(key, value)| groups.entry(key).or_default().push(value));
        groups
    }

    fn into_group_map_by<K: Eq + Hash, V, F: FnMut(&V) -> K>(self, mut key: F) -> HashMap<K, Vec<V>>
    where
        Self: Iterator<Item = V>,
    {
        self.map(|value| (key(&value), value)).into_group_map()
    }

    fn chunk_by<K: PartialEq, F: FnMut(&Self::Item) -> K>(self, key: F) -> ChunkBy<K, Self, F> {
        ChunkBy::of(self, key)
    }

    fn group_by<K: PartialEq, F: FnMut(&Self::Item) -> K>(self, key: F) -> ChunkBy<K, Self, F> {
        self.chunk_by(key)
    }

    fn chunks(self, size: usize) -> IntoChunks<Self> {
        assert!(size != 0);
        let (left, key) = (size, false);
        IntoChunks(ChunkBy::of(self, EverySize { size, left, key }))
    }

    fn get<R: RangeBounds<usize>>(self, range: R) -> Skip<Take<Self>> {
        let edge = |bound: Bound<&usize>, open, included, excluded| match bound {
            Bound::Included(at) => at + included,
            Bound::Excluded(at) => at + excluded,
            Bound::Unbounded => open,
        };
        self.take(edge(range.end_bound(), usize::MAX, 1, 0))
            .skip(edge(range.start_bound(), 0, 0, 1))
    }

    fn update<F: FnMut(&mut Self::Item)>(self, change: F) -> Update<Self, F> {
        Update(self, change)
    }

    fn contains<Q: PartialEq + ?Sized>(&mut self, wanted: &Q) -> bool
    where
        Self::Item: Borrow<Q>,
    {
        self.any(|item| item.borrow() == wanted)
    }

    fn all_equal(&mut self) -> bool
    where
        Self::Item: PartialEq,
    {
        match self.next() {
            Some(first) => self.all(|item| first == item),
            None => true,
        }
    }

    fn all_unique(&mut self) -> bool
    where
        Self::Item: Eq + Hash,
    {
        let mut seen = HashSet::new();
        self.all(|item| seen.insert(item))
    }

    fn find_position<P: FnMut(&Self::Item) -> bool>(
        &mut self,
        mut wanted: P,
    ) -> Option<(usize, Self::Item)> {
        self.enumerate().find(|(_, item)| wanted(item))
    }

    fn positions<P: FnMut(Self::Item) -> bool>(self, wanted: P) -> Positions<Self, P> {
        Positions(self.enumerate(), wanted)
    }

    fn position_min(self) -> Option<usize>
    where
        Self::Item: Ord,
    {
        Some(self.enumerate().min_by(|a, b| a.1.cmp(&b.1))?.0)
    }

    fn position_max(self) -> Option<usize>
    where
        Self::Item: Ord,
    {
        Some(self.enumerate().max_by(|a, b| a.1.cmp(&b.1))?.0)
    }

    fn position_min_by_key<K: Ord, F: FnMut(&Self::Item) -> K>(self, mut key: F) -> Option<usize> {
        self.map(|item| key(&item)).position_min()
    }

    fn position_max_by_key<K: Ord, F: FnMut(&Self::Item) -> K>(self, mut key: F) -> Option<usize> {
        self.map(|item| key(&item)).position_max()
    }

    fn minmax(self) -> MinMaxResult<Self::Item>
    where
        Self::Item: PartialOrd,
    {
        MinMaxResult::of(self)
    }
}

fn rearranged<I: Iterator>(items: I, rearrange: impl FnOnce(&mut [I::Item])) -> IntoIter<I::Item> {
    let mut items: Vec<_> = items.collect();
    rearrange(&mut items);
    items.into_iter()
}
