//! Column counts of 16 items and 8 options per instruction.
//!
//! A byte shuffle looks up 32 nibbles at once, each in a table of 16 bytes. A *tile* holds the
//! matrix for 16 items and 8 options, as one nibble per item in each of its halves. For every
//! byte of the live set there is a ready-made pair of tables that map a nibble to the number of
//! its bits that are live. So one shuffle and one addition add a tile to 16 counts, with no
//! branch. At the end each count is joined to its item's place, and one instruction finds the
//! least.

use super::column_counts::{ColumnCounts, Portable};
use super::table::Table;
use crate::vector::Avx2;
use std::arch::x86_64::*;
use std::mem::transmute;

/// Counts are bytes that stick at this value.
const SATURATED: usize = 255;

/// For each byte of a live set, the tables for its low and its high nibble.
static OVERLAPS: [__m256i; 256] = {
    let mut tables = [0u8; 256 * 32];
    let mut index = 0;
    while index < tables.len() {
        let live = (index / 32) >> (index / 16 % 2 * 4);
        tables[index] = (live & index & 15).count_ones() as u8;
        index += 1;
    }
    // SAFETY: the sizes are equal, and any bytes are a valid vector.
    unsafe { transmute::<[u8; 256 * 32], [__m256i; 256]>(tables) }
};

pub struct Tiled {
    proof: Avx2,
    /// For each block of 16 items, and each word of options, that word's 8 tiles.
    tiles: Vec<[__m256i; 8]>,
}

impl Tiled {
    pub fn new(proof: Avx2) -> Self {
        let tiles = Vec::new();
        Self { proof, tiles }
    }

    /// Adds the tiles for one word of each of 16 columns.
    #[inline(always)]
    fn push_tiles(&mut self, columns: [u64; 16]) {
        // SAFETY: `self` proves the features, and any bytes are a valid vector.
        unsafe {
            // A byte's index is four bits of item, then three of position. Riffling the two
            // halves rotates the index by a bit, so four riffles bring the position to the top.
            let mut bytes = transmute::<[u64; 16], [__m128i; 8]>(columns);
            for _ in 0..4 {
                let old = bytes;
                for i in 0..4 {
                    bytes[2 * i] = _mm_unpacklo_epi8(old[i], old[i + 4]);
                    bytes[2 * i + 1] = _mm_unpackhi_epi8(old[i], old[i + 4]);
                }
            }
            let mut tiles = [_mm256_set1_epi8(15); 8];
            for (tile, low) in tiles.iter_mut().zip(bytes) {
                *tile = _mm256_and_si256(*tile, _mm256_set_m128i(_mm_srli_epi16(low, 4), low));
            }
            self.tiles.push(tiles);
        }
    }

    /// The least count × 256 + place among the uncovered of the `BLOCKS` × 16 items that
    /// start with block `first`.
    #[inline(always)]
    fn least<const BLOCKS: usize>(
        &self,
        first: usize,
        words: usize,
        live: &[u64],
        uncovered: u64,
    ) -> usize {
        let tiles = &self.tiles[first * words..][..BLOCKS * words];
        assert!(live.len() <= words);
        // SAFETY: `self` proves the features. The unchecked index is below the length of
        // `tiles`, because `block < BLOCKS` and `index < words`.
        unsafe {
            let zero = _mm256_setzero_si256();
            let mut sums = [zero; BLOCKS];
            for (index, word) in live.iter().enumerate() {
                let tables = |byte: usize| OVERLAPS[usize::from((word >> (8 * byte)) as u8)];
                // Written out, since a submission's optimisation level would not unroll it.
                let tables = [
                    tables(0),
                    tables(1),
                    tables(2),
                    tables(3),
                    tables(4),
                    tables(5),
                    tables(6),
                    tables(7),
                ];
                for (block, sum) in sums.iter_mut().enumerate() {
                    let tiles = tiles.get_unchecked(block * words + index);
                    let mut part = zero;
                    for byte in 0..8 {
                        part =
                            _mm256_add_epi8(part, _mm256_shuffle_epi8(tables[byte], tiles[byte]));
                    }
                    *sum = _mm256_adds_epu8(*sum, part);
                }
            }
            let mut places =
                _mm256_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
            let bits = _mm256_setr_epi16(
                1,
                2,
                4,
                8,
                16,
                32,
                64,
                128,
                256,
                512,
                1024,
                2048,
                4096,
                8192,
                16384,
                i16::MIN,
            );
            let mut least = _mm256_set1_epi8(-1);
            for (block, sum) in sums.into_iter().enumerate() {
                let counts = _mm_adds_epu8(
                    _mm256_castsi256_si128(sum),
                    _mm256_extracti128_si256(sum, 1),
                );
                let keys = _mm256_slli_epi16(_mm256_cvtepu8_epi16(counts), 8);
                let open =
                    _mm256_and_si256(_mm256_set1_epi16((uncovered >> (16 * block)) as i16), bits);
                let place_or_max = _mm256_or_si256(places, _mm256_cmpeq_epi16(open, zero));
                least = _mm256_min_epu16(least, _mm256_or_si256(keys, place_or_max));
                places = _mm256_add_epi16(places, _mm256_set1_epi16(16));
            }
            let least = _mm_min_epu16(
                _mm256_castsi256_si128(least),
                _mm256_extracti128_si256(least, 1),
            );
            usize::from(_mm_cvtsi128_si32(_mm_minpos_epu16(least)) as u16)
        }
    }
}

impl ColumnCounts for Tiled {
    fn sibling(&self) -> Self {
        Self::new(self.proof)
    }

    #[inline(always)]
    fn accelerate<T>(&self, work: impl FnOnce() -> T) -> T {
        self.proof.accelerate(work)
    }

    fn prepare(&mut self, table: &Table) {
        self.tiles.clear();
        self.proof.accelerate(
            #[inline(always)]
            || {
                for first in (0..table.items.len()).step_by(16) {
                    for word in 0..table.option_words {
                        let mut columns = [0; 16];
                        for (column, place) in columns.iter_mut().zip(first..table.items.len()) {
                            *column = table.column(place)[word];
                        }
                        self.push_tiles(columns);
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn scarcest(
        &self,
        table: &Table,
        words: usize,
        live: &[u64],
        uncovered: &[u64],
    ) -> (usize, usize) {
        let mut best = (SATURATED, 0);
        for (index, &word) in uncovered.iter().enumerate() {
            let least = match word.leading_zeros() / 16 {
                0 => self.least::<4>(4 * index, words, live, word),
                1 => self.least::<3>(4 * index, words, live, word),
                2 => self.least::<2>(4 * index, words, live, word),
                _ => self.least::<1>(4 * index, words, live, word),
            };
            if least / 256 < best.0 {
                best = (least / 256, index * 64 + least % 256);
            }
            if best.0 <= 1 {
                break;
            }
        }
        if best.0 == SATURATED {
            return Portable.scarcest(table, words, live, uncovered);
        }
        best
    }
}
