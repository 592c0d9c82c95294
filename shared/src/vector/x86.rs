//! What the registers of AVX2 and AVX-512 have in common.

/// Calls intrinsics that work on registers alone.
macro_rules! simd {
    ($intrinsics:expr) => {
        // SAFETY: they need only what the calling file's header shows the processor to have.
        unsafe { $intrinsics }
    };
}

/// Defines a method of two vectors, or an operator, as one intrinsic.
macro_rules! intrinsic {
    ($method:ident, $intrinsic:ident) => {
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(simd!($intrinsic(self.0, other.0)))
        }
    };
    ($operator:ident for $vector:ty, $method:ident, $intrinsic:ident) => {
        impl $operator for $vector {
            type Output = Self;
            intrinsic!($method, $intrinsic);
        }
    };
}

/// Transposes the 8×8 matrices that lie side by side in `rows`, one in each 128 bits.
///
/// A riffle of the first four rows with the last four rotates the six bits of each value's
/// position (row, column) by one place, so three riffles swap the row and the column.
#[inline(always)]
pub fn transpose<V: Riffle>(rows: [V; 8]) -> [V; 8] {
    riffle(riffle(riffle(rows)))
}

/// Interleaving the first four lanes of two rows, or the last four.
pub trait Riffle: Copy {
    fn low(self, other: Self) -> Self;
    fn high(self, other: Self) -> Self;
}

#[inline(always)]
fn riffle<V: Riffle>(rows: [V; 8]) -> [V; 8] {
    let mut mixed = rows;
    for row in 0..4 {
        mixed[2 * row] = rows[row].low(rows[row + 4]);
        mixed[2 * row + 1] = rows[row].high(rows[row + 4]);
    }
    mixed
}
