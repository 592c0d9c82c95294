//! Runs and chunks. As in the real crate, they are iterated through a reference, and a group is
//! stored only if it is still held when the next is asked for.

use std::cell::RefCell;
use std::collections::BTreeMap;

pub trait KeyOf<T, K> {
    fn key_of(&mut self, item: &T) -> K;
}

impl<T, K, F: FnMut(&T) -> K> KeyOf<T, K> for F {
    #[inline]
    fn key_of(&mut self, item: &T) -> K {
        self(item)
    }
}

struct Runs<K, I: Iterator, F> {
    items: std::iter::Fuse<I>,
    keys: F,
    /// The item read last, unless it is handed out, with its key and the number of its run.
    ahead: Option<I::Item>,
    key: Option<K>,
    run: usize,
    /// How many runs are handed out, and whether the last of them is still held.
    opened: usize,
    is_held: bool,
    stored: BTreeMap<usize, std::vec::IntoIter<I::Item>>,
}

impl<K: PartialEq, I: Iterator, F: KeyOf<I::Item, K>> Runs<K, I, F> {
    /// Returns the key of the item before.
    #[inline]
    fn read(&mut self) -> Option<K> {
        self.ahead = self.items.next();
        let key = self.ahead.as_ref().map(|item| self.keys.key_of(item));
        self.run += usize::from(key != self.key);
        std::mem::replace(&mut self.key, key)
    }

    #[inline]
    fn next_of(&mut self, run: usize) -> Option<I::Item> {
        if run < self.opened {
            return self.stored.get_mut(&run)?.next();
        }
        if self.ahead.is_none() {
            self.read();
        }
        (self.run == run).then(|| self.ahead.take())?
    }

    #[inline]
    fn open(&mut self) -> Option<I::Item> {
        let last = self.opened;
        if self.run == last && self.is_held {
            let rest: Vec<_> = std::iter::from_fn(|| self.next_of(last)).collect();
            self.stored.insert(last, rest.into_iter());
        }
        while self.run == last && self.next_of(last).is_some() {}
        (self.opened, self.is_held) = (last + 1, true);
        self.ahead.take()
    }
}

pub struct ChunkBy<K, I: Iterator, F>(RefCell<Runs<K, I, F>>);

impl<K, I: Iterator, F> ChunkBy<K, I, F> {
    pub(super) fn of(items: I, keys: F) -> Self {
        Self(RefCell::new(Runs {
            items: items.fuse(),
            keys,
            ahead: None,
            key: None,
            run: 0,
            opened: 0,
            is_held: false,
            stored: BTreeMap::new(),
        }))
    }
}

/// The runs, this one's number, and its first item.
pub struct Group<'a, K, I: Iterator, F>(&'a ChunkBy<K, I, F>, usize, Option<I::Item>);

impl<K: PartialEq, I: Iterator, F: KeyOf<I::Item, K>> Iterator for Group<'_, K, I, F> {
    type Item = I::Item;

    #[inline]
    fn next(&mut self) -> Option<I::Item> {
        let Self(ChunkBy(runs), run, first) = self;
        first.take().or_else(|| runs.borrow_mut().next_of(*run))
    }
}

impl<K, I: Iterator, F> Drop for Group<'_, K, I, F> {
    #[inline]
    fn drop(&mut self) {
        let Self(ChunkBy(runs), run, _) = self;
        let mut runs = runs.borrow_mut();
        if *run == runs.opened {
            runs.is_held = false;
        } else {
            runs.stored.remove(run);
        }
    }
}

pub struct Groups<'a, K, I: Iterator, F>(&'a ChunkBy<K, I, F>);

impl<'a, K: PartialEq, I: Iterator, F: FnMut(&I::Item) -> K> IntoIterator for &'a ChunkBy<K, I, F> {
    type Item = (K, Group<'a, K, I, F>);
    type IntoIter = Groups<'a, K, I, F>;

    fn into_iter(self) -> Self::IntoIter {
        Groups(self)
    }
}

impl<'a, K: PartialEq, I: Iterator, F: FnMut(&I::Item) -> K> Iterator for Groups<'a, K, I, F> {
    type Item = (K, Group<'a, K, I, F>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let Self(ChunkBy(runs)) = *self;
        let mut runs = runs.borrow_mut();
        let first = runs.open()?;
        // The key can be given away once the next item's has been compared with it.
        Some((runs.read()?, Group(self.0, runs.opened, Some(first))))
    }
}

/// Keys that change after every `size` items.
pub struct EverySize {
    pub(super) size: usize,
    pub(super) left: usize,
    pub(super) key: bool,
}

impl<T> KeyOf<T, bool> for EverySize {
    #[inline]
    fn key_of(&mut self, _: &T) -> bool {
        if self.left == 0 {
            (self.left, self.key) = (self.size, !self.key);
        }
        self.left -= 1;
        self.key
    }
}

pub struct IntoChunks<I: Iterator>(pub(super) ChunkBy<bool, I, EverySize>);
pub struct Chunks<'a, I: Iterator>(&'a ChunkBy<bool, I, EverySize>);
pub type Chunk<'a, I> = Group<'a, bool, I, EverySize>;

impl<'a, I: Iterator> IntoIterator for &'a IntoChunks<I> {
    type Item = Chunk<'a, I>;
    type IntoIter = Chunks<'a, I>;

    fn into_iter(self) -> Chunks<'a, I> {
        Chunks(&self.0)
    }
}

impl<'a, I: Iterator> Iterator for Chunks<'a, I> {
    type Item = Chunk<'a, I>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let Self(ChunkBy(runs)) = *self;
        let mut runs = runs.borrow_mut();
        let first = runs.open()?;
        Some(Group(self.0, runs.opened, Some(first)))
    }
}
