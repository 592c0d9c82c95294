//! [`Lanes`] in one 256-bit AVX2 register.
//!
//! Only `task.rs` picks [`Register`], and only when it holds an [`Avx2`] proof, so none of its
//! methods can run without AVX2.

#![allow(unsafe_code)]

use super::instructions::Avx2;
use super::lanes::{Arithmetic, Lanes, Rotations, Rows, Square, Unions, LANES};
use super::x86::{transpose, Riffle};
use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{Add, BitAnd, BitOr, Mul, Not, Sub};

#[derive(Clone, Copy)]
pub struct Register(__m256i);

/// Takes four things in the order 1, 2, 0, 3, read from the right.
const ROTATE_THREE: i32 = 0b11_00_10_01;

intrinsic!(BitAnd for Register, bitand, _mm256_and_si256);
intrinsic!(BitOr for Register, bitor, _mm256_or_si256);
intrinsic!(Add for Register, add, _mm256_add_epi16);
intrinsic!(Sub for Register, sub, _mm256_sub_epi16);
intrinsic!(Mul for Register, mul, _mm256_mullo_epi16);
by_arithmetic!(Not for Register);

impl Riffle for Register {
    intrinsic!(low, _mm256_unpacklo_epi16);
    intrinsic!(high, _mm256_unpackhi_epi16);
}

impl Lanes for Register {
    #[inline(always)]
    fn accelerate<T>(work: impl FnOnce() -> T) -> T {
        Avx2(()).accelerate(work)
    }

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self(simd!(_mm256_set1_epi16(value as i16)))
    }

    by_arithmetic!();
}

impl Square for Register {
    #[inline(always)]
    fn from_array(lanes: [u16; LANES]) -> Self {
        // SAFETY: any 32 bytes are a vector.
        Self(unsafe { transmute::<[u16; LANES], __m256i>(lanes) })
    }

    #[inline(always)]
    fn to_array(self) -> [u16; LANES] {
        // SAFETY: any 32 bytes are sixteen integers.
        unsafe { transmute(self.0) }
    }
}

impl Unions for Register {
    #[inline(always)]
    fn any(self) -> bool {
        simd!(_mm256_testz_si256(self.0, self.0)) == 0
    }

    #[inline(always)]
    fn rest_across(self) -> Self {
        // Swap neighbouring lanes, then neighbouring pairs of lanes.
        let next = simd!(Self(_mm256_slli_epi32(self.0, 16)) | Self(_mm256_srli_epi32(self.0, 16)));
        next | Self(simd!(_mm256_shuffle_epi32((self | next).0, 0b10_11_00_01)))
    }

    #[inline(always)]
    fn rest_down(self) -> Self {
        // Swap neighbouring rows, then the two halves.
        let next = Self(simd!(_mm256_shuffle_epi32(self.0, 0b01_00_11_10)));
        next | Self(simd!(_mm256_permute4x64_epi64(
            (self | next).0,
            0b01_00_11_10
        )))
    }
}

impl Arithmetic for Register {
    const WIDTH: usize = LANES;
    type Narrow = Self;

    intrinsic!(equals, _mm256_cmpeq_epi16);
    intrinsic!(min, _mm256_min_epu16);

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(simd!(_mm256_andnot_si256(other.0, self.0)))
    }

    /// Only nine bits can be set: two nibbles to look up, and one bit more.
    #[inline(always)]
    fn count_ones(self) -> Self {
        // The ones in each of 0 to 15, a byte each, read from the right.
        let (zero_to_seven, eight_up) = (0x0302_0201_0201_0100, 0x0403_0302_0302_0201);
        let nibble = Self::splat(15).0;
        simd!({
            let ones = _mm256_set_epi64x(eight_up, zero_to_seven, eight_up, zero_to_seven);
            let low = _mm256_and_si256(self.0, nibble);
            let middle = _mm256_and_si256(_mm256_srli_epi16(self.0, 4), nibble);
            Self(_mm256_shuffle_epi8(ones, low))
                + Self(_mm256_shuffle_epi8(ones, middle))
                + Self(_mm256_srli_epi16(self.0, 8))
        })
    }

    #[inline(always)]
    fn to_bits(self) -> u32 {
        // Packing works within each half, so lanes 8 to 15 become bytes 16 to 23.
        let bits = simd!(_mm256_movemask_epi8(_mm256_packs_epi16(self.0, self.0)));
        (bits & 0xff | bits >> 8 & 0xff00) as u32
    }

    #[inline(always)]
    fn as_slice(&self) -> &[u16] {
        // SAFETY: any 32 bytes are sixteen integers.
        unsafe { &*(&self.0 as *const __m256i).cast::<[u16; LANES]>() }
    }

    #[inline(always)]
    fn from_rows<const N: usize>(rows: &Rows<N>, columns: &mut [Self; N], _: usize) {
        for group in 0..N / 8 {
            let slots = 8 * group..8 * group + 8;
            let mut tile = [Self::splat(0); 8];
            for lane in 0..8 {
                let low = rows[lane].0[slots.clone()].as_ptr();
                let high = rows[lane + 8].0[slots.clone()].as_ptr();
                // SAFETY: each points to the 16 bytes that are read.
                tile[lane].0 = unsafe { _mm256_loadu2_m128i(high.cast(), low.cast()) };
            }
            columns[slots].copy_from_slice(&transpose(tile));
        }
    }

    #[inline(always)]
    fn to_rows<const N: usize>(columns: &[Self; N], rows: &mut Rows<N>, _: usize) {
        let (first, second) = rows.split_at_mut(8);
        for group in 0..N / 8 {
            let slots = 8 * group..8 * group + 8;
            let mut tile = [Self::splat(0); 8];
            tile.copy_from_slice(&columns[slots.clone()]);
            tile = transpose(tile);
            for lane in 0..8 {
                let low = first[lane].0[slots.clone()].as_mut_ptr();
                let high = second[lane].0[slots.clone()].as_mut_ptr();
                // SAFETY: each points to the 16 bytes that are written.
                unsafe { _mm256_storeu2_m128i(high.cast(), low.cast(), tile[lane].0) };
            }
        }
    }
}

impl Rotations for Register {
    #[inline(always)]
    fn rotate_across(self) -> Self {
        let low = simd!(_mm256_shufflelo_epi16(self.0, ROTATE_THREE));
        Self(simd!(_mm256_shufflehi_epi16(low, ROTATE_THREE)))
    }

    #[inline(always)]
    fn rotate_down(self) -> Self {
        Self(simd!(_mm256_permute4x64_epi64(self.0, ROTATE_THREE)))
    }
}
