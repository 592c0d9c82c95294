//! The solutions that a command line names.

use super::cases::CaseArgs;
use super::draft::Draft;
use super::source::Source;
use crate::workspace::Workspace;
use anyhow::{Context, Result, anyhow, ensure};
use std::rc::Rc;

/// The solution called `name`, or that of the problem whose folder this is.
pub fn one(name: Option<&str>) -> Result<Draft> {
    Draft::of(&Rc::new(Workspace::find()?), name.unwrap_or(""))
}

/// As [`one`] with no name, for outside programs that can do without a problem.
pub(super) fn current_if_any() -> Result<Draft> {
    match Workspace::find() {
        Ok(workspace) if workspace.current_problem().is_some() => {
            Draft::of(&Rc::new(workspace), "")
        }
        _ => Ok(Draft::default()),
    }
}

/// A draft for each name. No name means this folder's problem, or else every problem. A
/// `command` takes the place of each solution.
pub fn each(
    names: &[String],
    variants: bool,
    command: Option<&str>,
    cases: &CaseArgs,
) -> Result<Vec<Draft>> {
    let mut drafts = match command.filter(|_| names.is_empty()) {
        Some(_) if cases.cases.is_some() => vec![Draft::default()],
        Some(_) => {
            let lacking = |_| anyhow!("--cmd needs --cases DIR, or a problem's name");
            named(Workspace::find().map_err(lacking)?, names, true)?
        }
        None => named(Workspace::find()?, names, cases.cases.is_some())?,
    };
    for draft in &mut drafts {
        draft.replace_solution(command);
    }
    if variants {
        drafts = drafts.into_iter().map(Draft::with_variants).collect();
    }
    Ok(drafts)
}

/// With flags that are `for_one_problem`, having no name cannot mean several.
fn named(workspace: Workspace, names: &[String], for_one_problem: bool) -> Result<Vec<Draft>> {
    let workspace = Rc::new(workspace);
    let (problems, mut names) = (&workspace.problems, names.to_vec());
    if names.is_empty() {
        match workspace.current_problem().is_some() || (for_one_problem && problems.len() > 1) {
            true => names.push(String::new()),
            false => names.extend(problems.iter().map(|problem| problem.name.clone())),
        }
    }
    ensure!(
        !names.is_empty(),
        "there are no problems yet: add one with `judge new NAME`"
    );
    names
        .iter()
        .map(|name| Draft::of(&workspace, name))
        .collect()
}

/// Solutions of one problem, then `outsiders` of the form `NAME=COMMAND`. A problem's name
/// alone brings its `variants`.
pub fn rivals(
    names: &[String],
    variants: bool,
    outsiders: &[String],
    cases: &CaseArgs,
) -> Result<Draft> {
    let mut draft = match names.is_empty() && !outsiders.is_empty() && cases.cases.is_some() {
        true => current_if_any()?,
        false => one(names.first().map(String::as_str))?,
    };
    if let (Some(workspace), Some(problem)) = (&draft.workspace, &draft.problem) {
        for name in names.iter().skip(1) {
            let (other, solution) = workspace.solution(name)?;
            ensure!(
                other.name == problem.name,
                "{name} is no solution of {}: compare one problem at a time",
                problem.name
            );
            draft.solutions.push(Source::solution(solution));
        }
    }
    if variants {
        draft = draft.with_variants();
    }
    for outsider in outsiders {
        let parts = outsider
            .split_once('=')
            .filter(|(name, _)| !name.is_empty());
        let (name, command) =
            parts.with_context(|| format!("--with takes NAME=COMMAND, not {outsider:?}"))?;
        draft.solutions.push(Source::command(name, command));
    }
    for (index, Source { name, .. }) in draft.solutions.iter().enumerate() {
        let is_new = draft.solutions[..index]
            .iter()
            .all(|other| other.name != *name);
        ensure!(is_new, "two entries are named {name:?}");
    }
    Ok(draft)
}
