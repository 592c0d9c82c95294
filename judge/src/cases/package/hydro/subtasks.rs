//! Hydro's subtasks, from its list or from the names of the cases.

use super::limits::{memory_of, time_of};
use crate::cases::package::contents::Contents;
use crate::cases::package::document::Node;
use crate::settings::{CaseSettings, Points, Rule, Subtask};
use anyhow::Result;
use std::collections::BTreeMap;

const FULL_SCORE: f64 = 100.0;

pub fn read(contents: &mut Contents, config: &Node) -> Result<()> {
    let (mut subtasks, mut missing) = (Vec::new(), Vec::new());
    // Each has its cases in order, with the points that they state.
    let mut members: Vec<Vec<(String, Option<Points>)>> = Vec::new();
    if config.items_at("cases").is_empty() {
        for (node, number) in config.items_at("subtasks").iter().zip(1usize..) {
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
    contents.remark_on_missing(&missing, "");
    if members.iter().all(Vec::is_empty) {
        let stated: BTreeMap<_, _> = subtasks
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
            members.push(names.into_iter().map(|name| (name, None)).collect());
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
        for (name, points) in cases {
            match points {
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
        let input = node
            .text_at("input")?
            .ok_or_else(|| node.error("a case needs an input"))?;
        let answer = node
            .text_at("output")?
            .filter(|answer| !["", "/dev/null"].contains(answer));
        let name = contents.case(input, answer)?;
        missing.extend(name.is_none().then(|| input.to_owned()));
        if let Some(name) = name.clone() {
            let own = CaseSettings {
                time_limit: time_of(node)?,
                memory_limit: memory_of(node)?,
                checker_args: None,
            };
            contents.package.settings.cases.insert(name, own);
        }
        cases.push((name.unwrap_or_else(|| input.to_owned()), points_of(node)?));
    }
    Ok(cases)
}

/// With no list, `a2-3.in` is in subtask 2, under `min`, and `a3.in` in subtask 1, under `sum`.
fn subtasks_by_name(contents: &Contents) -> BTreeMap<u32, (Rule, Vec<String>)> {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut subtasks = BTreeMap::new();
    for case in &contents.listing.cases {
        let stem = case.name.trim_end_matches(is_digit);
        let stem = stem
            .strip_suffix(['-', '_'])
            .filter(|_| stem != case.name)
            .unwrap_or("");
        let number = stem[stem.trim_end_matches(is_digit).len()..].parse().ok();
        let (number, rule) = number.map_or((1, Rule::Sum), |number| (number, Rule::Min));
        subtasks
            .entry(number)
            .or_insert((rule, Vec::new()))
            .1
            .push(case.name.clone());
    }
    subtasks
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
