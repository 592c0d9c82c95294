//! Hydro's subtasks, from its list or from the names of the cases.

use super::limits::{memory_of, time_of};
use crate::cases::package::contents::Contents;
use crate::cases::package::document::Node;
use crate::settings::{CaseSettings, Points, Rule, Subtask};
use crate::sort;
use anyhow::Result;
use std::collections::HashMap;
use std::path::Path;

const FULL_SCORE: f64 = 100.0;
const SUBTASK_KEYS: &str = "id type score if time memory cases";
const CASE_KEYS: &str = "id input output score time memory";

pub fn read(contents: &mut Contents, config: &Node) -> Result<()> {
    let (mut subtasks, mut missing) = (Vec::new(), Vec::new());
    // Each has its cases in order, with the points that they state.
    let mut members: Vec<Vec<(String, Option<Points>)>> = Vec::new();
    if config.items_at("cases").is_empty() {
        let mut nodes = Vec::from_iter(config.items_at("subtasks"));
        let id = |node: &Node| node.text_at("id").ok()??.parse::<i64>().ok();
        if nodes.iter().all(|node| id(node).is_some()) {
            sort::by_key(&mut nodes, |node| id(node));
        }
        for (node, number) in nodes.into_iter().zip(1usize..) {
            contents.package.know(node, SUBTASK_KEYS);
            subtasks.push(read_subtask(node, number)?);
            members.push(read_cases(contents, node, &mut missing)?);
        }
    } else {
        subtasks.push(Subtask {
            name: "1".to_owned(),
            rule: Rule::Sum,
            ..Subtask::default()
        });
        members.push(read_cases(contents, config, &mut missing)?);
    }
    contents.lacks(&missing, "");
    if members.iter().all(Vec::is_empty) {
        let stated: HashMap<_, _> = subtasks
            .drain(..)
            .map(|subtask| (subtask.name.clone(), subtask))
            .collect();
        members.clear();
        for (number, (rule, names)) in subtasks_by_name(contents) {
            let name = number.to_string();
            subtasks.push(stated.get(&name).cloned().unwrap_or(Subtask {
                name,
                rule,
                ..Subtask::default()
            }));
            contents.listed.extend(names.iter().cloned());
            members.push(names.into_iter().map(|name| (name, None)).collect());
        }
        if members.is_empty() {
            contents.unscored(
                "config.yaml lists no cases, and Hydro would take none of these by its name",
            );
        }
    }

    share(
        FULL_SCORE,
        subtasks.iter_mut().map(|subtask| &mut subtask.points),
    );
    for (subtask, mut cases) in subtasks.iter_mut().zip(members) {
        if let (Rule::Sum, Some(Points(points))) = (subtask.rule, subtask.points) {
            share(points, cases.iter_mut().map(|(_, points)| points));
        }
        // Only `min` starts from the subtask's score. The others go wherever their cases lead.
        let whole = subtask.points.map_or(0.0, |points| points.0);
        let each = cases
            .iter()
            .map(|(_, points)| points.map_or(whole, |points| points.0));
        subtask.points = Some(
            match subtask.rule {
                Rule::Sum if !cases.is_empty() => each.sum(),
                Rule::Max => each.fold(0.0, f64::max),
                _ => whole,
            }
            .try_into()
            .map_err(|cause| config.error(cause))?,
        );
        for (name, points) in cases {
            match points {
                Some(_) if subtask.case_points.contains_key(&name) => {
                    contents.unscored(format!(
                        "{name} counts twice in one subtask, which is not supported"
                    ));
                }
                Some(points) => drop(subtask.case_points.insert(name, points)),
                None => subtask.cases.push(name),
            }
        }
    }
    contents.package.settings.subtasks = subtasks;
    Ok(())
}

/// A score of 0 counts as none.
fn points_of(node: &Node) -> Result<Option<Points>> {
    Ok(node
        .number_at("score", 1.0)?
        .filter(|points| *points != Points(0.0)))
}

fn read_subtask(node: &Node, number: usize) -> Result<Subtask> {
    Ok(Subtask {
        name: node
            .text_at("id")?
            .map_or(number.to_string(), str::to_owned),
        points: points_of(node)?,
        rule: match node.text_at("type")?.unwrap_or("min") {
            "min" => Rule::Min,
            "sum" => Rule::Sum,
            "max" => Rule::Max,
            other => {
                return Err(node.error(format!(
                    "a subtask's type is min, sum or max, not {other:?}"
                )));
            }
        },
        needs: node.texts_at("if")?,
        time_limit: time_of(node)?,
        memory_limit: memory_of(node)?,
        ..Subtask::default()
    })
}

