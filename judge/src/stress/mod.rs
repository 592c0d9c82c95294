//! Working with generated inputs, one at a time.
//!
//! A [`Harness`] runs the [`Programs`] on an input and says who is at fault. With it, [`hunt()`]
//! looks for a failure and shrinks that, [`slowest()`] looks for the input that hurts most, and
//! [`generate()`] keeps inputs as cases. A [`Poll`] tells who agrees where no answer is trusted.

mod climb;
mod confirm;
mod cuts;
pub mod effort;
mod generate;
mod harness;
mod hunt;
mod mutate;
mod options;
mod poll;
mod programs;
mod shape;
mod shrink;
mod slowest;

pub use confirm::Confirmation;
pub use generate::{Generated, generate};
pub use harness::{Culprit, Fault, Harness, Texts};
pub use hunt::{Ending, Saved, Tally, hunt};
pub use mutate::mutant;
pub use options::{Inputs, Options, Rounds, Saving};
pub use poll::Poll;
pub use programs::{Programs, Reference, Standing};
pub use shrink::Counterexample;
pub use slowest::{Cost, Worst, slowest};
