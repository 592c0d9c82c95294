//! Asking a generator for inputs.

use super::assembly::Plan;
use crate::process::Program;
use crate::terminal::printable;
use crate::workspace::Role;
use anyhow::{Context, Result};
use std::ffi::OsStr;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::str::FromStr;

/// The words of a generator's command that stand for its arguments.
const PLACEHOLDERS: [&str; 3] = ["{seed}", "{size}", "{family}"];

pub struct Generator<'a> {
    name: &'a str,
    program: Program,
    family: Option<&'a str>,
}

impl<'a> Generator<'a> {
    pub fn of(plan: &'a Plan, family: Option<&'a str>) -> Result<Self> {
        let program = plan.helper(Role::Generator)?.context("name a generator")?;
        let name = &plan.draft.helpers[&Role::Generator].name;
        Ok(Self {
            name,
            program,
            family,
        })
    }

    /// The call that prints the input of `draw`. Its arguments go where the command has
    /// placeholders for them, or else at the end.
    pub fn call(&self, draw: Draw) -> Program {
        let numbers = [draw.seed, draw.size].map(|number| number.to_string());
        let values = Vec::from_iter(numbers.iter().map(String::as_str).chain(self.family));
        let has_placeholder = |word: &str| PLACEHOLDERS.iter().any(|name| word.contains(name));
        if !self
            .program
            .words()
            .flat_map(OsStr::to_str)
            .any(has_placeholder)
        {
            return self.program.with_arguments(values);
        }
        let values = values.into_iter().chain([""]).map(OsStr::new);
        self.program
            .filled(&Vec::from_iter(PLACEHOLDERS.into_iter().zip(values)))
    }

    /// That call by the generator's own name, for a page that others may see.
    pub fn label(&self, draw: Draw) -> String {
        let name = printable::without_paths(self.name);
        let program = Program::new("").with_arguments(shlex::split(&name).unwrap_or(vec![name]));
        let call = Self { program, ..*self }.call(draw);
        let words = call.words().skip(1);
        let words = words.map(|word| printable::shell_word(&word.to_string_lossy()));
        Vec::from_iter(words).join(" ")
    }

    /// That call, for a shell.
    pub fn command(&self, draw: Draw) -> String {
        let shown = |word: &OsStr| match Path::new(word) {
            path if path.is_absolute() => printable::path(path),
            _ => printable::shell_word(&word.to_string_lossy()),
        };
        Vec::from_iter(self.call(draw).words().map(shown)).join(" ")
    }
}

/// The arguments from which the generator makes one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draw {
    pub seed: u64,
    pub size: u64,
}

/// Small enough for a generator that reads it as a C `int`.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000_000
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

    /// `count` sizes that rise evenly to the most, from the least if there are two.
    pub fn spread(self, count: u64) -> impl Iterator<Item = u64> {
        let (span, steps) = (self.most - self.least, count.saturating_sub(1).max(1));
        (0..count)
            .rev()
            .map(move |left| self.most - (span * left + steps / 2) / steps)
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
