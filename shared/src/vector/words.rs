//! [`Lanes`] in a 64-bit word for each row of the square. The 16×16 kernel is too large for the
//! arrays of `portable.rs`: it would take minutes to compile, and be slow unless fully optimised.

use super::lanes::{Lanes, Square, Unions};
use std::ops::{BitAnd, BitOr, Not};

#[derive(Clone, Copy)]
pub struct Words([u64; 4]);

/// The lowest bit of each of a word's lanes, and the highest.
const LOW: u64 = 0x0001_0001_0001_0001;
const HIGH: u64 = LOW << 15;

impl Words {
    #[inline(always)]
    fn each(word: impl Fn(usize) -> u64) -> Self {
        Self([word(0), word(1), word(2), word(3)])
    }
}

impl Lanes for Words {
    #[inline(always)]
    fn accelerate<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self([LOW * u64::from(value); 4])
    }

    #[inline(always)]
    fn drop_lowest(self) -> Self {
        // The high bits keep an empty lane from borrowing from the next.
        Self::each(|row| self.0[row] & ((self.0[row] | HIGH) - LOW))
    }

    #[inline(always)]
    fn is_empty(self) -> Self {
        Self::each(|row| {
            let empty = HIGH & !(self.0[row] | ((self.0[row] | HIGH) - LOW));
            (empty << 1).wrapping_sub(empty >> 15)
        })
    }
}

impl Square for Words {
    #[inline(always)]
    fn from_array(sets: [u16; 16]) -> Self {
        Self::each(|row| {
            let lane = |column: usize| u64::from(sets[4 * row + column]) << (16 * column);
            lane(0) | lane(1) | lane(2) | lane(3)
        })
    }

    #[inline(always)]
    fn to_array(self) -> [u16; 16] {
        let mut sets = [0; 16];
        for (row, word) in sets.chunks_exact_mut(4).zip(self.0) {
            row.copy_from_slice(&[
                word as u16,
                (word >> 16) as u16,
                (word >> 32) as u16,
                (word >> 48) as u16,
            ]);
        }
        sets
    }
}

impl Unions for Words {
    #[inline(always)]
    fn any(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] != 0
    }

    #[inline(always)]
    fn rest_across(self) -> Self {
        Self::each(|row| {
            let word = self.0[row];
            word.rotate_left(16) | word.rotate_left(32) | word.rotate_left(48)
        })
    }

    #[inline(always)]
    fn rest_down(self) -> Self {
        Self::each(|row| self.0[row ^ 1] | self.0[row ^ 2] | self.0[row ^ 3])
    }
}

impl BitOr for Words {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::each(|row| self.0[row] | other.0[row])
    }
}

impl BitAnd for Words {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::each(|row| self.0[row] & other.0[row])
    }
}

impl Not for Words {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::each(|row| !self.0[row])
    }
}
