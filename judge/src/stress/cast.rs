//! The programs of a stress test: a problem's own, or outside commands in their place.

use super::Draw;
use crate::case_store::have_same_bytes;
use crate::process::Program;
use crate::suite::RuleArgs;
use crate::trial::Rules;
use crate::workspace::build::{self, Built, Profile};
use crate::workspace::{Binary, Problem, Role, Solution, Workspace};
use crate::{printable, report};
use anyhow::{Context, Result, anyhow, ensure};

/// A variant whose name holds one of these is meant to be simple and right. The best is first.
const REFERENCE_WORDS: [&str; 5] = ["reference", "brute", "naive", "simple", "slow"];

/// The flags that choose the programs.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Programs")]
pub struct CastArgs {
    /// The variant that gives the answers; `main` is the main solution [default: one named
    /// like `naive` or `brute`, else the main solution, else any]
    #[arg(long, value_name = "VARIANT", group = "answers")]
    reference: Option<String>,
    /// An outside program that gives the answers
    #[arg(long, value_name = "COMMAND", group = "answers")]
    reference_cmd: Option<String>,
    /// Look only for crashes, broken limits and what a checker finds with no answer
    #[arg(long, group = "answers")]
    pub no_reference: bool,
    /// An outside program to test, instead of the solution
    #[arg(long, value_name = "COMMAND")]
    pub cmd: Option<String>,
    /// An outside generator. It is run as `COMMAND SEED SIZE`, and prints one input
    #[arg(long, value_name = "COMMAND")]
    generator: Option<String>,
    /// A third argument for the generator, which names a kind of input
    #[arg(long, value_name = "NAME")]
    family: Option<String>,
    /// An outside validator. It reads an input, and exits with 0 if that is valid
    #[arg(long, value_name = "COMMAND")]
    validator: Option<String>,
}

/// A program, and the name or the command by which the user knows it.
pub struct Player {
    pub name: String,
    pub program: Program,
    pub is_outside: bool,
}

pub struct Cast {
    pub solution: Player,
    pub reference: Option<Player>,
    pub generator: Player,
    family: Option<String>,
    pub validator: Option<Player>,
    pub rules: Rules,
}

/// A solution of the workspace.
pub type Subject<'a> = (&'a Workspace, &'a Problem, &'a Solution);

/// The solution's own compile error, which unlike the others' is a verdict.
pub struct CompileError(pub String);

