//! Luogu's `config.yml` and `checker.cpp`, beside the cases.

use super::contents::Contents;
use super::document::Node;
use crate::cases::Case;
use crate::files::inspect;
use crate::settings::{CaseSettings, Points, Rule, Subtask};
use crate::sort;
use anyhow::Result;
use std::collections::HashMap;
use std::path::Path;

const FULL_SCORE: f64 = 100.0;
const CASE_KEYS: &str = "timeLimit memoryLimit score subtaskId isPretest";
const CHECKER: &str = "checker.cpp";
/// It is compiled with the solution. An empty one marks the checker as an interactor.
const LIBRARY: &str = "interactive_lib.cpp";

pub fn read(contents: &mut Contents) -> Result<Option<&'static str>> {
    // Other judges have a file of this name too.
    let names_a_file = |(key, _): &(String, Node)| key.contains('.');
    let is_luogus = |config: &Node| {
        config
            .entries()
            .is_ok_and(|entries| entries.is_empty() || entries.iter().any(names_a_file))
    };
    let config = contents.yaml("config.yml")?.filter(is_luogus);
    let is_interactive = contents.has(LIBRARY);
    if config.is_none() && !is_interactive {
        return Ok(None);
    }
    if is_interactive {
        let library = inspect::text(&contents.root.join(LIBRARY), 1 << 20);
        if library
            .lines()
            .any(|line| !line.trim().is_empty() && !line.trim().starts_with("//"))
        {
            contents.cannot_run(format!(
                "an {LIBRARY} that is compiled with the solution is not supported"
            ));
        }
        contents.package.settings.interactor = contents.program(CHECKER)?;
    } else if contents.has(CHECKER) {
        contents.package.settings.checker = contents.program(CHECKER)?;
    }
    if let Some(config) = &config {
        read_cases(contents, config)?;
    }
    Ok(Some("Luogu"))
}

/// Each key is the name of a case's input or answer.
fn read_cases(contents: &mut Contents, config: &Node) -> Result<()> {
    let mut entries: HashMap<&str, &Node> = config
        .entries()?
        .iter()
        .map(|(key, node)| (&**key, node))
        .collect();
    let mut groups: HashMap<i64, Members> = HashMap::new();
    let mut has_groups = false;
    // Luogu takes no file without a number in its name.
    let is_numbered = |path: &Path| {
        path.to_string_lossy()
            .contains(|c: char| c.is_ascii_digit())
    };
    let has_numbers = contents.cases().any(|(_, path)| is_numbered(path));
    let is_luogus = |(_, path): &(&Case, &Path)| {
        !has_numbers
            || is_numbered(path)
            || path.to_str().is_some_and(|path| entries.contains_key(path))
    };
    let cases: Vec<Case> = contents
        .cases()
        .filter(is_luogus)
        .map(|(case, _)| case.clone())
        .collect();
    for case in cases {
        contents.listed.insert(case.name.clone());
        let node = case
            .files()
            .filter_map(|file| entries.remove(file.file_name()?.to_str()?))
            .last();
        let (mut points, mut group) = (None, None);
        if let Some(node) = node {
            node.entries()?;
            contents.package.know(node, CASE_KEYS);
            let own = CaseSettings::limits(
                node.number_at("timeLimit", 1000.0)?,
                node.number_at("memoryLimit", 1024.0)?,
            );
            let cases = &mut contents.package.settings.cases;
            cases.insert(case.name.clone(), own);
            (points, group) = (
                node.number_at("score", 1.0)?,
                node.number_at::<f64>("subtaskId", 1.0)?,
            );
        }
        has_groups |= group.is_some();
        groups
            .entry(group.unwrap_or(0.0) as i64)
            .or_default()
            .push((case.name.clone(), points));
    }
    let mut missing: Vec<String> = entries.into_keys().map(str::to_owned).collect();
    sort::ascending(&mut missing);
    if let Some(key) = missing.iter().find(|key| !key.contains('.')) {
        contents.cannot_run(format!(
            "the judge does not know what `{key}` means in config.yml"
        ));
    }
    contents.lacks(&missing, "");

    let groups = sort::entries(groups);
    let stated: Vec<Option<f64>> = groups
        .iter()
        .flat_map(|(_, cases)| cases)
        .map(|(_, points)| points.map(|points| points.0))
        .collect();
    let sharers = stated.iter().filter(|points| points.is_none()).count();
    if !has_groups && sharers == stated.len() {
        return Ok(());
    }
    let share = (FULL_SCORE - stated.iter().flatten().sum::<f64>()).max(0.0) / sharers as f64;
    let Some(rule) = (if has_groups {
        rule_of(&groups)
    } else {
        Some(Rule::Sum)
    }) else {
        contents.unscored(
            "config.yml does not say how a subtask is scored: state [[subtasks]] in problem.toml",
        );
        return Ok(());
    };
    if has_groups {
        let taken = if rule == Rule::Min {
            "its lowest case"
        } else {
            "the sum of its cases"
        };
        contents.remark(format!(
            "each subtask earns {taken}, since only that makes {FULL_SCORE} points in all"
        ));
    }
    contents.package.settings.subtasks.clear();
    for (number, cases) in groups {
        let mut subtask = Subtask {
            name: number.to_string(),
            rule,
            ..Subtask::default()
        };
        for (name, points) in cases {
            (subtask.case_points).insert(name, points.unwrap_or(Points(share)));
        }
        contents.package.settings.subtasks.push(subtask);
    }
    Ok(())
}

/// The names of a subtask's cases, each with any points that are stated.
type Members = Vec<(String, Option<Points>)>;

/// The rule is set on the site, so it is known only where the points leave no choice. Under
/// `min`, every case carries the whole of its subtask's points.
fn rule_of(groups: &[(i64, Members)]) -> Option<Rule> {
    let (mut sum, mut lowest, mut is_uniform) = (0.0, 0.0, true);
    for (_, cases) in groups {
        for (_, points) in cases {
            sum += points.as_ref()?.0;
            is_uniform &= *points == cases[0].1;
        }
        lowest += cases[0].1?.0;
    }
    let is_full = |points: f64| (points - FULL_SCORE).abs() < 1e-6;
    is_full(sum)
        .then_some(Rule::Sum)
        .or((is_uniform && is_full(lowest)).then_some(Rule::Min))
}
