//! [`Lanes`] in the vectors that every processor of the target has. On x86-64 those are two
//! registers of SSE2. Elsewhere the compiler finds them, such as NEON on ARM, in loops over arrays.

#![allow(unsafe_code)]

use super::lanes::{Arithmetic, Lanes, Rotations, Rows, Square, LANES};
use std::ops::{Add, BitAnd, BitOr, Mul, Not, Sub};

#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Portable([u16; LANES]);

/// Defines a method of two vectors by what it does to a pair of lanes, and to a pair of registers.
///
/// A kernel has thousands of these, and the compiler needs a long time to vectorise so many loops.
macro_rules! lanewise {
    ($method:ident, $combine:expr, $sse2:expr) => {
        #[cfg(target_arch = "x86_64")]
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            use std::{arch::x86_64::*, mem::transmute};
            // SAFETY: every x86-64 has SSE2, and any 32 bytes are lanes or registers alike.
            unsafe {
                let [a, b] = transmute::<Self, [__m128i; 2]>(self);
                let [c, d] = transmute::<Self, [__m128i; 2]>(other);
                transmute::<[__m128i; 2], Self>([$sse2(a, c), $sse2(b, d)])
            }
        }

        #[cfg(not(target_arch = "x86_64"))]
        #[cfg_attr(debug_assertions, inline(never))]
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn $method(mut self, other: Self) -> Self {
            let combine: fn(u16, u16) -> u16 = $combine;
            for lane in 0..LANES {
                self.0[lane] = combine(self.0[lane], other.0[lane]);
            }
            self
        }
    };
    ($operator:ident, $method:ident, $combine:expr, $sse2:expr) => {
        impl $operator for Portable {
            type Output = Self;
            lanewise!($method, $combine, $sse2);
        }
    };
}

lanewise!(BitAnd, bitand, u16::bitand, _mm_and_si128);
lanewise!(BitOr, bitor, u16::bitor, _mm_or_si128);
lanewise!(Add, add, u16::wrapping_add, _mm_add_epi16);
lanewise!(Sub, sub, u16::wrapping_sub, _mm_sub_epi16);
lanewise!(Mul, mul, u16::wrapping_mul, _mm_mullo_epi16);
by_arithmetic!(Not for Portable);

impl Lanes for Portable {
    #[inline(always)]
    fn accelerate<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self([value; LANES])
    }

    by_arithmetic!();
}

impl Square for Portable {
    #[inline(always)]
    fn from_array(lanes: [u16; LANES]) -> Self {
        Self(lanes)
    }

    #[inline(always)]
    fn to_array(self) -> [u16; LANES] {
        self.0
    }
}

impl Arithmetic for Portable {
    const WIDTH: usize = LANES;
    type Narrow = Self;

    lanewise!(without, |a, b| a & !b, |a, b| _mm_andnot_si128(b, a));
    lanewise!(equals, |a, b| if a == b { !0 } else { 0 }, _mm_cmpeq_epi16);
    lanewise!(min, u16::min, |a, b| _mm_sub_epi16(a, _mm_subs_epu16(a, b)));

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(self.0.map(|lane| lane.count_ones() as u16))
    }

    #[inline(always)]
    fn to_bits(self) -> u32 {
        u32::from((0..LANES).fold(0u16, |bits, lane| bits | self.0[lane] & 1 << lane))
    }

    #[inline(always)]
    fn as_slice(&self) -> &[u16] {
        &self.0
    }

    #[inline(always)]
    fn from_rows<const N: usize>(rows: &Rows<N>, columns: &mut [Self; N], len: usize) {
        for (column, lanes) in columns[..len].iter_mut().enumerate() {
            for (lane, row) in lanes.0.iter_mut().zip(rows) {
                *lane = row.0[column];
            }
        }
    }

    #[inline(always)]
    fn to_rows<const N: usize>(columns: &[Self; N], rows: &mut Rows<N>, len: usize) {
        for (column, lanes) in columns[..len].iter().enumerate() {
            for (lane, row) in lanes.0.iter().zip(&mut *rows) {
                row.0[column] = *lane;
            }
        }
    }
}

impl Rotations for Portable {
    #[inline(always)]
    fn rotate_across(self) -> Self {
        let [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p] = self.0;
        Self([b, c, a, d, f, g, e, h, j, k, i, l, n, o, m, p])
    }

    #[inline(always)]
    fn rotate_down(self) -> Self {
        let [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p] = self.0;
        Self([e, f, g, h, i, j, k, l, a, b, c, d, m, n, o, p])
    }
}
