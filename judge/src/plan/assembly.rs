//! From drafts to plans: settings are read, cases are found, and programs are built.

use super::draft::Draft;
use super::source::Source;
use super::statement::Statement;
use super::tools;
use crate::cases::Case;
use crate::judging::scoring::Scoring;
use crate::judging::{Finding, Rules, Verdict};
use crate::process::{Limits, Program};
use crate::workspace::build::{self, Built, Profile};
use crate::workspace::{Binary, Role};
use anyhow::{Context, Result, anyhow};
use std::rc::Rc;
use std::sync::Arc;
use tempfile::TempDir;

/// All that a command needs to judge some solutions of one problem.
pub struct Plan {
    pub draft: Draft,
    built: Rc<Built>,
    /// The problem's name, or else the folder of the cases.
    pub title: String,
    pub solutions: Vec<Entry>,
    pub cases: Vec<Case>,
    pub limits: Limits,
    /// Or the finding that every case gets, as when a checker or an interactor cannot run.
    pub rules: Result<Rules, Finding>,
    pub scoring: Scoring,
    /// What the user should know of the cases and their package.
    pub warnings: Vec<String>,
    validator_args: Vec<String>,
    /// Keeps a package's files in being.
    _scratch: Vec<Arc<TempDir>>,
}

/// A program that has been built, or has failed to.
pub struct Entry {
    pub source: Source,
    /// Or its `CE`.
    pub program: Result<Program, Finding>,
    /// Patterns for the cases on which it is declared too slow.
    slow: Vec<String>,
}

impl Entry {
    pub fn is_slow_on(&self, case: &Case) -> bool {
        self.slow.iter().any(|pattern| case.matches(pattern))
    }
}

impl Plan {
    /// The cases on which `solution` is not declared too slow.
    pub fn cases_for(&self, solution: &Entry) -> Vec<Case> {
        let kept = self.cases.iter().filter(|case| !solution.is_slow_on(case));
        kept.cloned().collect()
    }

    /// The helper in `role`, if there is one. It is an error if that does not compile.
    pub fn helper(&self, role: Role) -> Result<Option<Program>> {
        let program = |source: &Source| {
            let built = tools::program(source, &self.built).and_then(|program| {
                program.map_err(|errors| anyhow!("it does not compile\n{errors}"))
            });
            built.with_context(|| format!("the {} ({})", role.name(), source.name))
        };
        let arguments = self
            .validator_args
            .iter()
            .filter(|_| role == Role::Validator);
        let program = self.draft.helpers.get(&role).map(program).transpose()?;
        Ok(program.map(|program| program.with_arguments(arguments)))
    }

    /// `solution` again, with overflow checks and debug assertions.
    pub fn checked_build(&self, solution: &Entry) -> Result<Program> {
        let (source, workspace) = (&solution.source, self.draft.workspace.as_ref());
        let built = match workspace {
            Some(workspace) => {
                build::build(workspace, source.binary().as_slice(), Profile::Checked)?
            }
            None => Built::nothing(Profile::Checked),
        };
        source.program(&built)?.map_err(|errors| anyhow!(errors))
    }
}

impl Draft {
    pub fn build(&self, profile: Profile) -> Result<Plan> {
        build_all(std::slice::from_ref(self), profile)?.remove(0)
    }
}

/// A plan for each draft of one workspace, from one build. A fault in one stops no other.
pub fn build_all(drafts: &[Draft], profile: Profile) -> Result<Vec<Result<Plan>>> {
    let outlines: Vec<Result<Outline>> = drafts.iter().map(Outline::read).collect();
    let sources = outlines.iter().flatten().flat_map(Outline::sources);
    let binaries: Vec<&Binary> = sources.filter_map(Source::binary).collect();
    let built = match drafts.iter().find_map(|draft| draft.workspace.as_ref()) {
        Some(workspace) => Rc::new(build::build(workspace, &binaries, profile)?),
        None => Rc::new(Built::nothing(profile)),
    };
    let complete = |outline: Result<Outline>| outline?.complete(Rc::clone(&built));
    Ok(outlines.into_iter().map(complete).collect())
}

/// A draft with all that can be known before the build.
struct Outline {
    draft: Draft,
    statement: Statement,
}

impl Outline {
    fn read(original: &Draft) -> Result<Self> {
        let (mut draft, problem) = (original.clone(), original.problem.as_ref());
        let mut statement = Statement::read(original)?;
        let mut roles = vec![Role::Checker, Role::Interactor];
        // Only generated inputs are validated.
        if draft.helpers.contains_key(&Role::Generator)
            && !draft.helpers.contains_key(&Role::Validator)
        {
            roles.push(Role::Validator);
        } else {
            statement.settings.validator_args = None;
        }
        for role in roles {
            let tool = draft.rules.tool_under(role, problem, &statement.settings)?;
            draft.helpers.extend(tool.map(|tool| (role, tool)));
        }
        Ok(Self { draft, statement })
    }

    fn sources(&self) -> impl Iterator<Item = &Source> {
        let helpers = self.draft.helpers.values();
        self.draft.solutions.iter().chain(helpers)
    }

    fn complete(self, built: Rc<Built>) -> Result<Plan> {
        let flags = self.draft.cases.clone().unwrap_or_default();
        let mut solutions = Vec::new();
        for source in &self.draft.solutions {
            let failure = |errors| Finding::new(Verdict::CompileError, "").with_detail(errors);
            solutions.push(Entry {
                source: source.clone(),
                program: source.program(&built)?.map_err(failure),
                slow: flags.declared_slow(&self.statement.settings, source.variant.as_deref()),
            });
        }
        let title = match &self.draft.problem {
            Some(problem) => problem.name.clone(),
            None => flags.cases.unwrap_or_default().display().to_string(),
        };
        let rules = tools::rules(&self.draft, &self.statement, &title, &built);
        let Statement {
            settings,
            package,
            scoring,
            ..
        } = self.statement;
        Ok(Plan {
            limits: self.draft.rules.limits(&settings),
            draft: self.draft,
            built,
            title,
            solutions,
            cases: package.cases,
            rules,
            scoring,
            warnings: package.remarks,
            validator_args: settings.validator_args.unwrap_or_default(),
            _scratch: package.scratch,
        })
    }
}