/// The names and binaries of the problem's programs that no command replaces.
#[derive(Default)]
struct OwnPrograms<'a> {
    solution: Option<(String, &'a Binary)>,
    reference: Option<(String, &'a Binary)>,
    generator: Option<(String, &'a Binary)>,
    validator: Option<(String, &'a Binary)>,
}

impl CastArgs {
    /// Whether the flags name enough programs to need no problem.
    pub fn stands_alone(&self) -> bool {
        self.cmd.is_some() && self.generator.is_some() && self.reference.is_none()
    }

    /// Builds what is needed. `subject` may be left out if the flags [stand alone](Self::stands_alone).
    pub fn cast(
        &self,
        subject: Option<Subject>,
        flags: &RuleArgs,
    ) -> Result<Result<Cast, CompileError>> {
        let (mut own, mut built) = (OwnPrograms::default(), Built::default());
        if let Some((workspace, problem, solution)) = subject {
            own = self.own_programs(problem, solution, flags)?;
            let players = [
                &own.solution,
                &own.reference,
                &own.generator,
                &own.validator,
            ];
            let binaries = players.into_iter().flatten().map(|player| player.1);
            built = build::build(
                workspace,
                binaries.chain(flags.tools(problem)?),
                Profile::Release,
            )?;
        }
        if let Some(Err(errors)) = own.solution.as_ref().map(|solution| built.get(solution.1)) {
            return Ok(Err(CompileError(errors.to_owned())));
        }
        let player = |role: &str, command: &Option<String>, own: Option<(String, &Binary)>| {
            let (name, program) = match (command, own) {
                (Some(command), _) => (command.clone(), Program::parse_existing(command)),
                (None, Some((name, binary))) => {
                    let program = built.get(binary).cloned();
                    (
                        name,
                        program.map_err(|errors| anyhow!("it does not compile\n{errors}")),
                    )
                }
                (None, None) => return Ok(None),
            };
            anyhow::Ok(Some(Player {
                program: program.with_context(|| format!("the {role} ({name})"))?,
                name: printable::line(&name),
                is_outside: command.is_some(),
            }))
        };
        let cast = Cast {
            solution: player("solution", &self.cmd, own.solution)?.context("name a solution")?,
            reference: player("reference", &self.reference_cmd, own.reference)?,
            generator: player("generator", &self.generator, own.generator)?
                .context("name a generator")?,
            family: self.family.clone(),
            validator: player("validator", &self.validator, own.validator)?,
            rules: flags.rules(subject.map(|(_, problem, _)| (problem, &built)))?,
        };
        ensure!(
            cast.rules.interactor.is_none() || cast.reference.is_none(),
            "an interactive problem takes no reference, since its interactor gives the verdict"
        );
        Ok(Ok(cast))
    }

    fn own_programs<'a>(
        &self,
        problem: &'a Problem,
        solution: &'a Solution,
        flags: &RuleArgs,
    ) -> Result<OwnPrograms<'a>> {
        let tool = |role: Role, command: &Option<String>| -> Result<_> {
            let binary = if command.is_none() {
                problem.tool(role)?
            } else {
                None
            };
            Ok(binary.map(|binary| (binary.name.clone(), binary)))
        };
        let generator = tool(Role::Generator, &self.generator)?;
        ensure!(
            generator.is_some() || self.generator.is_some(),
            "{0} has no generator: add one with `judge new {0} --generator`, or give --generator COMMAND",
            problem.name
        );
        let tested = self.cmd.is_none().then_some(solution);
        let is_interactive =
            flags.interactor.is_some() || problem.tool(Role::Interactor)?.is_some();
        let reference = match self.reference.as_deref() {
            Some("main") if problem.solution("main").is_err() => Some(problem.solution("")?),
            Some(name) => {
                let by_full_name = problem
                    .solutions
                    .iter()
                    .find(|solution| solution.name == name);
                let by_variant = || problem.solution(name.trim_start_matches(':'));
                Some(by_full_name.map_or_else(by_variant, Ok)?)
            }
            None if self.no_reference || self.reference_cmd.is_some() || is_interactive => None,
            None => default_reference(problem, tested),
        };
        if let (Some(tested), Some(reference)) = (tested, reference) {
            ensure!(
                tested.name != reference.name,
                "{} cannot be its own reference",
                tested.name
            );
            if have_same_bytes(&tested.binary.source, &reference.binary.source)? {
                report::print_warning(format!(
                    "{} is still a copy of {}, so they are likely to share any mistake",
                    reference.name, tested.name
                ));
            }
        }
        let named = |solution: &'a Solution| (solution.name.clone(), &solution.binary);
        Ok(OwnPrograms {
            solution: tested.map(named),
            reference: reference.map(named),
            generator,
            validator: tool(Role::Validator, &self.validator)?,
        })
    }
}

/// Of equally good ones the first, which is the main solution unless that is under test.
fn default_reference<'a>(problem: &'a Problem, tested: Option<&Solution>) -> Option<&'a Solution> {
    let is_other = |other: &&Solution| tested.is_none_or(|tested| tested.name != other.name);
    problem
        .solutions
        .iter()
        .filter(is_other)
        .min_by_key(|other| {
            let variant = other.variant.as_deref().unwrap_or("").to_lowercase();
            let rank = REFERENCE_WORDS
                .iter()
                .position(|word| variant.contains(word));
            rank.unwrap_or(REFERENCE_WORDS.len())
        })
}

impl Cast {
    pub fn generator_arguments(&self, draw: Draw) -> Vec<String> {
        let numbers = [draw.seed, draw.size].map(|number| number.to_string());
        numbers.into_iter().chain(self.family.clone()).collect()
    }
}
