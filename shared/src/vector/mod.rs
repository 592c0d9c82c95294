//! Vector instructions, chosen at run time so that a program needs no compiler flag.
//!
//! Every solver asks [`Instructions::best`] what the processor has. A kernel that is written
//! over [lanes](lanes::Lanes) is a [`Task`], which runs on either answer. One that needs instructions of its
//! own has a portable twin, and takes the proof that comes with the answer.

#[macro_use]
mod lanes;
#[cfg(target_arch = "x86_64")]
#[macro_use]
mod x86;

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(all(avx512, not(bundled)))]
#[clippy::msrv = "1.89"]
mod avx512;
mod instructions;
mod portable;
mod task;
mod words;

#[cfg(target_arch = "x86_64")]
pub(crate) use instructions::Avx2;
pub(crate) use instructions::Instructions;
pub(crate) use lanes::{Arithmetic, Rotations, Row, Unions, LANES, MOST_LANES};
pub(crate) use task::{run_task, run_unions_task, Task, UnionsTask};
