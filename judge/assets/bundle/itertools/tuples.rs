//! Iterators of tuples whose fields all have one type.

use super::Picker;
use std::marker::PhantomData;

pub trait Tuple: Sized {
    type Item;
    const SIZE: usize;

    fn take_from(items: &mut impl Iterator<Item = Self::Item>) -> Option<Self>;

    /// Without its first field, and with `item` at the end.
    fn shifted(self, item: Self::Item) -> Self;
}

macro_rules! impl_tuples {
    (@type $field:ident) => { T };
    () => {};
    ($first:ident $($field:ident)*) => {
        impl<T> Tuple for (T, $(impl_tuples!(@type $field),)*) {
            type Item = T;
            const SIZE: usize = [stringify!($first), $(stringify!($field)),*].len();

            #[inline]
            fn take_from(items: &mut impl Iterator<Item = T>) -> Option<Self> {
                let $first = items.next()?;
                $(let $field = items.next()?;)*
                Some(($first, $($field,)*))
            }

            #[inline]
            fn shifted(self, item: T) -> Self {
                let (_, $($field,)*) = self;
                ($($field,)* item,)
            }
        }
        impl_tuples!($($field)*);
    };
}

impl_tuples!(a b c d e f g h i j k l);

#[derive(Clone)]
pub struct Tuples<I, T>(pub(super) I, pub(super) PhantomData<T>);

impl<I: Iterator, T: Tuple<Item = I::Item>> Iterator for Tuples<I, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        T::take_from(&mut self.0)
    }
}

/// The source, and the last window.
#[derive(Clone)]
pub struct TupleWindows<I, T>(pub(super) I, pub(super) Option<T>);

impl<I: Iterator, T: Tuple<Item = I::Item> + Clone> Iterator for TupleWindows<I, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.1 = match self.1.take() {
            Some(window) => Some(window.shifted(self.0.next()?)),
            None => T::take_from(&mut self.0),
        };
        self.1.clone()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let (least, most) = self.0.size_hint();
        let filling = if self.1.is_some() { 0 } else { T::SIZE - 1 };
        (
            least.saturating_sub(filling),
            most.map(|most| most.saturating_sub(filling)),
        )
    }
}

impl<I: ExactSizeIterator, T: Tuple<Item = I::Item> + Clone> ExactSizeIterator
    for TupleWindows<I, T>
{
}

#[derive(Clone)]
pub struct TupleCombinations<I: Iterator, T>(
    pub(super) Picker<I, I::Item>,
    pub(super) PhantomData<T>,
);

impl<I: Iterator, T: Tuple<Item = I::Item>> Iterator for TupleCombinations<I, T>
where
    I::Item: Clone,
{
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        self.0.next_combination()?;
        T::take_from(&mut self.0.picked.iter().map(|&at| self.0.pool[at].clone()))
    }
}
