//! Asking a generator for inputs.

use super::assembly::Plan;
use crate::process::Program;
use crate::terminal::printable;
use crate::workspace::Role;
use anyhow::{Context, Result};
use std::str::FromStr;

pub struct Generator<'a> {
    program: Program,
    as_typed: String,
    family: Option<&'a str>,
}

impl<'a> Generator<'a> {
    pub fn of(plan: &'a Plan, family: Option<&'a str>) -> Result<Self> {
        let program = plan.helper(Role::Generator)?.context("name a generator")?;
        let as_typed = plan.draft.helpers[&Role::Generator].as_typed(&program);
        Ok(Self {
            program,
            as_typed,
            family,
        })
    }

    /// The call that prints the input of `draw`.
    pub fn call(&self, draw: Draw) -> Program {
        self.program.with_arguments(self.arguments(draw))
    }

    /// That call, for a shell.
    pub fn command(&self, draw: Draw) -> String {
        let words = self
            .arguments(draw)
            .map(|word| printable::shell_word(&word));
        format!("{} {}", self.as_typed, words.collect::<Vec<_>>().join(" "))
    }

    fn arguments(&self, draw: Draw) -> impl Iterator<Item = String> {
        let numbers = [draw.seed, draw.size].map(|number| number.to_string());
        numbers.into_iter().chain(self.family.map(str::to_owned))
    }
}

/// The arguments from which the generator makes one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draw {
    pub seed: u64,
    pub size: u64,
}

/// The sizes that the generator may be asked for.
#[derive(Clone, Copy, Debug)]
pub struct Sizes {
    pub least: u64,
    pub most: u64,
}

impl Sizes {
    /// Sizes climb from the least to the most in at most a hundred rounds, then start again.
    pub fn of_round(self, round: u64) -> u64 {
        let span = self.most - self.least;
        let steps = span.min(99);
        self.least + span * (round % (steps + 1)) / steps.max(1)
    }
}

impl FromStr for Sizes {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (least, most) = text.split_once("..").unwrap_or(("1", text));
        match [least, most].map(|bound| bound.parse::<u32>().map(u64::from)) {
            [Ok(least), Ok(most)] if 1 <= least && least <= most => Ok(Self { least, most }),
            _ => Err("sizes are MOST or LEAST..MOST, with 1 ≤ LEAST ≤ MOST < 2³²"),
        }
    }
}
