//! Seeded random numbers, for generators, tests and randomised search.

use ranks::Integer;
use std::ops::{Bound, RangeBounds, RangeInclusive};

/// The SplitMix64 generator. A seed gives the same numbers on every platform and in every
/// release, so a failing seed can be shared. It is not for cryptography.
///
/// ```
/// use shared::random::Rng;
///
/// let mut rng = Rng::new(7);
/// assert!((1..=6).contains(&rng.range(1..=6)));
/// ```
#[derive(Clone, Debug)]
pub struct Rng(u64);

impl Rng {
    /// Starts the sequence that `seed` names.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// The next 64 random bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A number from 0 to `end - 1`.
    ///
    /// # Panics
    ///
    /// If `end` is 0.
    #[inline]
    pub fn below(&mut self, end: usize) -> usize {
        assert!(end > 0, "no number is below 0");
        ((u128::from(self.next_u64()) * end as u128) >> 64) as usize
    }

    /// A number in `range`.
    ///
    /// # Panics
    ///
    /// If the range is empty or holds every `usize`.
    pub fn range(&mut self, range: RangeInclusive<usize>) -> usize {
        assert!(!range.is_empty(), "the range is empty");
        range.start() + self.below(range.end() - range.start() + 1)
    }

    /// A number in `range`, of any integer type.
    ///
    /// ```
    /// let value: i64 = shared::random::Rng::new(7).between(-1_000_000_000..=1_000_000_000);
    /// assert!(value.abs() <= 1_000_000_000);
    /// ```
    ///
    /// # Panics
    ///
    /// If the range is empty.
    pub fn between<T: Integer>(&mut self, range: impl RangeBounds<T>) -> T {
        let first = match range.start_bound() {
            Bound::Included(start) => Some(start.rank()),
            Bound::Excluded(start) => start.rank().checked_add(1),
            Bound::Unbounded => Some(0),
        };
        let last = match range.end_bound() {
            Bound::Included(end) => Some(end.rank()),
            Bound::Excluded(end) => end.rank().checked_sub(1),
            Bound::Unbounded => Some(T::LAST_RANK),
        };
        let bounds = first.zip(last).filter(|(first, last)| first <= last);
        let (first, last) = bounds.expect("the range is empty");
        // Drawing just enough bits, until they fit, favours no number.
        let mask = u128::MAX
            .checked_shr((last - first).leading_zeros())
            .unwrap_or(0);
        loop {
            let offset = (u128::from(self.next_u64()) << 64 | u128::from(self.next_u64())) & mask;
            if offset <= last - first {
                return T::of_rank(first + offset);
            }
        }
    }

    /// True with the given probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        ((self.next_u64() >> 11) as f64) < probability * (1u64 << 53) as f64
    }

    /// Puts `values` in a random order.
    pub fn shuffle<T>(&mut self, values: &mut [T]) {
        for last in (1..values.len()).rev() {
            values.swap(last, self.below(last + 1));
        }
    }

    /// The numbers from 0 to `len - 1` in a random order.
    pub fn permutation(&mut self, len: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..len).collect();
        self.shuffle(&mut order);
        order
    }
}

mod ranks {
    /// A type whose values are numbered from 0, from the least upwards.
    pub trait Integer {
        const LAST_RANK: u128;
        fn rank(&self) -> u128;
        fn of_rank(rank: u128) -> Self;
    }

    macro_rules! integers {
        ($($type:ty)*) => {$(
            impl Integer for $type {
                const LAST_RANK: u128 = Self::MAX.abs_diff(Self::MIN) as u128;

                fn rank(&self) -> u128 {
                    self.abs_diff(Self::MIN) as u128
                }

                fn of_rank(rank: u128) -> Self {
                    Self::MIN.wrapping_add(rank as Self)
                }
            }
        )*};
    }

    integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
}
