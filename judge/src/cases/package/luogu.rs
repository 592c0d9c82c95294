//! Luogu's `config.yml` and `checker.cpp`, beside the cases.

use super::contents::Contents;
use super::document::Node;
use crate::files::inspect;
use crate::settings::{CaseSettings, Points, Rule, Subtask};
use anyhow::Result;
use std::collections::{BTreeMap, HashMap};

const FULL_SCORE: f64 = 100.0;
const CHECKER: &str = "checker.cpp";
/// It is compiled with the solution. An empty one marks the checker as an interactor.
const LIBRARY: &str = "interactive_lib.cpp";

pub fn read(contents: &mut Contents) -> Result<Option<&'static str>> {
    let config = contents.yaml("config.yml")?;
    let is_interactive = contents.has(LIBRARY);
    if config.is_none() && !is_interactive && !contents.has(CHECKER) {
        return Ok(None);
    }
    if is_interactive {
        let library = inspect::start_of(&contents.root.join(LIBRARY), 1 << 20);
        let library = String::from_utf8_lossy(&library);
        if library
            .lines()
            .any(|line| !line.trim().is_empty() && !line.trim().starts_with("//"))
        {
            contents.unsupported(format!(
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
    Ok(Some(if config.is_some() || is_interactive {
        "Luogu"
    } else {
        "testlib"
    }))
}

/// Each key is the name of a case's input or answer.
fn read_cases(contents: &mut Contents, config: &Node) -> Result<()> {
    let mut entries: HashMap<&str, &Node> = config
        .entries()?
        .iter()
        .map(|(key, node)| (&**key, node))
        .collect();
    let mut groups: BTreeMap<i64, Vec<(String, Option<Points>)>> = BTreeMap::new();
    let mut has_groups = false;
    for case in &contents.listing.cases {
        let files = case.answer.iter().chain([&case.input]);
        let node = files
            .filter_map(|file| entries.remove(file.file_name()?.to_str()?))
            .last();
        let (mut points, mut group) = (None, None);
        if let Some(node) = node {
            node.entries()?;
            let own = CaseSettings {
                time_limit: node.number_at("timeLimit", 1000.0)?,
                memory_limit: node.number_at("memoryLimit", 1024.0)?,
                checker_args: None,
            };
            contents
                .package
                .settings
                .cases
                .insert(case.name.clone(), own);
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
    missing.sort();
    contents.remark_on_missing(&missing, "");

    let stated: Vec<Option<f64>> = groups
        .values()
        .flatten()
        .map(|(_, points)| points.map(|points| points.0))
        .collect();
    let sharers = stated.iter().filter(|points| points.is_none()).count();
    if !has_groups && sharers == stated.len() {
        return Ok(());
    }
    let share = (FULL_SCORE - stated.iter().flatten().sum::<f64>()).max(0.0) / sharers as f64;
    let rule = if has_groups && is_bundled(&groups) {
        Rule::Min
    } else {
        Rule::Sum
    };
    if has_groups {
        let taken = if rule == Rule::Min {
            "its lowest case"
        } else {
            "the sum of its cases"
        };
        contents.remark(format!(
            "config.yml does not say how a subtask is scored, so each earns {taken}"
        ));
    }
    let subtask = |(number, cases): (i64, Vec<(String, Option<Points>)>)| Subtask {
        name: number.to_string(),
        rule,
        case_points: cases
            .into_iter()
            .map(|(name, points)| (name, points.unwrap_or(Points(share))))
            .collect(),
        ..Subtask::default()
    };
    contents.package.settings.subtasks = groups.into_iter().map(subtask).collect();
    Ok(())
}

/// The rule is set on the site. Under `min`, every case carries the whole of its subtask's
/// points, so the cases together pass the full score.
fn is_bundled(groups: &BTreeMap<i64, Vec<(String, Option<Points>)>>) -> bool {
    let is_uniform = groups.values().all(|cases| {
        cases
            .iter()
            .all(|case| case.1.is_some() && case.1 == cases[0].1)
    });
    let sum: f64 = groups
        .values()
        .flatten()
        .filter_map(|(_, points)| Some(points.as_ref()?.0))
        .sum();
    is_uniform && sum > FULL_SCORE
}
