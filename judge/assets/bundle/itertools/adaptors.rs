//! Adaptors that drop, change or repeat items.

use std::collections::HashSet;
use std::collections::hash_map::{Entry, HashMap};
use std::hash::Hash;

#[derive(Clone)]
pub struct Unique<I, T = <I as Iterator>::Item>(pub(super) I, pub(super) HashMap<T, ()>);

/// Only a new item is cloned.
fn if_new<T: Clone + Eq + Hash>(seen: &mut HashMap<T, ()>, item: T) -> Option<T> {
    let Entry::Vacant(place) = seen.entry(item) else {
        return None;
    };
    let item = place.key().clone();
    place.insert(());
    Some(item)
}

impl<I: Iterator<Item = T>, T: Clone + Eq + Hash> Iterator for Unique<I, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.0.find_map(|item| if_new(&mut self.1, item))
    }

    fn count(mut self) -> usize {
        let seen = self.1.len();
        self.1.extend(self.0.map(|item| (item, ())));
        self.1.len() - seen
    }
}

impl<I: DoubleEndedIterator<Item = T>, T: Clone + Eq + Hash> DoubleEndedIterator for Unique<I, T> {
    fn next_back(&mut self) -> Option<T> {
        (&mut self.0)
            .rev()
            .find_map(|item| if_new(&mut self.1, item))
    }
}

#[derive(Clone)]
pub struct UniqueBy<I, K, F>(pub(super) I, pub(super) HashSet<K>, pub(super) F);

impl<I: Iterator, K: Eq + Hash, F: FnMut(&I::Item) -> K> Iterator for UniqueBy<I, K, F> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        let Self(items, seen, key) = self;
        items.find(|item| seen.insert(key(item)))
    }
}

impl<I: DoubleEndedIterator, K: Eq + Hash, F: FnMut(&I::Item) -> K> DoubleEndedIterator
    for UniqueBy<I, K, F>
{
    fn next_back(&mut self) -> Option<I::Item> {
        let Self(items, seen, key) = self;
        items.rfind(|item| seen.insert(key(item)))
    }
}

/// The source, the first item of the next run, and the test.
#[derive(Clone)]
pub struct DedupBy<I, T, F>(pub(super) I, pub(super) Option<T>, pub(super) F);

pub type Dedup<I> = DedupBy<I, <I as Iterator>::Item, Equal>;

pub trait Same<T> {
    fn same(&mut self, first: &T, item: &T) -> bool;
}

#[derive(Clone)]
pub struct Equal;

impl<T: PartialEq> Same<T> for Equal {
    fn same(&mut self, first: &T, item: &T) -> bool {
        first == item
    }
}

impl<T, F: FnMut(&T, &T) -> bool> Same<T> for F {
    fn same(&mut self, first: &T, item: &T) -> bool {
        self(first, item)
    }
}

impl<I: Iterator<Item = T>, T, F: Same<T>> Iterator for DedupBy<I, T, F> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let Self(items, ahead, test) = self;
        let first = ahead.take().or_else(|| items.next())?;
        *ahead = items.find(|item| !test.same(&first, item));
        Some(first)
    }

    fn fold<B, G: FnMut(B, T) -> B>(self, start: B, mut add: G) -> B {
        let Self(mut items, ahead, mut test) = self;
        let Some(first) = ahead.or_else(|| items.next()) else {
            return start;
        };
        let (sum, last) = items.fold((start, first), |(sum, first), item| {
            if test.same(&first, &item) {
                (sum, first)
            } else {
                (add(sum, first), item)
            }
        });
        add(sum, last)
    }
}

/// The source, and the first item of the next run.
#[derive(Clone)]
pub struct DedupWithCount<I, T = <I as Iterator>::Item>(pub(super) I, pub(super) Option<T>);

impl<I: Iterator<Item = T>, T: PartialEq> Iterator for DedupWithCount<I, T> {
    type Item = (usize, T);

    fn next(&mut self) -> Option<(usize, T)> {
        let Self(items, ahead) = self;
        let (mut length, first) = (1, ahead.take().or_else(|| items.next())?);
        *ahead = items.find(|item| {
            let is_same = first == *item;
            length += usize::from(is_same);
            !is_same
        });
        Some((length, first))
    }
}

#[derive(Clone)]
pub struct Positions<I, P>(pub(super) std::iter::Enumerate<I>, pub(super) P);

impl<I: Iterator, P: FnMut(I::Item) -> bool> Iterator for Positions<I, P> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        self.0.find_map(|(at, item)| self.1(item).then_some(at))
    }

    fn fold<B, F: FnMut(B, usize) -> B>(mut self, start: B, add: F) -> B {
        let wanted = self.0.filter_map(|(at, item)| self.1(item).then_some(at));
        wanted.fold(start, add)
    }
}

impl<I: DoubleEndedIterator + ExactSizeIterator, P: FnMut(I::Item) -> bool> DoubleEndedIterator
    for Positions<I, P>
{
    fn next_back(&mut self) -> Option<usize> {
        (&mut self.0)
            .rev()
            .find_map(|(at, item)| self.1(item).then_some(at))
    }
}

#[derive(Clone)]
pub struct Update<I, F>(pub(super) I, pub(super) F);

impl<I: Iterator, F: FnMut(&mut I::Item)> Iterator for Update<I, F> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        let mut item = self.0.next()?;
        self.1(&mut item);
        Some(item)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }

    fn collect<C: FromIterator<I::Item>>(mut self) -> C {
        let changed = |mut item| {
            self.1(&mut item);
            item
        };
        self.0.map(changed).collect()
    }
}

impl<I: DoubleEndedIterator, F: FnMut(&mut I::Item)> DoubleEndedIterator for Update<I, F> {
    fn next_back(&mut self) -> Option<I::Item> {
        let mut item = self.0.next_back()?;
        self.1(&mut item);
        Some(item)
    }
}

impl<I: ExactSizeIterator, F: FnMut(&mut I::Item)> ExactSizeIterator for Update<I, F> {}

/// The item, which goes itself the last time, and how many times are left.
#[derive(Clone)]
pub struct RepeatN<T>(pub(super) Option<T>, pub(super) usize);

impl<T: Clone> Iterator for RepeatN<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.1 = self.1.checked_sub(1)?;
        if self.1 == 0 {
            self.0.take()
        } else {
            self.0.clone()
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.1, Some(self.1))
    }

    fn fold<B, F: FnMut(B, T) -> B>(self, start: B, mut add: F) -> B {
        let Self(Some(item), times @ 1..) = self else {
            return start;
        };
        let sum = (1..times).map(|_| item.clone()).fold(start, &mut add);
        add(sum, item)
    }
}

impl<T: Clone> DoubleEndedIterator for RepeatN<T> {
    fn next_back(&mut self) -> Option<T> {
        self.next()
    }
}

impl<T: Clone> ExactSizeIterator for RepeatN<T> {}
