//! Runs and chunks. As in the real crate, they are iterated through a reference. Each group is
//! read whole before it is yielded, so it must be finite.

use std::cell::RefCell;
use std::vec::IntoIter;

/// The source, the key function, and the first item of the next run with its key.
type Runs<K, I, F> = (I, F, Option<(K, <I as Iterator>::Item)>);

pub struct ChunkBy<K, I: Iterator, F>(pub(super) RefCell<Runs<K, I, F>>);

pub struct Groups<'a, K, I: Iterator, F>(&'a ChunkBy<K, I, F>);

impl<'a, K: PartialEq, I: Iterator, F: FnMut(&I::Item) -> K> IntoIterator for &'a ChunkBy<K, I, F> {
    type Item = (K, IntoIter<I::Item>);
    type IntoIter = Groups<'a, K, I, F>;

    fn into_iter(self) -> Self::IntoIter {
        Groups(self)
    }
}

impl<K: PartialEq, I: Iterator, F: FnMut(&I::Item) -> K> Iterator for Groups<'_, K, I, F> {
    type Item = (K, IntoIter<I::Item>);

    fn next(&mut self) -> Option<Self::Item> {
        let Self(ChunkBy(runs)) = self;
        let (items, key_of, ahead) = &mut *runs.borrow_mut();
        let mut keyed = items.map(|item| (key_of(&item), item));
        let (key, first) = ahead.take().or_else(|| keyed.next())?;
        let mut group = vec![first];
        for (other, item) in keyed {
            if other != key {
                *ahead = Some((other, item));
                break;
            }
            group.push(item);
        }
        Some((key, group.into_iter()))
    }
}

pub struct IntoChunks<I>(pub(super) RefCell<I>, pub(super) usize);

pub struct Chunks<'a, I>(&'a IntoChunks<I>);

impl<'a, I: Iterator> IntoIterator for &'a IntoChunks<I> {
    type Item = IntoIter<I::Item>;
    type IntoIter = Chunks<'a, I>;

    fn into_iter(self) -> Chunks<'a, I> {
        Chunks(self)
    }
}

impl<I: Iterator> Iterator for Chunks<'_, I> {
    type Item = IntoIter<I::Item>;

    fn next(&mut self) -> Option<Self::Item> {
        let Self(IntoChunks(items, size)) = self;
        let chunk: Vec<_> = items.borrow_mut().by_ref().take(*size).collect();
        (!chunk.is_empty()).then(|| chunk.into_iter())
    }
}
