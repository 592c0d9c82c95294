//! Iterators of tuples whose fields all have one type.

use std::marker::PhantomData;

pub trait Tuple: Sized {
    type Item;
    const SIZE: usize;

    fn take_from(items: &mut impl Iterator<Item = Self::Item>) -> Option<Self>;

    /// Drops its first field, and puts `item` at the end.
    fn shift(&mut self, item: Self::Item);
}

macro_rules! impl_tuples {
    (@type $field:ident) => { T };
    (@one $field:ident) => { 1 };
    () => {};
    ($first:ident $($field:ident)*) => {
        impl<T> Tuple for (T, $(impl_tuples!(@type $field),)*) {
            type Item = T;
            const SIZE: usize = 1 $(+ impl_tuples!(@one $field))*;

            #[inline]
            fn take_from(items: &mut impl Iterator<Item = T>) -> Option<Self> {
                let $first = items.next()?;
                $(let $field = items.next()?;)*
                Some(($first, $($field,)*))
            }

            #[inline]
            fn shift(&mut self, mut item: T) {
                let ($first, $($field,)*) = self;
                for field in [$first, $($field,)*].into_iter().rev() {
                    std::mem::swap(field, &mut item);
                }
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

    fn size_hint(&self) -> (usize, Option<usize>) {
        let (least, most) = self.0.size_hint();
        (least / T::SIZE, most.map(|most| most / T::SIZE))
    }
}

impl<I: ExactSizeIterator, T: Tuple<Item = I::Item>> ExactSizeIterator for Tuples<I, T> {}

/// The source, and the last window.
#[derive(Clone)]
pub struct TupleWindows<I, T>(pub(super) I, pub(super) Option<T>);

impl<I: Iterator, T: Tuple<Item = I::Item> + Clone> Iterator for TupleWindows<I, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        match &mut self.1 {
            Some(window) => window.shift(self.0.next()?),
            None => self.1 = T::take_from(&mut self.0),
        }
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
