//! The sweep's kernel with AVX2: four partial placements to a vector.

#![allow(unsafe_code)]

use super::sweep::{Partial, Step, DOWN, LEFTWARD, RIGHTWARD, UNTRIED};
use crate::vector::Avx2;
use std::arch::x86_64::*;

/// For each set of dead lanes, the permutation of half lanes that packs the others at the front.
static PACKINGS: [[u32; 8]; 16] = {
    let mut packings = [[0; 8]; 16];
    let mut dead = 0;
    while dead < 16 {
        let (mut half, mut len) = (0, 0);
        while half < 8 {
            packings[dead][len] = half;
            len += (!dead >> (half / 2)) & 1;
            half += 1;
        }
        dead += 1;
    }
    packings
};

/// The kernel. The parents must be a multiple of four.
pub(super) fn sweep(
    proof: Avx2,
    parents: &mut [Partial],
    children: &mut [Partial],
    step: Step,
) -> (usize, usize) {
    assert!(parents.len() % 4 == 0 && children.len() >= parents.len());
    let (len, parents, children) = (parents.len(), parents.as_mut_ptr(), children.as_mut_ptr());
    // SAFETY: `proof` vouches for the features. `kept` and `born` never pass `start`, so each
    // access lies within `len`, and a store overwrites only parents that have been loaded.
    proof.accelerate(
        #[inline(always)]
        move || unsafe {
            let (mut kept, mut born) = (0, 0);
            let splat = |mask: u64| _mm256_set1_epi64x(mask as i64);
            let (zero, untried, safe) = (splat(0), splat(UNTRIED), splat(step.safe.into()));
            let (down, rightward, leftward) = (splat(DOWN), splat(RIGHTWARD), splat(LEFTWARD));
            let distance = _mm_cvtsi32_si128(step.distance as i32);
            // Copies the lowest mask of each lane to the three above it.
            let (even, odd) = (0x0100_0100_0100_8080, 0x0908_0908_0908_8080);
            let spread = _mm256_set_epi64x(odd, even, odd, even);

            let keep_live = |partials: __m256i, to: *mut Partial| {
                let dead = _mm256_cmpeq_epi64(_mm256_and_si256(partials, untried), zero);
                let dead = _mm256_movemask_pd(_mm256_castsi256_pd(dead)) as usize;
                let packing = _mm256_loadu_si256(PACKINGS[dead & 15].as_ptr().cast());
                _mm256_storeu_si256(to.cast(), _mm256_permutevar8x32_epi32(partials, packing));
                4 - dead.count_ones() as usize
            };
            for start in (0..len).step_by(4) {
                let group = _mm256_loadu_si256(parents.add(start).cast());
                let lowest = _mm256_and_si256(group, _mm256_sub_epi64(zero, group));
                let queens = _mm256_and_si256(lowest, untried);
                kept += keep_live(_mm256_xor_si256(group, queens), parents.add(kept));

                let attacks = _mm256_or_si256(group, _mm256_shuffle_epi8(queens, spread));
                let diagonals = _mm256_or_si256(
                    _mm256_and_si256(_mm256_sll_epi16(attacks, distance), rightward),
                    _mm256_and_si256(_mm256_srl_epi16(attacks, distance), leftward),
                );
                let attacks = _mm256_or_si256(_mm256_and_si256(attacks, down), diagonals);
                let pairs = _mm256_or_si256(attacks, _mm256_srli_epi64::<32>(attacks));
                let all = _mm256_or_si256(pairs, _mm256_srli_epi64::<16>(pairs));
                let offspring = _mm256_or_si256(attacks, _mm256_andnot_si256(all, safe));
                born += keep_live(offspring, children.add(born));
            }
            (kept, born)
        },
    )
}
