//! Sixteen digit sets side by side, one for each box of the grid.

use std::ops::{BitAnd, BitOr, Not};

/// `for index in 0..4`, written out. The vectors stay in registers only if the loops are
/// unrolled, and at the optimisation level of online judges they would not be.
macro_rules! for_four {
    ($index:ident, $body:block) => {
        for_four!($index, $body, 0 1 2 3)
    };
    ($index:ident, $body:block, $($value:literal)*) => {
        $({
            let $index: usize = $value;
            $body
        })*
    };
}
pub(super) use for_four;

/// A vector whose lane `4 * band + stack` belongs to that box. Bit `d` is the digit `d + 1`.
///
/// Implementations are `inline(always)`, so that they are compiled with the instructions that
/// their caller may use.
pub(super) trait Lanes:
    Copy + BitOr<Output = Self> + BitAnd<Output = Self> + Not<Output = Self>
{
    fn load(sets: &[u16; 16]) -> Self;

    fn store(self) -> [u16; 16];

    /// Each set without its lowest digit. Applied n times, it empties the sets of n or fewer.
    fn drop_lowest(self) -> Self;

    /// All digits in the lanes that are empty and none in the others: a condition, as a mask.
    fn if_empty(self) -> Self;

    /// Whether any lane holds a digit.
    fn any(self) -> bool;

    /// For each box, the union of the three other boxes of its band.
    fn rest_of_band(self) -> Self;

    /// For each box, the union of the three other boxes of its stack.
    fn rest_of_stack(self) -> Self;
}

/// Lanes for any processor: a 64-bit word for each band.
#[derive(Clone, Copy)]
pub(super) struct Words([u64; 4]);

/// The lowest bit of each of a word's lanes, and the highest.
pub(super) const LOW: u64 = 0x0001_0001_0001_0001;
const HIGH: u64 = LOW << 15;

impl Words {
    #[inline(always)]
    fn each(word: impl Fn(usize) -> u64) -> Self {
        Self([word(0), word(1), word(2), word(3)])
    }
}

impl Lanes for Words {
    #[inline(always)]
    fn load(sets: &[u16; 16]) -> Self {
        Self::each(|band| {
            let lane = |stack: usize| u64::from(sets[4 * band + stack]) << (16 * stack);
            lane(0) | lane(1) | lane(2) | lane(3)
        })
    }

    #[inline(always)]
    fn store(self) -> [u16; 16] {
        let mut sets = [0; 16];
        for_four!(band, {
            for_four!(stack, {
                sets[4 * band + stack] = (self.0[band] >> (16 * stack)) as u16;
            });
        });
        sets
    }

    #[inline(always)]
    fn drop_lowest(self) -> Self {
        // The high bits keep an empty lane from borrowing from the next.
        Self::each(|band| self.0[band] & ((self.0[band] | HIGH) - LOW))
    }

    #[inline(always)]
    fn if_empty(self) -> Self {
        Self::each(|band| {
            let empty = HIGH & !(self.0[band] | ((self.0[band] | HIGH) - LOW));
            (empty << 1).wrapping_sub(empty >> 15)
        })
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] != 0
    }

    #[inline(always)]
    fn rest_of_band(self) -> Self {
        Self::each(|band| {
            let word = self.0[band];
            word.rotate_left(16) | word.rotate_left(32) | word.rotate_left(48)
        })
    }

    #[inline(always)]
    fn rest_of_stack(self) -> Self {
        Self::each(|band| self.0[band ^ 1] | self.0[band ^ 2] | self.0[band ^ 3])
    }
}

impl BitOr for Words {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::each(|band| self.0[band] | other.0[band])
    }
}

impl BitAnd for Words {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::each(|band| self.0[band] & other.0[band])
    }
}

impl Not for Words {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::each(|band| !self.0[band])
    }
}
