//! A contestant's own problems: from `judge init` to a shrunk counter-example.

mod completions;
mod contests;
mod harness;
mod import;
mod iterate;
mod listen;
mod manual;
mod new_cases;
mod rules;
mod scaffold;
mod stress;
#[path = "../support/mod.rs"]
mod support;
mod upgrade;
mod walk;
mod writers;
