//! All that is stated of how a problem is judged: its package, under its settings, under the flags.

use super::cases::CaseArgs;
use super::draft::Draft;
use super::source::Source;
use crate::cases::{Case, Index, Package};
use crate::files::inspect;
use crate::judging::check::tool::PLACEHOLDERS;
use crate::judging::scoring::Scoring;
use crate::settings::{self, Merged, Origin, Settings, Subtask};
use crate::terminal::printable;
use crate::workspace::{Problem, Role};
use anyhow::{Context, Result, ensure};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub struct Statement {
    pub merged: Merged,
    pub package: Package,
    pub scoring: Scoring,
}

/// `settings` with the programs that `problem` has in `tools/`, which need no key.
pub fn with_own_tools(mut settings: Settings, problem: &Problem) -> Result<Settings> {
    for (role, stated) in [
        (Role::Checker, &mut settings.checker),
        (Role::Interactor, &mut settings.interactor),
        (Role::Validator, &mut settings.validator),
    ] {
        let name = role.name();
        // A validator that Cargo lacks is reported when it is needed.
        let tool = match role {
            Role::Validator => problem.tool(role).unwrap_or(None),
            _ => problem.tool(role)?,
        };
        ensure!(
            tool.is_none() || stated.replace(format!("tools/{name}.rs").into()).is_none(),
            "the problem has both tools/{name}.rs and a `{name}` in {}: remove one",
            settings::FILE_NAME
        );
    }
    Ok(settings)
}

/// Why there is no score, if the subtasks of `own` leave out a case that the package scores.
pub fn left_unscored(own: &Settings, package: &Settings, cases: &[Case]) -> Result<Option<String>> {
    if own.subtasks.is_empty() || package.subtasks.is_empty() {
        return Ok(None);
    }
    let (ours, theirs) = (Scoring::new(own, cases)?, Scoring::new(package, cases)?);
    let counted: HashSet<&str> = ours.memberships().map(|(_, name, _)| name).collect();
    let left_out = theirs
        .memberships()
        .find(|(_, name, worth)| *worth != 0.0 && !counted.contains(name));
    Ok(left_out.map(|(_, name, _)| {
        format!(
            "the subtasks in {} leave out {name}, which the package scores",
            settings::FILE_NAME
        )
    }))
}

impl Statement {
    pub fn read(draft: &Draft) -> Result<Self> {
        let (problem, flags) = (
            draft.problem.as_ref(),
            draft.cases.clone().unwrap_or_default(),
        );
        let mut package = match draft.cases {
            Some(_) => flags.package(problem)?,
            None => rules_alone(problem),
        };
        let own = problem.map(Problem::settings).transpose()?;
        let mut own = package.leaves_of(&own.unwrap_or_default())?;
        if (flags.cases.is_some() && !subtasks_fit(&own, &package.cases)) || draft.cases.is_none() {
            (own.unscored, own.subtasks, own.cases) = Default::default();
        }
        own.unread.take_if(|_| flags.cases.is_some());
        if !flags.trust {
            package.settings.withhold_programs();
            if problem.is_some_and(|problem| {
                inspect::is_another_users(&problem.folder.join(settings::FILE_NAME))
            }) {
                own.withhold_programs();
            }
        }
        if let Some(problem) = problem {
            own = with_own_tools(own, problem)?;
        }

        let mut merged = Merged::new(&package.settings, &own, &draft.rules.settings()?)?;
        if !merged.overruled.is_empty() {
            let keys = merged
                .overruled
                .keys()
                .map(|key| key.trim_start_matches("untrusted_"));
            let keys = keys.collect::<Vec<_>>().join(", ");
            package.remarks.push(format!(
                "the problem's own settings hold in place of the package's {keys}"
            ));
        }
        let cannot_score = || {
            format!(
                "cannot score {}",
                problem.map_or("the package", |problem| &problem.name)
            )
        };
        let left_out =
            left_unscored(&own, &package.settings, &package.cases).with_context(cannot_score)?;
        merged.settings.unscored = merged.settings.unscored.or(left_out);
        let scoring = Scoring::new(&merged.settings, &package.cases).with_context(cannot_score)?;
        Ok(Self {
            merged,
            package,
            scoring,
        })
    }

    fn stated(&self, role: Role) -> Option<&PathBuf> {
        match role {
            Role::Checker => self.merged.settings.checker.as_ref(),
            Role::Interactor => self.merged.settings.interactor.as_ref(),
            _ => self.merged.settings.validator.as_ref(),
        }
    }

    /// The program in `role`, from wherever it was stated.
    pub fn tool(&self, role: Role, draft: &Draft) -> Result<Option<Source>> {
        let Some(stated) = self.stated(role) else {
            return Ok(None);
        };
        let text = stated.to_string_lossy();
        let (problem, folder) = (draft.problem.as_ref(), draft.folder());
        if self.merged.origin(role.name()) == Some(Origin::Flag) {
            return Source::tool(role, Some(&text), None);
        }
        if let Some(own) = Source::tool(role, None, problem)? {
            return Ok(Some(own));
        }
        if !PLACEHOLDERS.iter().any(|name| text.contains(name)) {
            return Ok(Some(Source::from_file(&folder.join(stated))));
        }
        let anchored = |word: String| match folder.join(&word) {
            file if file.is_file() => file.to_string_lossy().into_owned(),
            _ => word,
        };
        let words = shlex::split(&text)
            .with_context(|| format!("the {} has an unclosed quote", role.name()))?;
        let words: Vec<String> = words.into_iter().map(anchored).collect();
        Ok(Some(Source::command(
            &text,
            &shlex::try_join(words.iter().map(String::as_str))?,
        )))
    }

    /// "checker tools/check.py, from problem.toml"
    pub fn describe(&self, role: Role) -> Option<String> {
        let stated = self.stated(role)?;
        let (name, source) = match self.merged.origin(role.name())? {
            Origin::Package => (Path::new(stated.file_name()?), ", from the package"),
            Origin::Import => (&**stated, ", imported"),
            Origin::Problem | Origin::Flag => (&**stated, ""),
        };
        Some(printable::line(&format!(
            "{} {}{source}",
            role.name(),
            name.display()
        )))
    }
}

/// For a command that brings its own inputs, what a package among the problem's cases says of any.
/// Cases that cannot be read stop only the commands that need them.
fn rules_alone(problem: Option<&Problem>) -> Package {
    let mut package = CaseArgs::default().package(problem).unwrap_or_default();
    let settings = &mut package.settings;
    (
        settings.subtasks,
        settings.cases,
        package.cases,
        package.remarks,
    ) = Default::default();
    package
}

/// Whether the subtasks of `own` are about `cases`, which `--cases` has brought.
fn subtasks_fit(own: &Settings, cases: &[Case]) -> bool {
    let index = Index::new(cases);
    let mut patterns = own.subtasks.iter().flat_map(Subtask::patterns);
    !own.subtasks.is_empty() && patterns.all(|pattern| !index.select(pattern).is_empty())
}
