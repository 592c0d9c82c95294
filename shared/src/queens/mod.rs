//! The n queens problem: n queens on an n × n board, none attacking another.
//!
//! [`Placements`] lists the placements with the classic backtracker. [`count`] only counts
//! them, and is many times faster, for two reasons.
//!
//! **The border goes first.** Each edge of the board holds one queen. Turning or flipping the
//! board maps placements with one such *border* onto those with another, so only one border of
//! up to eight is searched. Its queens then prune the inside of the board from the first row.
//!
//! **The search is breadth first.** A backtracker spends most of its time on mispredicted
//! branches. Here all the partial placements of one row advance together, in a loop that always
//! writes its results and merely decides whether to step past them. That loop runs on AVX2
//! where the processor has it.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod border;
mod placements;
mod sweep;

use crate::vector::Instructions;
use border::Border;
pub use placements::Placements;
pub use sweep::MAX_N;
use sweep::{Kernel, Sweep};

/// What [`count`] found, and the effort it took.
///
/// ```
/// assert_eq!(shared::queens::count(8).placements, 92);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The number of placements, counting turned and flipped ones as distinct.
    pub placements: u64,
    /// The queens that the search put down inside the border.
    pub nodes: u64,
}

/// Counts the placements of `n` queens. Each further queen takes about seven times as long,
/// and 16 take a fraction of a second. Memory stays within some tens of megabytes.
///
/// # Panics
///
/// If `n` is above [`MAX_N`].
pub fn count(n: usize) -> Count {
    assert!(n <= MAX_N, "the board is too large");
    count_with(n, Instructions::best())
}

fn kernel(instructions: Instructions) -> impl Kernel {
    move |parents: &mut _, children: &mut _, step| match instructions {
        Instructions::Portable => sweep::portable(parents, children, step),
        #[cfg(target_arch = "x86_64")]
        Instructions::Avx2(proof) => avx2::sweep(proof, parents, children, step),
    }
}

fn count_with(n: usize, instructions: Instructions) -> Count {
    let mut search = Sweep::new(kernel(instructions));
    let mut placements = u64::from(n == 0);
    for (border, copies) in Border::distinct(n) {
        placements += copies * search.completions(&border.inner_rows());
    }
    let nodes = search.nodes;
    Count { placements, nodes }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_portable_kernel_makes_the_same_search() {
        for n in 0..=13 {
            assert_eq!(count_with(n, Instructions::Portable), count(n), "n = {n}");
        }
    }

    #[test]
    fn the_kernels_agree_where_the_masks_are_full() {
        let [best, portable] = [Instructions::best(), Instructions::Portable].map(kernel);
        for (border, _) in Border::distinct(MAX_N).step_by(1000) {
            let completions = |kernel| Sweep::new(kernel).completions(&border.inner_rows());
            assert_eq!(completions(&best), completions(&portable));
        }
    }
}
