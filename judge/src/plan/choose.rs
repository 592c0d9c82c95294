//! The solutions that a command line names.

use super::cases::CaseArgs;
use super::draft::Draft;
use super::home::Home;
use super::source::Source;
use crate::workspace::Problem;
use anyhow::{Context, Result, anyhow, ensure};

/// The solution or the source file called `name`, or the solution whose folder this is.
pub fn one(name: Option<&str>) -> Result<Draft> {
    Home::find().draft(name.unwrap_or(""))
}

/// As [`one`], with an outside `command` in the solution's place. That can do without a problem.
pub fn one_or_command(name: Option<&str>, command: Option<&str>) -> Result<Draft> {
    let mut draft = match (name, command) {
        (None, Some(_)) => Home::find().current()?.unwrap_or_default(),
        _ => one(name)?,
    };
    draft.replace_solution(command);
    Ok(draft)
}

/// A draft for each name, and for each problem of a contest. No name means this folder's problem
/// or contest, or else every problem. A `command` takes the place of each solution.
pub fn each(
    names: &[String],
    variants: bool,
    command: Option<&str>,
    cases: &CaseArgs,
) -> Result<Vec<Draft>> {
    let mut drafts = Vec::new();
    if names.is_empty() && command.is_some() && cases.cases.is_some() {
        drafts.push(Draft::default());
    } else if names.is_empty() {
        let home = Home::find();
        let lacking = || anyhow!("--cmd needs --cases DIR, or a problem's name");
        drafts = home
            .drafts("")
            .map_err(|error| command.map_or(error, |_| lacking()))?;
        // These flags are about one problem.
        if drafts.len() > 1 && (command.is_some() || cases.cases.is_some()) {
            drafts = vec![home.draft("")?];
        }
    } else {
        let home = Home::find();
        for name in names {
            drafts.extend(home.drafts(name)?);
        }
    }
    for draft in &mut drafts {
        draft.replace_solution(command);
    }
    if variants {
        drafts = drafts.into_iter().map(Draft::with_variants).collect();
    }
    Ok(drafts)
}

/// Solutions of one problem and source files, then `outsiders` of the form `NAME=COMMAND`. A
/// problem's name with no other solution of its own brings its `variants`. Outsiders need no
/// problem if the command `has_inputs` for them.
pub fn rivals(
    names: &[String],
    variants: bool,
    outsiders: &[String],
    has_inputs: bool,
) -> Result<Draft> {
    let home = Home::find();
    let named: Vec<Draft> = names
        .iter()
        .map(|name| home.draft(name))
        .collect::<Result<_>>()?;
    let is_own = |draft: &&Draft| draft.solutions[0].binary().is_some();
    let own: Vec<&Draft> = named.iter().filter(is_own).collect();
    let has_cases = |draft: &&Draft| draft.problem.as_ref().is_some_and(Problem::may_have_cases);
    // The cases and the rules are those of the workspace's problem, or of the first with cases.
    let mut draft = match own
        .first()
        .copied()
        .or(named.iter().find(has_cases))
        .or(named.first())
    {
        Some(draft) => draft.clone(),
        None if !outsiders.is_empty() && has_inputs => home.current()?.unwrap_or_default(),
        None => home.draft("")?,
    };
    let title = |draft: &Draft| {
        draft
            .problem
            .as_ref()
            .map_or(String::new(), |problem| problem.name.clone())
    };
    for other in &own {
        let (name, problem) = (&other.solutions[0].name, title(&draft));
        ensure!(
            title(other) == problem,
            "{name} is no solution of {problem}: compare one problem at a time"
        );
    }
    if variants && own.len() <= 1 {
        draft = draft.with_variants();
    }
    for source in named.iter().map(|other| &other.solutions[0]) {
        let is_repeated = named
            .iter()
            .filter(|other| other.solutions[0].name == source.name)
            .count()
            > 1;
        if is_repeated
            || draft
                .solutions
                .iter()
                .all(|known| known.name != source.name)
        {
            draft.solutions.push(source.clone());
        }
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
