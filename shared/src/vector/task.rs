//! Running one kernel on any kind of lanes.

use super::instructions::Instructions;
use super::lanes::{Arithmetic, Unions};
use super::portable::Portable;
use super::words::Words;

/// Work that can be done with any kind of lanes that have arithmetic.
pub trait Task {
    /// Must be `inline(always)`, like all below it that is not in a `Lanes::accelerate`.
    fn run<V: Arithmetic>(self);
}

/// Runs `task` on the widest vector that suits `instructions`, and has `most_lanes` at most.
pub fn run_task(task: impl Task, instructions: Instructions, most_lanes: usize) {
    debug_assert!(most_lanes >= Portable::WIDTH);
    match instructions {
        Instructions::Portable => run_on::<Portable>(task),
        #[cfg(all(avx512, not(bundled)))]
        Instructions::Avx2(_)
            if most_lanes >= super::MOST_LANES && super::avx512::is_available() =>
        {
            run_on::<super::avx512::Wide>(task)
        }
        #[cfg(target_arch = "x86_64")]
        Instructions::Avx2(_) => run_on::<super::avx2::Register>(task),
    }
}

#[inline(never)]
fn run_on<V: Arithmetic>(task: impl Task) {
    V::accelerate(
        #[inline(always)]
        || task.run::<V>(),
    );
}

/// Work that can be done with any kind of lanes that have unions. It accelerates its own hot loops.
pub trait UnionsTask {
    fn run<V: Unions>(self);
}

/// Runs `task` on the lanes that suit `instructions`.
pub fn run_unions_task(task: impl UnionsTask, instructions: Instructions) {
    match instructions {
        Instructions::Portable => task.run::<Words>(),
        #[cfg(target_arch = "x86_64")]
        Instructions::Avx2(_) => task.run::<super::avx2::Register>(),
    }
}
