//! What `format` and `minmax` return.

use std::cell::Cell;
use std::fmt;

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

macro_rules! impl_formats {
    ($($style:ident)*) => {$(
        impl<I: Iterator> fmt::$style for Format<'_, I>
        where
            I::Item: fmt::$style,
        {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                self.write_with(formatter, fmt::$style::fmt)
            }
        }
    )*};
}

impl_formats!(Display Debug Binary Octal LowerHex UpperHex LowerExp UpperExp);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MinMaxResult<T> {
    NoElements,
    OneElement(T),
    MinMax(T, T),
}

impl<T> MinMaxResult<T> {
    /// Of equal items, the first is the least and the last is the greatest. Items are sorted in
    /// pairs first, as in the real crate, which saves comparisons and decides where a NaN ends up.
    pub(super) fn of(mut items: impl Iterator<Item = T>) -> Self
    where
        T: PartialOrd,
    {
        let sorted = |first: T, second: T| {
            if second < first {
                (second, first)
            } else {
                (first, second)
            }
        };
        let Some(first) = items.next() else {
            return Self::NoElements;
        };
        let Some(second) = items.next() else {
            return Self::OneElement(first);
        };
        let (mut least, mut greatest) = sorted(first, second);
        let is_below = |a: &T, b: &T| a < b;
        while let Some(first) = items.next() {
            let Some(second) = items.next() else {
                if first < least {
                    least = first;
                } else if !is_below(&first, &greatest) {
                    greatest = first;
                }
                break;
            };
            let (low, high) = sorted(first, second);
            if low < least {
                least = low;
            }
            if !is_below(&high, &greatest) {
                greatest = high;
            }
        }
        Self::MinMax(least, greatest)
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