fn read_cases(
    contents: &mut Contents,
    parent: &Node,
    missing: &mut Vec<String>,
) -> Result<Vec<(String, Option<Points>)>> {
    let mut cases = Vec::new();
    for node in parent.items_at("cases") {
        contents.package.know(node, CASE_KEYS);
        let input = node
            .text_at("input")?
            .ok_or_else(|| node.error("a case needs an input"))?;
        let answer = node
            .text_at("output")?
            .filter(|answer| !["", "/dev/null"].contains(answer));
        let name = contents.case(input, answer)?;
        missing.extend(name.is_none().then(|| input.to_owned()));
        if let Some(name) = name.clone() {
            let own = CaseSettings::limits(time_of(node)?, memory_of(node)?);
            let earlier = contents.package.settings.cases.insert(name, own.clone());
            if earlier.is_some_and(|earlier| earlier != own) {
                contents.cannot_run(format!(
                    "{input} is listed with two limits of its own, which is not supported"
                ));
            }
        }
        cases.push((name.unwrap_or_else(|| input.to_owned()), points_of(node)?));
    }
    Ok(cases)
}

/// With no list, the names decide.
fn subtasks_by_name(contents: &Contents) -> Vec<(u32, (Rule, Vec<String>))> {
    let needs_answers = contents.package.settings.interactor.is_none();
    let mut subtasks = HashMap::new();
    for (case, input) in contents
        .cases()
        .filter(|(case, _)| case.answer.is_some() || !needs_answers)
    {
        if let Some((number, rule)) = subtask_of(input) {
            let subtask = subtasks.entry(number).or_insert((rule, Vec::new()));
            subtask.1.push(case.name.clone());
        }
    }
    let mut subtasks = Vec::from_iter(subtasks);
    sort::by_key(&mut subtasks, |(number, _)| *number);
    subtasks
}

/// `a2-3.in` is in subtask 2, under `min`. `a3.in`, `a.in3` and `3-a.in` are in subtask 1, under
/// `sum`. Any other name is no case's.
fn subtask_of(input: &Path) -> Option<(u32, Rule)> {
    fn split_number(text: &str) -> (&str, &str) {
        text.split_at(text.trim_end_matches(|c: char| c.is_ascii_digit()).len())
    }
    if ![Path::new(""), Path::new("input")].contains(&input.parent()?) {
        return None;
    }
    let name = input.file_name()?.to_str()?.to_ascii_lowercase();
    let stem = [".in.txt", ".in", ".txt"]
        .iter()
        .find_map(|ending| name.strip_suffix(ending));
    let Some(stem) = stem else {
        let (rest, number) = split_number(&name);
        return (rest.ends_with(".in") && !number.is_empty()).then_some((1, Rule::Sum));
    };
    let (rest, number) = split_number(stem);
    let group = rest
        .strip_suffix(['-', '_'])
        .and_then(|rest| split_number(rest).1.parse().ok());
    let is_plain = stem
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || "_.-".contains(c));
    let after_digits = stem.trim_start_matches(|c: char| c.is_ascii_digit());
    let opens_with_number = after_digits != stem && after_digits.starts_with(['-', '_']);
    match group {
        Some(group) if !number.is_empty() => Some((group, Rule::Min)),
        _ => ((is_plain && !number.is_empty()) || opens_with_number).then_some((1, Rule::Sum)),
    }
}

/// Those with no points share what the others leave of `total`, in whole points. The later ones
/// take the remainder.
fn share<'a>(total: f64, each: impl Iterator<Item = &'a mut Option<Points>>) {
    let (stated, unstated): (Vec<_>, Vec<_>) = each.partition(|points| points.is_some());
    let mut left = (total
        - stated
            .into_iter()
            .flatten()
            .map(|points| points.0)
            .sum::<f64>())
    .max(0.0);
    for (sharers, points) in (1..=unstated.len()).rev().zip(unstated) {
        let share = if sharers == 1 {
            left
        } else {
            (left / sharers as f64).floor()
        };
        (*points, left) = (Some(Points(share)), left - share);
    }
}
