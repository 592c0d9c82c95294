//! Arithmetic on nine numbers at once, one for each digit.
//!
//! At the optimisation level of online judges the compiler leaves loops this short scalar, so
//! x86-64 gets SSE by hand. Every such processor has it, and both paths round alike.

#![allow(unsafe_code)]

use std::ops::{Add, Mul, Sub};

/// One number for each digit.
pub(super) type PerDigit = Nine<true>;

/// Without `SSE`, it computes as other processors than x86-64 do.
#[derive(Clone, Copy)]
pub(super) struct Nine<const SSE: bool> {
    low: Quad,
    high: Quad,
    last: f32,
}

#[cfg(target_arch = "x86_64")]
type Quad = std::arch::x86_64::__m128;
#[cfg(not(target_arch = "x86_64"))]
type Quad = [f32; 4];

/// Defines a method that combines two [`Nine`]s digit by digit.
macro_rules! lanewise {
    ($visibility:vis $name:ident, $sse:ident, $scalar:expr) => {
        #[inline(always)]
        $visibility fn $name(self, other: Self) -> Self {
            let scalar = $scalar;
            let last = scalar(self.last, other.last);
            #[cfg(target_arch = "x86_64")]
            if SSE {
                // SAFETY: SSE is part of x86-64, and the instruction touches no memory.
                let quad = |a, b| unsafe { std::arch::x86_64::$sse(a, b) };
                let (low, high) = (quad(self.low, other.low), quad(self.high, other.high));
                return Self { low, high, last };
            }
            let (left, right) = (self.to_array(), other.to_array());
            let at = |digit: usize| scalar(left[digit], right[digit]);
            Self::new([at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7), last])
        }
    };
}

#[inline(always)]
fn larger(a: f32, b: f32) -> f32 {
    // Unlike `f32::max`, this is one instruction.
    if a > b {
        a
    } else {
        b
    }
}

impl<const SSE: bool> Nine<SSE> {
    #[inline(always)]
    pub fn new([a, b, c, d, e, f, g, h, last]: [f32; 9]) -> Self {
        // SAFETY: a quad is four floats, and any bits are valid for either type.
        let [low, high] =
            unsafe { std::mem::transmute::<[f32; 8], [Quad; 2]>([a, b, c, d, e, f, g, h]) };
        Self { low, high, last }
    }

    #[inline(always)]
    pub fn to_array(self) -> [f32; 9] {
        // SAFETY: as in `new`.
        let [a, b, c, d, e, f, g, h] =
            unsafe { std::mem::transmute::<[Quad; 2], [f32; 8]>([self.low, self.high]) };
        [a, b, c, d, e, f, g, h, self.last]
    }

    #[inline(always)]
    pub fn splat(value: f32) -> Self {
        Self::new([value; 9])
    }

    lanewise!(pub max, _mm_max_ps, larger);
    lanewise!(pub min, _mm_min_ps, |a: f32, b: f32| if a < b { a } else { b });

    #[inline(always)]
    pub fn sum(self) -> f32 {
        let [a, b, c, d, ..] = (self + self.swapped()).to_array();
        (a + b) + (c + d) + self.last
    }

    #[inline(always)]
    pub fn largest(self) -> f32 {
        let [a, b, c, d, ..] = self.max(self.swapped()).to_array();
        larger(larger(larger(a, b), larger(c, d)), self.last)
    }

    #[inline(always)]
    fn swapped(self) -> Self {
        let (low, high) = (self.high, self.low);
        Self { low, high, ..self }
    }
}

impl<const SSE: bool> Add for Nine<SSE> {
    type Output = Self;
    lanewise!(add, _mm_add_ps, f32::add);
}

impl<const SSE: bool> Sub for Nine<SSE> {
    type Output = Self;
    lanewise!(sub, _mm_sub_ps, f32::sub);
}

impl<const SSE: bool> Mul for Nine<SSE> {
    type Output = Self;
    lanewise!(mul, _mm_mul_ps, f32::mul);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Rng;

    fn every_result<const SSE: bool>(numbers: [[f32; 9]; 2]) -> ([[f32; 9]; 5], [f32; 2]) {
        let [a, b] = numbers.map(Nine::<SSE>::new);
        let combined = [a + b, a - b, a * b, a.max(b), a.min(b)];
        (combined.map(Nine::to_array), [a.sum(), a.largest()])
    }

    #[test]
    fn the_portable_twin_rounds_alike() {
        let mut rng = Rng::new(1);
        for _ in 0..1000 {
            let numbers = [[(); 9]; 2].map(|row| row.map(|()| rng.next_u64() as i16 as f32 / 7.0));
            assert_eq!(
                every_result::<false>(numbers),
                every_result::<true>(numbers)
            );
        }
    }
}
