//! [`Lanes`] in plain arrays, which the compiler turns into whatever vectors every processor of
//! the target has: NEON on ARM, SSE2 on x86-64.

use super::lanes::{Arithmetic, Lanes, Rotations, Rows, Square, LANES};
use std::ops::{Add, BitAnd, BitOr, Mul, Not, Sub};

#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Portable([u16; LANES]);

/// Defines a method of two vectors by what it does to each pair of lanes.
macro_rules! lanewise {
    ($method:ident, $combine:expr) => {
        // With debug assertions, thousands of copies of this loop take minutes to compile.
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
    ($operator:ident, $method:ident, $combine:expr) => {
        impl $operator for Portable {
            type Output = Self;
            lanewise!($method, $combine);
        }
    };
}

lanewise!(BitAnd, bitand, u16::bitand);
lanewise!(BitOr, bitor, u16::bitor);
lanewise!(Add, add, u16::wrapping_add);
lanewise!(Sub, sub, u16::wrapping_sub);
lanewise!(Mul, mul, u16::wrapping_mul);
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

    lanewise!(without, |a, b| a & !b);
    lanewise!(equals, |a, b| if a == b { !0 } else { 0 });
    lanewise!(min, u16::min);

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
