//! The programs of a stress test, ready to run.

use crate::files::inspect::have_same_bytes;
use crate::judging::Rules;
use crate::plan::{Generator, HelperArgs, Plan, Source, pruning};
use crate::process::Program;
use crate::workspace::Role;
use anyhow::{Context, Result};

pub struct Programs<'a> {
    pub plan: &'a Plan,
    pub solution: Program,
    pub reference: Option<Reference>,
    pub generator: Option<Generator<'a>>,
    pub validator: Option<Program>,
    pub rules: Rules,
}

/// The program that gives the answers.
#[derive(Clone)]
pub struct Reference {
    pub name: String,
    pub program: Program,
    pub standing: Standing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// The user has named it, or its name says that it is the simple and right one.
    Trusted,
    /// It is only another solution.
    Peer,
    /// It is the solution with rules switched off, which answers as far as it finishes.
    Unpruned,
}

impl<'a> Programs<'a> {
    pub fn new(plan: &'a Plan, solution: &Program, helpers: &'a HelperArgs) -> Result<Self> {
        let sources = &plan.draft.helpers;
        let reference = sources.get(&Role::Reference);
        let reference = reference.zip(plan.helper(Role::Reference)?);
        let generator =
            (sources.get(&Role::Generator)).map(|_| Generator::of(plan, helpers.family.as_deref()));
        Ok(Self {
            plan,
            solution: solution.clone(),
            reference: reference.map(|(source, program)| Reference {
                name: source.name.clone(),
                program,
                standing: match helpers.trusts(source) {
                    true => Standing::Trusted,
                    false => Standing::Peer,
                },
            }),
            generator: generator.transpose()?,
            validator: plan.helper(Role::Validator)?,
            rules: plan.rules.clone()?,
        })
    }

    /// As [`Self::new`]. Where there is no reference, a solution with rules is its own.
    pub fn of_one(plan: &'a Plan, solution: &Program, helpers: &'a HelperArgs) -> Result<Self> {
        let mut programs = Self::new(plan, solution, helpers)?;
        let needs_one = !helpers.no_reference && programs.rules.interactor.is_none();
        if programs.reference.is_none() && needs_one {
            let rules = pruning::declared(solution);
            programs.reference = (!rules.is_empty()).then(|| Reference {
                name: format!("{} with no rules", plan.solutions[0].source.name),
                program: solution.with_rules_off(&rules),
                standing: Standing::Unpruned,
            });
        }
        Ok(programs)
    }

    pub fn generator(&self) -> Result<&Generator<'a>> {
        self.generator.as_ref().context("name a generator")
    }

    pub fn name_of(&self, role: Role) -> Option<&str> {
        match role {
            Role::Reference => Some(&self.reference.as_ref()?.name),
            _ => Some(&self.plan.draft.helpers.get(&role)?.name),
        }
    }

    pub fn reference_is_a_copy(&self) -> bool {
        let reference = self.plan.draft.helpers.get(&Role::Reference);
        let files = (reference.and_then(Source::file)).zip(self.plan.solutions[0].source.file());
        files.is_some_and(|(one, other)| have_same_bytes(one, other).unwrap_or(false))
    }
}
