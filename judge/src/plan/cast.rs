//! The programs of a stress test: a problem's own, or outside commands in their place.

use super::choose;
use super::draft::Draft;
use super::rules::RuleArgs;
use super::source::{Source, is_source};
use super::statement::Statement;
use crate::judging::Verdict;
use crate::workspace::{Problem, Role, Solution};
use anyhow::{Context, Result, bail, ensure};
use std::path::Path;

/// A variant whose name holds one of these is meant to be simple and right. The best is first.
const REFERENCE_WORDS: [&str; 5] = ["reference", "brute", "naive", "simple", "slow"];

/// The flags that choose the programs.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Programs")]
pub struct CastArgs {
    /// An outside program to test, instead of the solution
    #[arg(long, value_name = "COMMAND")]
    pub cmd: Option<String>,
    #[command(flatten)]
    pub helpers: HelperArgs,
}

/// The flags that choose who makes inputs and answers.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Programs")]
pub struct HelperArgs {
    /// The variant or the source file that gives the answers; `main` is the main solution [default: one named
    /// like `naive` or `brute`, else the main solution, else any]
    #[arg(long, value_name = "VARIANT", group = "answers")]
    reference: Option<String>,
    /// An outside program that gives the answers
    #[arg(long, value_name = "COMMAND", group = "answers")]
    reference_cmd: Option<String>,
    /// Look only for crashes, broken limits and what a checker finds with no answer
    #[arg(long, group = "answers")]
    pub no_reference: bool,
    /// An outside generator or its source file, which prints one input. It is run as
    /// `COMMAND SEED SIZE`, unless the command has {seed} or {size} in it
    #[arg(long, value_name = "COMMAND")]
    generator: Option<String>,
    /// A third argument for the generator, which names a kind of input
    #[arg(long, value_name = "NAME")]
    pub family: Option<String>,
    /// An outside validator. It reads an input, and exits with 0 if that is valid
    #[arg(long, value_name = "COMMAND")]
    pub validator: Option<String>,
}

impl CastArgs {
    /// For the solution called `name`, with its generator, reference and validator.
    pub fn draft(&self, name: Option<&str>, rules: &RuleArgs) -> Result<Draft> {
        let stands_alone = self.helpers.need_no_problem();
        let mut draft = match (name, &self.cmd) {
            (None, Some(_)) if stands_alone => choose::one_or_command(None, self.cmd.as_deref())?,
            (None, Some(_)) => {
                choose::one(None).context("--cmd needs --generator, or a problem")?
            }
            _ => choose::one(name)?,
        };
        draft.replace_solution(self.cmd.as_deref());
        self.helpers.add_to(draft.judged_on(None, rules))
    }
}

impl HelperArgs {
    /// Whether they name every helper that is needed.
    pub fn need_no_problem(&self) -> bool {
        let is_file = |name: &String| is_source(Path::new(name));
        self.generator.is_some() && self.reference.as_ref().is_none_or(is_file)
    }

    /// Whether `reference` was named, or has a name that says that it is right.
    pub fn trusts(&self, reference: &Source) -> bool {
        let variant = reference.variant.as_deref().unwrap_or("").to_lowercase();
        let is_named = self.reference.is_some() || self.reference_cmd.is_some();
        is_named || REFERENCE_WORDS.iter().any(|word| variant.contains(word))
    }

    /// Adds the generator and the validator, as far as there are any.
    pub fn add_for_shrinking(&self, mut draft: Draft) -> Result<Draft> {
        draft.validates = true;
        let flags = [&self.generator, &self.validator];
        for (role, flag) in [Role::Generator, Role::Validator].into_iter().zip(flags) {
            let tool = Source::tool(role, flag.as_deref(), draft.problem.as_ref())?;
            draft.helpers.extend(tool.map(|tool| (role, tool)));
        }
        Ok(draft)
    }

    /// Of several solutions, one may be the reference of the others.
    pub fn add_to(&self, mut draft: Draft) -> Result<Draft> {
        let problem = draft.problem.as_ref();
        let first = &draft.solutions[0].name;
        let tested = if draft.solutions.len() == 1 {
            first
        } else {
            ""
        };
        let generator = Source::tool(Role::Generator, self.generator.as_deref(), problem)?;
        match problem.filter(|_| draft.workspace.is_some()) {
            _ if generator.is_some() => {}
            Some(Problem { name, .. }) => bail!(
                "{name} has no generator: add one with `judge new {name} --generator`, or give --generator COMMAND"
            ),
            None => {
                bail!("{first} has no generator: give its source file or command as --generator")
            }
        }
        let validator = Source::tool(Role::Validator, self.validator.as_deref(), problem)?;
        let is_interactive = Statement::read(&draft)?
            .merged
            .settings
            .interactor
            .is_some();
        let reference = match (problem, &self.reference) {
            (_, Some(file)) if is_source(Path::new(file)) => {
                Some(Source::from_file(Path::new(file)))
            }
            (Some(problem), Some(name)) => Some(Source::solution(named_reference(problem, name)?)),
            (Some(problem), None)
                if !(self.no_reference || self.reference_cmd.is_some() || is_interactive) =>
            {
                default_reference(problem, tested)?.map(Source::solution)
            }
            _ => Source::tool(Role::Reference, self.reference_cmd.as_deref(), None)?,
        };
        if let Some(reference) = &reference {
            ensure!(
                self.reference.is_none() || reference.name != *tested,
                "{tested} cannot be its own reference"
            );
            ensure!(
                !is_interactive,
                "an interactive problem takes no reference, since its interactor gives the verdict"
            );
        }
        let roles = [Role::Reference, Role::Generator, Role::Validator].into_iter();
        let helpers = roles.zip([reference, generator, validator]);
        draft.helpers = helpers
            .filter_map(|(role, source)| Some((role, source?)))
            .collect();
        Ok(draft)
    }
}

fn named_reference<'a>(problem: &'a Problem, name: &str) -> Result<&'a Solution> {
    if name == "main" && problem.solution(name).is_err() {
        return problem.solution("");
    }
    let by_full_name = problem.solutions.iter().find(|other| other.name == name);
    by_full_name.map_or_else(|| problem.solution(name.trim_start_matches(':')), Ok)
}

/// Of equally good ones the first, which is the main solution unless that is under test.
fn default_reference<'a>(problem: &'a Problem, tested: &str) -> Result<Option<&'a Solution>> {
    let declared = problem.settings()?.variants;
    let is_wrong_on_purpose = |solution: &Solution| {
        let expect = (solution.variant.as_deref()).and_then(|it| declared.get(it)?.expect);
        expect.is_some_and(|expect| Verdict::from(expect).may_be_a_bug())
    };
    let others = problem
        .solutions
        .iter()
        .filter(|other| other.name != tested && !is_wrong_on_purpose(other));
    Ok(others.min_by_key(|other| {
        let variant = other.variant.as_deref().unwrap_or("").to_lowercase();
        let rank = REFERENCE_WORDS
            .iter()
            .position(|word| variant.contains(word));
        rank.unwrap_or(REFERENCE_WORDS.len())
    }))
}
