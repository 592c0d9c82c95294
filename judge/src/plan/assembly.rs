//! From drafts to plans: settings are read, cases are found, and programs are built.

use super::draft::Draft;
use super::source::Source;
use crate::cases::Case;
use crate::judging::check::tool::Tool;
use crate::judging::{Finding, Rules, Verdict};
use crate::process::{Limits, Program};
use crate::settings::Settings;
use crate::workspace::build::{self, Built, Profile};
use crate::workspace::{Problem, Role, Workspace};
use anyhow::{Context, Result, anyhow};
use std::rc::Rc;

/// All that a command needs to judge some solutions of one problem.
pub struct Plan {
    workspace: Option<Rc<Workspace>>,
    pub problem: Option<Problem>,
    /// The problem's name, or else the folder of the cases.
    pub title: String,
    pub solutions: Vec<Entry>,
    helpers: Vec<(Role, Entry)>,
    pub cases: Vec<Case>,
    pub limits: Limits,
    /// Or the `JE` that every case gets, because a checker or an interactor cannot run.
    pub rules: Result<Rules, Finding>,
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
    fn new(source: &Source, built: &Built, slow: Vec<String>) -> Result<Self> {
        let failure = |errors| Finding::new(Verdict::CompileError, "").with_detail(errors);
        let program = source.program(built)?.map_err(failure);
        Ok(Self {
            source: source.clone(),
            program,
            slow,
        })
    }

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
    pub fn helper(&self, role: Role) -> Result<Option<(&Source, &Program)>> {
        let Some((_, entry)) = self.helpers.iter().find(|helper| helper.0 == role) else {
            return Ok(None);
        };
        let program = entry.program.as_ref().map_err(|finding| {
            anyhow!("it does not compile\n{}", finding.detail).context(named(role, &entry.source))
        })?;
        Ok(Some((&entry.source, program)))
    }

    /// `solution` again, with overflow checks and debug assertions.
    pub fn checked_build(&self, solution: &Entry) -> Result<Program> {
        let source = &solution.source;
        let built = build_sources(self.workspace.as_deref(), [source], Profile::Checked)?;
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
    let workspace = drafts.iter().find_map(|draft| draft.workspace.as_deref());
    let sources = outlines.iter().flatten().flat_map(Outline::sources);
    let built = build_sources(workspace, sources, profile)?;
    let plans = outlines
        .into_iter()
        .map(|outline| outline?.complete(&built));
    Ok(plans.collect())
}

fn build_sources<'a>(
    workspace: Option<&Workspace>,
    sources: impl IntoIterator<Item = &'a Source>,
    profile: Profile,
) -> Result<Built> {
    let binaries = sources.into_iter().filter_map(Source::binary);
    workspace.map_or(Ok(Built::default()), |workspace| {
        build::build(workspace, binaries, profile)
    })
}

fn named(role: Role, source: &Source) -> String {
    format!("the {} ({})", role.name(), source.name)
}

/// A draft with all that can be known before the build.
struct Outline<'a> {
    draft: &'a Draft,
    settings: Settings,
    cases: Vec<Case>,
    checker: Option<Source>,
    interactor: Option<Source>,
}

impl<'a> Outline<'a> {
    fn read(draft: &'a Draft) -> Result<Self> {
        let problem = draft.problem.as_ref();
        Ok(Self {
            draft,
            settings: problem.map_or(Ok(Settings::default()), Problem::settings)?,
            cases: (draft.cases.as_ref()).map_or(Ok(Vec::new()), |flags| flags.find(problem))?,
            checker: draft.rules.tool(Role::Checker, problem)?,
            interactor: draft.rules.tool(Role::Interactor, problem)?,
        })
    }

    fn sources(&self) -> impl Iterator<Item = &Source> {
        let helpers = self.draft.helpers.iter().map(|helper| &helper.1);
        let tools = self.checker.iter().chain(&self.interactor);
        self.draft.solutions.iter().chain(helpers).chain(tools)
    }

    fn complete(self, built: &Built) -> Result<Plan> {
        let Self {
            draft, settings, ..
        } = &self;
        let flags = draft.cases.clone().unwrap_or_default();
        let title = match &draft.problem {
            Some(problem) => problem.name.clone(),
            None => flags
                .cases
                .clone()
                .unwrap_or_default()
                .display()
                .to_string(),
        };
        let solution = |source: &Source| {
            Entry::new(
                source,
                built,
                flags.declared_slow(settings, source.variant.as_deref()),
            )
        };
        let helper = |(role, source): &(Role, Source)| {
            let entry = Entry::new(source, built, Vec::new());
            Ok((*role, entry.with_context(|| named(*role, source))?))
        };
        let tool = |role: Role, source: &Source| -> Result<Tool, Finding> {
            let (role, protocol) = (role.name(), draft.rules.protocol_of(source, settings));
            match source.program(built) {
                Ok(Ok(program)) => Ok(Tool { program, protocol }),
                Ok(Err(errors)) => {
                    let message = format!("the {role} of {title} does not compile");
                    Err(Finding::judge_error(&message).with_detail(errors))
                }
                Err(error) => Err(Finding::judge_error(&format!("the {role}: {error:#}"))),
            }
        };
        let (limits, comparison) = (
            draft.rules.limits(settings),
            draft.rules.comparison(settings)?,
        );
        let checker = self
            .checker
            .as_ref()
            .map(|source| tool(Role::Checker, source));
        let interactor = self
            .interactor
            .as_ref()
            .map(|source| tool(Role::Interactor, source));
        let rules = checker.transpose().and_then(|checker| {
            Ok(Rules {
                limits,
                comparison,
                checker,
                interactor: interactor.transpose()?,
            })
        });
        Ok(Plan {
            workspace: draft.workspace.clone(),
            problem: draft.problem.clone(),
            solutions: draft
                .solutions
                .iter()
                .map(solution)
                .collect::<Result<_>>()?,
            helpers: draft.helpers.iter().map(helper).collect::<Result<_>>()?,
            title,
            cases: self.cases,
            limits,
            rules,
        })
    }
}
