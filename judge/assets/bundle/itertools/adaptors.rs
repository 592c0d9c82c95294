//! Products, filters and the results of single methods.

use std::cell::Cell;
use std::collections::HashSet;
use std::fmt;
use std::hash::Hash;
use std::iter::{Enumerate, FilterMap, Map, Peekable};

#[derive(Clone)]
pub struct Product<I: Iterator, J> {
    pub(super) outer: I,
    pub(super) current: Option<I::Item>,
    pub(super) inner: J,
    pub(super) whole: J,
}

impl<I: Iterator, J: Iterator + Clone> Iterator for Product<I, J>
where
    I::Item: Clone,
{
    type Item = (I::Item, J::Item);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if let Some(current) = &self.current {
            if let Some(item) = self.inner.next() {
                return Some((current.clone(), item));
            }
        }
        self.inner = self.whole.clone();
        let item = self.inner.next()?;
        self.current = self.outer.next();
        Some((self.current.clone()?, item))
    }
}

#[derive(Clone)]
pub struct MultiProduct<I: Iterator> {
    pub(super) wholes: Vec<I>,
    pub(super) rests: Vec<I>,
    pub(super) current: Vec<I::Item>,
    pub(super) started: bool,
}

impl<I: Iterator + Clone> Iterator for MultiProduct<I>
where
    I::Item: Clone,
{
    type Item = Vec<I::Item>;

    fn next(&mut self) -> Option<Self::Item> {
        // Like an odometer: drop the wheels that have run out, turn one, and reset the rest.
        while self.started {
            self.current.pop()?;
            if let Some(item) = self.rests.last_mut()?.next() {
                self.current.push(item);
                break;
            }
            self.rests.pop();
        }
        for whole in &self.wholes[self.current.len()..] {
            let mut rest = whole.clone();
            self.current.push(rest.next()?);
            self.rests.push(rest);
        }
        self.started = true;
        Some(self.current.clone())
    }
}

pub type Cloner<T> = fn(&T) -> T;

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

pub type Dedup<I, T = <I as Iterator>::Item> = Map<DedupWithCount<I>, fn((usize, T)) -> T>;

pub struct DedupWithCount<I: Iterator>(pub(super) Peekable<I>);

impl<I: Iterator + Clone> Clone for DedupWithCount<I>
where
    I::Item: Clone,
{
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<I: Iterator> Iterator for DedupWithCount<I>
where
    I::Item: PartialEq,
{
    type Item = (usize, I::Item);

    fn next(&mut self) -> Option<Self::Item> {
        let first = self.0.next()?;
        let repeats = std::iter::from_fn(|| self.0.next_if(|item| first == *item)).count();
        Some((1 + repeats, first))
    }
}

/// The source, the first item of the next run, and the test.
#[derive(Clone)]
pub struct DedupBy<I, T, F>(pub(super) I, pub(super) Option<T>, pub(super) F);

impl<I: Iterator<Item = T>, T, F: FnMut(&T, &T) -> bool> Iterator for DedupBy<I, T, F> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let Self(items, ahead, same) = self;
        let first = ahead.take().or_else(|| items.next())?;
        *ahead = items.find(|item| !same(&first, item));
        Some(first)
    }
}

pub type Positions<I, P> = FilterMap<Enumerate<Map<I, P>>, fn((usize, bool)) -> Option<usize>>;

#[derive(Clone)]
pub struct Update<I, F>(pub(super) I, pub(super) F);

impl<I: Iterator, F: FnMut(&mut I::Item)> Iterator for Update<I, F> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        let mut item = self.0.next()?;
        self.1(&mut item);
        Some(item)
    }
}

pub struct Format<'a, I>(pub(super) Cell<Option<I>>, pub(super) &'a str);

impl<I: Iterator> Format<'_, I> {
    fn write_with(
        &self,
        formatter: &mut fmt::Formatter,
        write: fn(&I::Item, &mut fmt::Formatter) -> fmt::Result,
    ) -> fmt::Result {
        let items = self
            .0
            .take()
            .expect("an iterator can be formatted only once");
        items.enumerate().try_for_each(|(index, item)| {
            formatter.write_str(if index == 0 { "" } else { self.1 })?;
            write(&item, formatter)
        })
    }
}

impl<I: Iterator> fmt::Display for Format<'_, I>
where
    I::Item: fmt::Display,
{
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.write_with(formatter, fmt::Display::fmt)
    }
}

impl<I: Iterator> fmt::Debug for Format<'_, I>
where
    I::Item: fmt::Debug,
{
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.write_with(formatter, fmt::Debug::fmt)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MinMaxResult<T> {
    NoElements,
    OneElement(T),
    MinMax(T, T),
}

impl<T> MinMaxResult<T> {
    /// Of equal items, the first is the least and the last is the greatest.
    pub(super) fn including(self, item: T) -> Self
    where
        T: PartialOrd,
    {
        match self {
            Self::NoElements => Self::OneElement(item),
            Self::OneElement(only) if item < only => Self::MinMax(item, only),
            Self::OneElement(only) => Self::MinMax(only, item),
            Self::MinMax(least, greatest) if item < least => Self::MinMax(item, greatest),
            Self::MinMax(least, greatest) if item < greatest => Self::MinMax(least, greatest),
            Self::MinMax(least, _) => Self::MinMax(least, item),
        }
    }

    pub fn into_option(self) -> Option<(T, T)>
    where
        T: Clone,
    {
        match self {
            Self::NoElements => None,
            Self::OneElement(only) => Some((only.clone(), only)),
            Self::MinMax(least, greatest) => Some((least, greatest)),
        }
    }
}
