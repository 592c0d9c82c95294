//! The legacy version's scoring: every folder is a group, and `testdata.yaml` is inherited.

use super::tree::Tree;
use crate::cases::package::contents::Contents;
use crate::cases::package::document::Node;
use crate::settings::{Objective, Passing, Points, Rule, Subtask};
use anyhow::Result;
use std::path::Path;

/// The name of the group of all the cases.
const ROOT: &str = "data";

const GRADER_FLAGS: &str = "sum avg min max worst_error no_errors first_error always_accept ignore_sample accept_if_any_accepted";

/// `is` tells whether the problem is of a type.
pub fn read_groups(
    contents: &mut Contents,
    problem: &Node,
    tree: &Tree,
    is: impl Fn(&str) -> bool,
) -> Result<()> {
    let has_raw_scores = is("score");
    if has_raw_scores {
        let objective = problem
            .get("grading/objective")
            .or(problem.get("scoring/objective"));
        let is_min = objective.map(Node::text).transpose()? == Some("min");
        contents.package.settings.objective = Some(if is_min {
            Objective::Min
        } else {
            Objective::Max
        });
    }
    let mut subtasks = Vec::new();
    for path in tree.0.keys() {
        let is_unknown = |flag: &&str| GRADER_FLAGS.split(' ').all(|known| known != *flag);
        if let Some(flag) = flags(tree, path)?.into_iter().find(is_unknown) {
            contents.unscored(format!(
                "the judge does not know the grader's flag `{flag}`"
            ));
        }
        subtasks.push(read_group(tree, path, has_raw_scores)?);
    }
    let root_flags = flags(tree, Path::new(""))?;
    let mut decider = ROOT;
    if root_flags.contains(&"ignore_sample") {
        ignore_sample(&mut subtasks);
        decider = "secret";
    }
    // Kattis gives a score only with the verdict Accepted.
    for subtask in subtasks
        .iter_mut()
        .filter(|subtask| subtask.name == decider)
    {
        let can_fail =
            subtask.passes_when != Some(Passing::Always) && !root_flags.contains(&"always_accept");
        subtask.must_pass = (is("scoring") && can_fail).then_some(true);
    }
    // The score is the sum of the outermost subtasks, so one that only adds up is not needed.
    for name in [ROOT, "secret"] {
        match subtasks.iter().position(|subtask| subtask.name == name) {
            Some(outer) if only_adds(&subtasks[outer]) => drop(subtasks.remove(outer)),
            _ => break,
        }
    }
    contents.package.settings.subtasks = subtasks;
    Ok(())
}

fn name_of(path: &Path) -> String {
    match path.to_string_lossy() {
        name if name.is_empty() => ROOT.to_owned(),
        name => name.into_owned(),
    }
}

fn flags<'a>(tree: &'a Tree, path: &Path) -> Result<Vec<&'a str>> {
    Ok(tree
        .text(path, "grader_flags")?
        .unwrap_or("")
        .split_whitespace()
        .collect())
}

fn read_group(tree: &Tree, path: &Path, has_raw_scores: bool) -> Result<Subtask> {
    let (folder, flags) = (&tree.0[path], flags(tree, path)?);
    let points = |key: &str| {
        tree.stating(path, key)
            .map_or(Ok(None), |settings| settings.number_at(key, 1.0))
    };
    let accept: Points = points("accept_score")?.unwrap_or(Points(1.0));
    let rules = [
        ("sum", Rule::Sum),
        ("avg", Rule::Average),
        ("min", Rule::Min),
        ("max", Rule::Max),
    ];
    let rule = flags
        .iter()
        .rev()
        .find_map(|flag| rules.iter().find(|rule| rule.0 == *flag));
    let verdict_rule = flags
        .iter()
        .rfind(|flag| flag.contains("_error") || **flag == "always_accept");
    let mut subtask = Subtask {
        name: name_of(path),
        rule: rule.map_or(Rule::Sum, |rule| rule.1),
        parts: folder.children.iter().map(|child| name_of(child)).collect(),
        reject_points: points("reject_score")?.filter(|points| *points != Points(0.0)),
        passes_when: match verdict_rule {
            Some(&"always_accept") => Some(Passing::Always),
            _ => flags
                .contains(&"accept_if_any_accepted")
                .then_some(Passing::Any),
        },
        ..Subtask::default()
    };
    let breaks = tree.text(path, "on_reject")? != Some("continue");
    subtask.stop_at_failure =
        (breaks && folder.cases.len() + folder.children.len() > 1).then_some(true);
    let names = folder.cases.iter().map(|case| case.0.clone());
    if has_raw_scores {
        let range = tree
            .own(path)
            .map_or(Ok(None), |own| own.text_at("range"))?;
        subtask.points = range.and_then(|range| range.split_whitespace().nth(1)?.parse().ok());
    }
    if has_raw_scores || subtask.rule == Rule::Sum || !folder.children.is_empty() {
        subtask.case_points.extend(names.map(|name| (name, accept)));
    } else {
        (subtask.points, subtask.cases) = (Some(accept), names.collect());
    }
    Ok(subtask)
}

/// The samples earn nothing, though a root that stops at a failure still stops at theirs.
fn ignore_sample(subtasks: &mut [Subtask]) {
    for subtask in subtasks {
        if subtask.name == ROOT {
            subtask.rule = Rule::Sum;
        } else if subtask.name == "sample" {
            (subtask.rule, subtask.points) = (Rule::All, Some(Points(0.0)));
            subtask
                .cases
                .extend(std::mem::take(&mut subtask.case_points).into_keys());
        }
    }
}

fn only_adds(subtask: &Subtask) -> bool {
    let has_cases = !subtask.cases.is_empty() || !subtask.case_points.is_empty();
    let adds = subtask.rule == Rule::Sum || subtask.parts.len() == 1;
    adds && !has_cases
        && subtask.points.is_none()
        && subtask.stop_at_failure.is_none()
        && subtask.must_pass.is_none()
}
