//! The search's hot loops, compiled for AVX2.

#![allow(unsafe_code)]

use super::board::Board;
use super::lanes::Lanes;
use super::propagate::{propagate, Conflict};
use super::search::Kernel;
use super::weights::Weights;
use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, Not};

/// The AVX2 kernel, if the processor can run it.
pub(super) fn kernel() -> Option<Kernel> {
    is_x86_feature_detected!("avx2").then_some(Kernel {
        // SAFETY: these three are handed out only if the processor has AVX2.
        propagate: |board, conflict| unsafe { propagate_avx2(board, conflict) },
        // SAFETY: as above.
        blame: |weights, conflict, slot| unsafe { blame_avx2(weights, conflict, slot) },
        // SAFETY: as above.
        choose: |weights, board| unsafe { choose_avx2(weights, board) },
    })
}

#[target_feature(enable = "avx2")]
unsafe fn propagate_avx2(board: &mut Board, conflict: &mut Conflict) -> bool {
    propagate::<Vector>(board, conflict)
}

// The weights are plain loops, which the compiler vectorises by itself.
#[target_feature(enable = "avx2")]
unsafe fn blame_avx2(weights: &mut Weights, conflict: &Conflict, slot: usize) {
    weights.blame(conflict, slot);
}

#[target_feature(enable = "avx2")]
unsafe fn choose_avx2(weights: &Weights, board: &Board) -> Option<usize> {
    weights.choose(board)
}

/// Lanes in one register. The type is private to this file, and only `propagate_avx2` uses it.
#[derive(Clone, Copy)]
struct Vector(__m256i);

impl Lanes for Vector {
    #[inline(always)]
    fn load(sets: &[u16; 16]) -> Self {
        // SAFETY: both types are 32 bytes, and any bits are valid.
        Self(unsafe { transmute::<[u16; 16], __m256i>(*sets) })
    }

    #[inline(always)]
    fn store(self) -> [u16; 16] {
        // SAFETY: as in `load`.
        unsafe { transmute::<__m256i, [u16; 16]>(self.0) }
    }

    #[inline(always)]
    fn drop_lowest(self) -> Self {
        // SAFETY: a `Vector` exists only where AVX2 does.
        self & Self(unsafe { _mm256_sub_epi16(self.0, _mm256_set1_epi16(1)) })
    }

    #[inline(always)]
    fn if_empty(self) -> Self {
        // SAFETY: a `Vector` exists only where AVX2 does.
        Self(unsafe { _mm256_cmpeq_epi16(self.0, _mm256_setzero_si256()) })
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: a `Vector` exists only where AVX2 does.
        unsafe { _mm256_testz_si256(self.0, self.0) == 0 }
    }

    #[inline(always)]
    fn rest_of_band(self) -> Self {
        // SAFETY: a `Vector` exists only where AVX2 does.
        unsafe {
            // Swap neighbouring lanes, then neighbouring pairs of lanes.
            let next = Self(_mm256_slli_epi32(self.0, 16)) | Self(_mm256_srli_epi32(self.0, 16));
            next | Self(_mm256_shuffle_epi32((self | next).0, 0b10_11_00_01))
        }
    }

    #[inline(always)]
    fn rest_of_stack(self) -> Self {
        // SAFETY: a `Vector` exists only where AVX2 does.
        unsafe {
            // Swap neighbouring bands, then the two halves.
            let next = Self(_mm256_shuffle_epi32(self.0, 0b01_00_11_10));
            next | Self(_mm256_permute4x64_epi64((self | next).0, 0b01_00_11_10))
        }
    }
}

impl BitOr for Vector {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        // SAFETY: a `Vector` exists only where AVX2 does.
        Self(unsafe { _mm256_or_si256(self.0, other.0) })
    }
}

impl BitAnd for Vector {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        // SAFETY: a `Vector` exists only where AVX2 does.
        Self(unsafe { _mm256_and_si256(self.0, other.0) })
    }
}

impl Not for Vector {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        // SAFETY: a `Vector` exists only where AVX2 does.
        Self(unsafe { _mm256_xor_si256(self.0, _mm256_set1_epi16(-1)) })
    }
}
