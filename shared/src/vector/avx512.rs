//! [`Lanes`] in one 512-bit AVX-512 register.
//!
//! Only `task.rs` names [`Wide`], and only after it has asked [`is_available`], so none of its
//! methods can run without AVX-512.

#![allow(unsafe_code)]

use super::lanes::{Arithmetic, Lanes, Rows};
use super::x86::{transpose, Riffle};
use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, Mul, Not, Sub};

/// Whether a processor that has AVX2 has the rest of what [`Wide`] needs. The first ones with
/// AVX-512 slow their clock to run it, and they lack BITALG.
pub fn is_available() -> bool {
    is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512bitalg")
}

#[derive(Clone, Copy)]
pub struct Wide(__m512i);

intrinsic!(BitAnd for Wide, bitand, _mm512_and_si512);
intrinsic!(BitOr for Wide, bitor, _mm512_or_si512);
intrinsic!(Add for Wide, add, _mm512_add_epi16);
intrinsic!(Sub for Wide, sub, _mm512_sub_epi16);
intrinsic!(Mul for Wide, mul, _mm512_mullo_epi16);
by_arithmetic!(Not for Wide);

impl Riffle for Wide {
    intrinsic!(low, _mm512_unpacklo_epi16);
    intrinsic!(high, _mm512_unpackhi_epi16);
}

impl Lanes for Wide {
    #[inline(always)]
    fn accelerate<T>(work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512bw,avx512vl,avx512bitalg")]
        unsafe fn with_features<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        simd!(with_features(work))
    }

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self(simd!(_mm512_set1_epi16(value as i16)))
    }

    by_arithmetic!();
}

impl Arithmetic for Wide {
    const WIDTH: usize = 32;
    type Narrow = super::avx2::Register;

    intrinsic!(min, _mm512_min_epu16);

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(simd!(_mm512_andnot_si512(other.0, self.0)))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        let bits = simd!(_mm512_cmpeq_epi16_mask(self.0, other.0));
        Self(simd!(_mm512_movm_epi16(bits)))
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(simd!(_mm512_popcnt_epi16(self.0)))
    }

    #[inline(always)]
    fn to_bits(self) -> u32 {
        simd!(_mm512_movepi16_mask(self.0))
    }

    #[inline(always)]
    fn as_slice(&self) -> &[u16] {
        // SAFETY: any 64 bytes are 32 integers.
        unsafe { &*std::ptr::from_ref(&self.0).cast::<[u16; 32]>() }
    }

    #[inline(always)]
    fn from_rows<const N: usize>(rows: &Rows<N>, columns: &mut [Self; N], _: usize) {
        for group in 0..N / 8 {
            let slots = 8 * group..8 * group + 8;
            let mut tile = [Self::splat(0); 8];
            for (lane, vector) in tile.iter_mut().enumerate() {
                let [a, b, c, d] = [0, 8, 16, 24].map(|at| &rows[lane + at].0[slots.clone()]);
                // SAFETY: each slice holds the 16 bytes that are read.
                vector.0 = unsafe {
                    let a = _mm512_castsi128_si512(_mm_loadu_si128(a.as_ptr().cast()));
                    let ab = _mm512_inserti32x4(a, _mm_loadu_si128(b.as_ptr().cast()), 1);
                    let abc = _mm512_inserti32x4(ab, _mm_loadu_si128(c.as_ptr().cast()), 2);
                    _mm512_inserti32x4(abc, _mm_loadu_si128(d.as_ptr().cast()), 3)
                };
            }
            columns[slots].copy_from_slice(&transpose(tile));
        }
    }

    #[inline(always)]
    fn to_rows<const N: usize>(columns: &[Self; N], rows: &mut Rows<N>, _: usize) {
        for group in 0..N / 8 {
            let slots = 8 * group..8 * group + 8;
            let mut tile = [Self::splat(0); 8];
            tile.copy_from_slice(&columns[slots.clone()]);
            for (lane, vector) in transpose(tile).iter().enumerate() {
                for (quarter, values) in vector.as_slice().chunks_exact(8).enumerate() {
                    rows[lane + 8 * quarter].0[slots.clone()].copy_from_slice(values);
                }
            }
        }
    }
}
