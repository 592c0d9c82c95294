//! The programs of a stress test, ready to run.

use crate::files::inspect::have_same_bytes;
use crate::judging::Rules;
use crate::plan::{Generator, Plan, Source};
use crate::process::Program;
use crate::workspace::Role;
use anyhow::Result;

pub struct Cast<'a> {
    pub plan: &'a Plan,
    pub solution: &'a Program,
    pub reference: Option<Program>,
    pub generator: Generator<'a>,
    pub validator: Option<Program>,
    pub rules: Rules,
}

impl<'a> Cast<'a> {
    pub fn new(plan: &'a Plan, solution: &'a Program, family: Option<&'a str>) -> Result<Self> {
        Ok(Self {
            plan,
            solution,
            reference: plan.helper(Role::Reference)?,
            generator: Generator::of(plan, family)?,
            validator: plan.helper(Role::Validator)?,
            rules: plan.rules.clone()?,
        })
    }

    pub fn reference_is_a_copy(&self) -> bool {
        let reference = self
            .plan
            .draft
            .helpers
            .get(&Role::Reference)
            .and_then(Source::file);
        let files = reference.zip(self.plan.solutions[0].source.file());
        files.is_some_and(|(one, other)| have_same_bytes(one, other).unwrap_or(false))
    }
}
