//! Functions and macros that take anything iterable.

use super::{Itertools, RepeatN};
use std::iter::{Chain, Enumerate, Rev};

pub fn join<I: IntoIterator>(items: I, separator: &str) -> String
where
    I::Item: std::fmt::Display,
{
    items.into_iter().join(separator)
}

pub fn sorted<I: IntoIterator>(items: I) -> std::vec::IntoIter<I::Item>
where
    I::Item: Ord,
{
    items.into_iter().sorted()
}

pub fn enumerate<I: IntoIterator>(items: I) -> Enumerate<I::IntoIter> {
    items.into_iter().enumerate()
}

pub fn rev<I: IntoIterator>(items: I) -> Rev<I::IntoIter>
where
    I::IntoIter: DoubleEndedIterator,
{
    items.into_iter().rev()
}

pub fn chain<I: IntoIterator, J: IntoIterator<Item = I::Item>>(
    first: I,
    second: J,
) -> Chain<I::IntoIter, J::IntoIter> {
    first.into_iter().chain(second)
}

pub fn min<I: IntoIterator>(items: I) -> Option<I::Item>
where
    I::Item: Ord,
{
    items.into_iter().min()
}

pub fn max<I: IntoIterator>(items: I) -> Option<I::Item>
where
    I::Item: Ord,
{
    items.into_iter().max()
}

pub fn repeat_n<T: Clone>(item: T, count: usize) -> RepeatN<T> {
    RepeatN(Some(item), count)
}

/// Pairs up iterables with `$pair`, then flattens `((a, b), c)` to `(a, b, c)`.
#[macro_export]
macro_rules! flat_tuples {
    ($pair:path, $items:expr, $nested:pat, [$($field:ident)*]) => {
        $items.map(|$nested| ($($field,)*))
    };
    ($pair:path, $items:expr, $nested:pat, [$($field:ident)*], $next:expr $(, $rest:expr)*) => {
        $crate::flat_tuples!($pair, $pair($items, $next), ($nested, x), [$($field)* x] $(, $rest)*)
    };
}

#[macro_export]
macro_rules! iproduct {
    () => {
        ::std::iter::once(())
    };
    ($first:expr $(, $rest:expr)* $(,)?) => {
        $crate::flat_tuples!($crate::Itertools::cartesian_product, IntoIterator::into_iter($first), x, [x] $(, $rest)*)
    };
}

#[macro_export]
macro_rules! izip {
    ($only:expr $(,)?) => {
        IntoIterator::into_iter($only)
    };
    ($first:expr $(, $rest:expr)* $(,)?) => {
        $crate::flat_tuples!(Iterator::zip, IntoIterator::into_iter($first), x, [x] $(, $rest)*)
    };
}

#[macro_export]
macro_rules! chain {
    () => {
        ::std::iter::empty()
    };
    ($first:expr $(, $rest:expr)* $(,)?) => {
        IntoIterator::into_iter($first)$(.chain($rest))*
    };
}
