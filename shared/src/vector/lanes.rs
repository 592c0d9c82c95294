//! The vector types that the Sudoku kernels are written in.

use std::ops::{Add, BitAnd, BitOr, Mul, Not, Sub};

/// The lanes of a [`Square`].
pub const LANES: usize = 16;

/// The lanes of the widest vector.
pub const MOST_LANES: usize = 32;

/// What one lane of `N` vectors holds. `N` is a multiple of eight, as they are transposed.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Row<const N: usize>(pub [u16; N]);

/// A row for each lane. A narrower vector uses the first ones.
pub type Rows<const N: usize> = [Row<N>; MOST_LANES];

/// `u16` values on which every operation acts lane by lane.
///
/// A *flag* is a lane of all ones for true, or all zeros for false.
pub trait Lanes: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> {
    /// Runs `work`. As much of it as is inlined is compiled for these lanes' instructions.
    fn accelerate<T>(work: impl FnOnce() -> T) -> T;
    /// `value` in every lane.
    fn splat(value: u16) -> Self;
    /// Flags the lanes that are 0.
    fn is_empty(self) -> Self;
    /// Clears each lane's lowest bit. Applied n times, it empties the lanes of n bits or fewer.
    fn drop_lowest(self) -> Self;

    /// Flags the lanes that have at most one bit set.
    #[inline(always)]
    fn is_single(self) -> Self {
        self.drop_lowest().is_empty()
    }
}

/// Sixteen lanes, seen as a 4×4 square, row by row.
pub trait Square: Lanes {
    fn from_array(lanes: [u16; LANES]) -> Self;
    fn to_array(self) -> [u16; LANES];
}

/// What the 16×16 kernel needs besides.
pub trait Unions: Square {
    /// Whether any lane is not 0.
    fn any(self) -> bool;
    /// For each lane, the union of the three others in its row of the square.
    fn rest_across(self) -> Self;
    /// For each lane, the union of the three others in its column of the square.
    fn rest_down(self) -> Self;
}

/// What the 9×9 kernels need besides. Arithmetic wraps.
pub trait Arithmetic: Lanes + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {
    /// The number of lanes.
    const WIDTH: usize;
    /// The vector of sixteen lanes that goes with this one.
    type Narrow: Rotations;

    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    /// Flags the lanes that are equal.
    fn equals(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    /// For lanes of at most nine bits.
    fn count_ones(self) -> Self;
    /// Packs flags into one bit a lane.
    fn to_bits(self) -> u32;
    fn as_slice(&self) -> &[u16];
    /// Transposes at least `len` columns: `rows[r].0[c]` goes to lane `r` of `columns[c]`.
    fn from_rows<const N: usize>(rows: &Rows<N>, columns: &mut [Self; N], len: usize);
    /// Transposes back.
    fn to_rows<const N: usize>(columns: &[Self; N], rows: &mut Rows<N>, len: usize);
}

/// The methods of [`Lanes`] that follow from [`Arithmetic`].
macro_rules! by_arithmetic {
    () => {
        #[inline(always)]
        fn is_empty(self) -> Self {
            self.equals(Self::splat(0))
        }

        #[inline(always)]
        fn drop_lowest(self) -> Self {
            self & (self - Self::splat(1))
        }
    };
    (Not for $vector:ty) => {
        impl Not for $vector {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                Self::splat(!0).without(self)
            }
        }
    };
}

/// What the kernel for one 9×9 puzzle needs besides.
pub trait Rotations: Arithmetic + Square {
    /// Rotates the square's first three columns one to the left.
    fn rotate_across(self) -> Self;
    /// Rotates the square's first three rows one up.
    fn rotate_down(self) -> Self;
}
