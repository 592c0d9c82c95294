//! The vector type that the kernel is written in, and its portable form.

use crate::sudoku::Grid9;
use std::ops::{Add, BitAnd, BitOr, Mul, Sub};

/// How many boards the kernel works on at once.
pub(super) const LANES: usize = 16;

/// The 81 cells, padded to whole groups of eight, which is how they are transposed.
pub(super) const SLOTS: usize = 88;

/// Every digit. Digit `d` is bit `d - 1`.
pub(super) const ALL: u16 = 0x1ff;

/// The candidates of each cell of one grid, row by row.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(super) struct Board(pub(super) [u16; SLOTS]);

impl Board {
    pub(super) const BLANK: Self = Self([0; SLOTS]);

    /// Gives a blank every candidate, and a given only itself.
    #[inline(always)]
    pub(super) fn load(&mut self, puzzle: &Grid9) {
        for (candidates, &digit) in self.0.iter_mut().zip(puzzle.cells()) {
            *candidates = if digit == 0 {
                ALL
            } else {
                (1u32 << (digit - 1)) as u16
            };
        }
    }

    /// The digits, given that each cell has one candidate.
    #[inline(always)]
    pub(super) fn solution(&self) -> Grid9 {
        let mut digits = [0; 81];
        for (digit, &bit) in digits.iter_mut().zip(&self.0) {
            *digit = (2 * bit - 1).count_ones() as u8;
        }
        Grid9::new(digits).expect("nine bits give nine digits")
    }
}

/// Sixteen `u16` values on which every operation acts lane by lane. Arithmetic wraps.
///
/// A *flag* is a lane of all ones for true, or all zeros for false.
pub(super) trait Lanes:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
{
    /// `value` in every lane.
    fn splat(value: u16) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    /// Flags the lanes that are equal.
    fn equals(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    /// For lanes of at most nine bits.
    fn count_ones(self) -> Self;
    /// Packs flags into one bit a lane.
    fn to_bits(self) -> u16;
    fn from_array(lanes: [u16; LANES]) -> Self;
    fn to_array(self) -> [u16; LANES];
    /// Sees the lanes as a 4×4 square, and rotates its first three columns one to the left.
    fn rotate_across(self) -> Self;
    /// Sees the lanes as a 4×4 square, and rotates its first three rows one up.
    fn rotate_down(self) -> Self;
    /// Transposes: cell `c` of board `b` goes to lane `b` of `cells[c]`.
    fn from_boards(boards: &[Board; LANES], cells: &mut [Self; SLOTS]);
    /// Transposes back.
    fn to_boards(cells: &[Self; SLOTS], boards: &mut [Board; LANES]);

    /// Flags the lanes that are 0.
    #[inline(always)]
    fn is_empty(self) -> Self {
        self.equals(Self::splat(0))
    }

    /// Flags the lanes that have at most one bit set.
    #[inline(always)]
    fn is_single(self) -> Self {
        (self & (self - Self::splat(1))).is_empty()
    }
}

/// Work that can be done with any kind of lanes.
pub(super) trait Task {
    fn run<V: Lanes>(self);
}

/// Runs `task` with instructions that every processor of the target has.
#[inline(never)]
pub(super) fn run_portably(task: impl Task) {
    task.run::<Portable>();
}

/// Plain arrays, which the compiler turns into whatever vectors every processor of the
/// target has: NEON on ARM, SSE2 on x86-64.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Portable([u16; LANES]);

/// Defines a method of two vectors by what it does to each pair of lanes.
macro_rules! lanewise {
    ($method:ident, $combine:expr) => {
        #[inline(always)]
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

impl Lanes for Portable {
    lanewise!(without, |a, b| a & !b);
    lanewise!(equals, |a, b| if a == b { !0 } else { 0 });
    lanewise!(min, u16::min);

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(self.0.map(|lane| lane.count_ones() as u16))
    }

    #[inline(always)]
    fn to_bits(self) -> u16 {
        (0..LANES).fold(0, |bits, lane| bits | self.0[lane] & 1 << lane)
    }

    #[inline(always)]
    fn from_array(lanes: [u16; LANES]) -> Self {
        Self(lanes)
    }

    #[inline(always)]
    fn to_array(self) -> [u16; LANES] {
        self.0
    }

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

    fn from_boards(boards: &[Board; LANES], cells: &mut [Self; SLOTS]) {
        for (cell, lanes) in cells[..81].iter_mut().enumerate() {
            for (lane, board) in lanes.0.iter_mut().zip(boards) {
                *lane = board.0[cell];
            }
        }
    }

    fn to_boards(cells: &[Self; SLOTS], boards: &mut [Board; LANES]) {
        for (cell, lanes) in cells[..81].iter().enumerate() {
            for (lane, board) in lanes.0.iter().zip(&mut *boards) {
                board.0[cell] = *lane;
            }
        }
    }
}
