//! Running one kernel on either kind of lanes.

use super::instructions::Instructions;
use super::lanes::Lanes;
use super::portable::Portable;

/// Work that can be done with any kind of lanes.
pub trait Task {
    /// Must be `inline(always)`, like all below it that is not in a [`Lanes::accelerate`].
    fn run<V: Lanes>(self);
}

/// Runs `task` on the lanes that suit `instructions`.
pub fn run_task(task: impl Task, instructions: Instructions) {
    match instructions {
        Instructions::Portable => run_on::<Portable>(task),
        #[cfg(target_arch = "x86_64")]
        Instructions::Avx2(_) => run_on::<super::avx2::Register>(task),
    }
}

#[inline(never)]
fn run_on<V: Lanes>(task: impl Task) {
    V::accelerate(
        #[inline(always)]
        || task.run::<V>(),
    );
}
