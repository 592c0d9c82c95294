//! The scoring of version 2025-09: `secret`, or the groups directly in it.

use super::tree::Tree;
use crate::cases::package::contents::Contents;
use crate::cases::package::document::Node;
use crate::settings::{Objective, Points, Rule, Subtask};
use anyhow::Result;
use std::path::Path;

const FULL_SCORE: Points = Points(100.0);

pub fn read_groups(contents: &mut Contents, tree: &Tree) -> Result<()> {
    let (sample, secret) = (Path::new("sample"), Path::new("secret"));
    let Some(folder) = tree.0.get(secret) else {
        return Ok(());
    };
    let mut subtasks = Vec::new();
    if tree.0.contains_key(sample) {
        subtasks.push(read_group(tree, sample, Rule::All, Some(Points(0.0)))?);
    }
    let mut whole = read_group(tree, secret, Rule::Sum, Some(FULL_SCORE))?;
    let mut groups = Vec::new();
    for group in folder
        .children
        .iter()
        .filter(|child| tree.own(child).is_some())
    {
        groups.push(read_group(tree, group, Rule::All, None)?);
    }
    if !groups.is_empty() {
        if groups.iter().map(|group| group.cases.len()).sum::<usize>() < whole.cases.len() {
            contents.unscored("data/secret has groups, and also cases that are in none");
        }
        whole.cases.clear();
        whole.parts = groups.iter().map(|group| group.name.clone()).collect();
    }
    if whole.points.is_none() || groups.iter().any(|group| group.points.is_none()) {
        contents.package.settings.objective = Some(Objective::Max);
    }
    // The score is the sum of the outermost subtasks, so one that only adds up is not needed.
    let sum: Option<f64> = groups.iter().map(|group| Some(group.points?.0)).sum();
    let only_adds = whole.rule == Rule::Sum
        && whole.needs.is_empty()
        && whole.points.map(|points| points.0) == sum;
    subtasks.extend((groups.is_empty() || !only_adds).then_some(whole));
    subtasks.extend(groups);
    contents.package.settings.subtasks = subtasks;
    Ok(())
}

/// `rule` and `points` hold where its file does not say.
fn read_group(tree: &Tree, path: &Path, rule: Rule, points: Option<Points>) -> Result<Subtask> {
    let mut subtask = Subtask {
        name: path.to_string_lossy().into_owned(),
        points,
        rule,
        cases: tree.cases_under(path),
        ..Subtask::default()
    };
    let Some(settings) = tree.own(path) else {
        return Ok(subtask);
    };
    subtask.points = match settings.get("max_score").map(Node::text).transpose()? {
        None => points,
        Some("unbounded") => None,
        Some(_) => settings.number_at("max_score", 1.0)?,
    };
    subtask.rule = match settings.text_at("score_aggregation")? {
        None => rule,
        Some("pass-fail") => Rule::All,
        Some("sum") => Rule::Sum,
        Some("min") => Rule::Min,
        Some(other) => {
            return Err(settings.error(format!(
                "score_aggregation is pass-fail, sum or min, not {other:?}"
            )));
        }
    };
    for name in settings.texts_at("require_pass")? {
        // A package with no samples passes them all.
        if name != "sample" || tree.0.contains_key(Path::new("sample")) {
            let is_whole = name == "sample" || name.starts_with("secret");
            subtask.needs.push(if is_whole {
                name
            } else {
                format!("secret/{name}")
            });
        }
    }
    Ok(subtask)
}
