//! Small bit sets.

use std::ops::{BitAnd, BitOr, Sub};

/// A set of the numbers 0 to 63, held in one word. Every operation takes constant time.
///
/// A member of 64 or more is a caller's bug: it panics where overflow checks are on.
///
/// ```
/// use shared::bits::BitSet;
///
/// let odd: BitSet = [1, 3, 5].into_iter().collect();
/// let even = BitSet::below(6) - odd;
/// assert_eq!(even.iter().collect::<Vec<_>>(), [0, 2, 4]);
/// assert_eq!(even.iter().next_back(), Some(4));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BitSet(pub u64);

impl BitSet {
    /// The set with no members.
    pub const EMPTY: Self = Self(0);

    /// The numbers from 0 to `end - 1`, for an `end` of at most 64.
    #[inline]
    pub const fn below(end: usize) -> Self {
        Self(((1u128 << end) - 1) as u64)
    }

    /// Whether `member` is in the set.
    #[inline]
    pub const fn contains(self, member: usize) -> bool {
        (self.0 >> member) & 1 != 0
    }

    /// Adds `member`.
    #[inline]
    pub fn insert(&mut self, member: usize) {
        self.0 |= 1 << member;
    }

    /// Takes `member` out.
    #[inline]
    pub fn remove(&mut self, member: usize) {
        self.0 &= !(1 << member);
    }

    /// The number of members.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are no members.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The members in ascending order.
    #[inline]
    pub const fn iter(self) -> Members {
        Members(self.0)
    }
}

impl BitOr for BitSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for BitSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for BitSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<usize> for BitSet {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let mut set = Self::EMPTY;
        members.into_iter().for_each(|member| set.insert(member));
        set
    }
}

/// The iterator that [`BitSet::iter`] returns.
#[derive(Clone, Debug)]
pub struct Members(u64);

impl Iterator for Members {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}

impl DoubleEndedIterator for Members {
    #[inline]
    fn next_back(&mut self) -> Option<usize> {
        let highest = self.0.checked_ilog2()? as usize;
        self.0 ^= 1 << highest;
        Some(highest)
    }
}
