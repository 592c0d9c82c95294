//! From drafts to plans: settings are read, cases are found, and programs are built.

use super::draft::Draft;
use super::include::{Included, include};
use super::limits::{self, Limiter};
use super::site;
use super::source::Source;
use super::statement::Statement;
use super::{pruning, tools};
use crate::cases::{self, Case};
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
    /// How many more there are, which `--case` has left out.
    pub not_picked: usize,
    pub limits: Limits,
    /// A line for the checker and for the interactor, which says where each came from.
    pub tools: Vec<String>,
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
    pub slow: Vec<String>,
    /// What it must get on some case, if it is wrong or slow on purpose.
    pub expect: Option<Verdict>,
}

impl Entry {
    pub fn is_slow_on(&self, case: &Case) -> bool {
        self.slow.iter().any(|pattern| case.matches(pattern))
    }

    pub fn is_wrong_on_purpose(&self) -> bool {
        self.expect.is_some_and(Verdict::may_be_a_bug)
    }

    /// Its `verdicts` as they count. The expected one is no failure, and to lack it is one.
    pub fn as_declared(&self, verdicts: impl IntoIterator<Item = Verdict>) -> Vec<Verdict> {
        let mut verdicts: Vec<Verdict> = verdicts.into_iter().collect();
        let Some(expected) = self.expect else {
            return verdicts;
        };
        let is_caught = verdicts.contains(&expected);
        verdicts.retain(|&verdict| verdict != expected);
        verdicts.push(if is_caught {
            Verdict::Accepted
        } else {
            expected
        });
        verdicts
    }
}

impl Plan {
    /// The cases on which `solution` is not declared too slow, or all if it must time out.
    pub fn cases_for(&self, solution: &Entry) -> Vec<Case> {
        let runs_all = solution.expect == Some(Verdict::TimeLimit);
        let kept = (self.cases.iter()).filter(|case| runs_all || !solution.is_slow_on(case));
        kept.cloned().collect()
    }

    /// The helper in `role`, if there is one. It is an error if that does not compile.
    pub fn helper(&self, role: Role) -> Result<Option<Program>> {
        let program = |source: &Source| {
            let built = tools::program(source, &self.built).and_then(|program| {
                let is_apart = role == Role::Reference && source.file().is_some();
                let program = program.map(|it| if is_apart { it.apart() } else { it });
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
        let (source, workspace) = (&solution.source, self.draft.workspace.as_deref());
        let binary = source.binary();
        let built = build::build(
            workspace,
            binary.as_slice(),
            Profile::Checked,
            &self.draft.build,
        )?;
        let program = source
            .contestant(&built)?
            .map_err(|errors| anyhow!(errors))?;
        Ok(pruning::without(program, &self.draft.off))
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
    let workspace = drafts.iter().find_map(|draft| draft.workspace.as_deref());
    let built = Rc::new(build::build(
        workspace,
        &binaries,
        profile,
        &drafts[0].build,
    )?);
    let complete = |outline: Result<Outline>| outline?.complete(Rc::clone(&built));
    Ok(outlines.into_iter().map(complete).collect())
}

/// A draft with all that can be known before the build.
struct Outline {
    draft: Draft,
    statement: Statement,
    not_picked: usize,
}

impl Outline {
    fn read(original: &Draft) -> Result<Self> {
        let mut draft = original.clone();
        let mut statement = Statement::read(original)?;
        let mut roles = vec![Role::Checker, Role::Interactor];
        // Only new inputs are validated.
        if (draft.validates || draft.helpers.contains_key(&Role::Generator))
            && !draft.helpers.contains_key(&Role::Validator)
        {
            roles.push(Role::Validator);
        } else {
            statement.merged.settings.validator_args = None;
        }
        for role in roles {
            let tool = statement.tool(role, original)?;
            draft.helpers.extend(tool.map(|tool| (role, tool)));
        }
        let marks = site::marks(&draft, &statement.merged.settings);
        (draft.helpers.values_mut()).for_each(|tool| tool.build_beside(&marks));
        let reference = draft.helpers.get_mut(&Role::Reference);
        for source in draft.solutions.iter_mut().chain(reference) {
            source.set_marks(&marks);
        }
        limits::give_terms(&mut statement, &draft.solutions);
        let all = std::mem::take(&mut statement.package.cases);
        let (count, picked) = (
            all.len(),
            draft.cases.as_ref().map_or(&[][..], |flags| &flags.picked),
        );
        statement.package.cases = cases::pick(all, picked)?;
        let not_picked = count - statement.package.cases.len();
        Ok(Self {
            draft,
            statement,
            not_picked,
        })
    }

    fn sources(&self) -> impl Iterator<Item = &Source> {
        let helpers = self.draft.helpers.values();
        self.draft.solutions.iter().chain(helpers)
    }

    fn complete(self, built: Rc<Built>) -> Result<Plan> {
        let flags = self.draft.cases.clone().unwrap_or_default();
        let title = match &self.draft.problem {
            Some(problem) => problem.name.clone(),
            None => flags
                .cases
                .clone()
                .unwrap_or_default()
                .display()
                .to_string(),
        };
        let mut rules = tools::rules(&self.draft, &self.statement, &title, &built);
        let tools = [Role::Checker, Role::Interactor].map(|role| self.statement.describe(role));
        let Statement {
            merged,
            mut package,
            scoring,
        } = self.statement;
        let (settings, mut solutions) = (merged.settings, Vec::new());
        let home = self.draft.folder();
        for source in &self.draft.solutions {
            let (mut source, mut folder, mut obstacle) = (source.clone(), None, None);
            match (include(&source, &settings.include, home)?, &mut rules) {
                (Included::Beside(copy, scratch), _) => {
                    (source, folder) = (*copy, Some(scratch.path().to_owned()));
                    package.scratch.push(Arc::new(scratch));
                }
                (Included::Lacking, Ok(rules)) => rules.doubts.excuse(
                    &[Verdict::WrongAnswer, Verdict::RuntimeError],
                    "the package has files to put beside the solution, and this one cannot be given them",
                ),
                (Included::Unsupported(reason), _) => obstacle = Some(Finding::new(Verdict::Unchecked, reason)),
                _ => {}
            }
            let failure = |errors| Finding::new(Verdict::CompileError, "").with_detail(errors);
            let program = match obstacle {
                Some(obstacle) => Err(obstacle),
                None => source.contestant(&built)?.map_err(failure),
            };
            if let Ok(program) = &program {
                let unseen = pruning::check(&source, program, &self.draft.off)?;
                (package.remarks).extend(unseen.iter().map(|rule| pruning::doubt(&source, rule)));
            }
            let program = program.map(|program| pruning::without(program, &self.draft.off));
            let declared = flags.declared(&settings, source.variant.as_deref());
            solutions.push(Entry {
                program: program.map(|program| {
                    folder.map_or(program.clone(), |folder| program.in_folder(&folder, &[]))
                }),
                slow: declared.slow,
                expect: declared.expect.map(Verdict::from),
                source,
            });
        }
        Ok(Plan {
            limits: Limiter::new(&settings, &self.draft.solutions).limits(),
            draft: self.draft,
            built,
            title,
            solutions,
            cases: package.cases,
            not_picked: self.not_picked,
            tools: tools.into_iter().flatten().collect(),
            rules,
            scoring,
            warnings: package.remarks,
            validator_args: settings.validator_args.unwrap_or_default(),
            _scratch: package.scratch,
        })
    }
}
