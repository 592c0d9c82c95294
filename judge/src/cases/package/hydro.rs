//! Hydro's `config.yaml`.

use super::contents::Contents;
use super::document::Node;
use super::stock;
use crate::settings::{CaseSettings, Limit, Mode, Points, Protocol, Rule, Subtask};
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::PathBuf;

const DEFAULT_TIME_LIMIT: Limit = Limit(1.0);
const DEFAULT_MEMORY_LIMIT: Limit = Limit(256.0);
const FULL_SCORE: f64 = 100.0;
/// A file with none of these is some other tool's.
const KEYS: &str = "type time memory filename checker_type checker interactor cases subtasks";

pub fn read(contents: &mut Contents) -> Result<Option<&'static str>> {
    let is_hydros = |config: &Node| KEYS.split(' ').any(|key| config.get(key).is_some());
    let config = match contents.yaml("config.yaml")? {
        Some(config) => {
            Some(config).filter(|config| is_hydros(config) || matches!(config.entries(), Ok([])))
        }
        None => contents.yaml("config.yml")?.filter(is_hydros),
    };
    let Some(config) = config else {
        return Ok(None);
    };

    let settings = &mut contents.package.settings;
    settings.time_limit = time_of(&config)?.or(Some(DEFAULT_TIME_LIMIT));
    settings.memory_limit = memory_of(&config)?.or(Some(DEFAULT_MEMORY_LIMIT));
    if let Some(stem) = config.text_at("filename")?.filter(|stem| !stem.is_empty()) {
        let file = |kind: &str| {
            format!("{stem}.{kind}")
                .parse()
                .map_err(|cause| config.error(cause))
        };
        (settings.input_file, settings.output_file) = (Some(file("in")?), Some(file("out")?));
    }
    read_programs(contents, &config)?;
    read_subtasks(contents, &config)?;
    let settings = &mut contents.package.settings;
    settings.whole_points =
        (settings.checker.is_some() || settings.interactor.is_some()).then_some(true);
    Ok(Some("Hydro"))
}

/// `1s`, `500ms`, or a whole number of milliseconds.
fn time_of(node: &Node) -> Result<Option<Limit>> {
    let units = [
        ("ms", 1e3),
        ("us", 1e6),
        ("m", 1e3),
        ("u", 1e6),
        ("s", 1.0),
        ("", 1e3),
    ];
    limit_of(node, "time", &units)
}

/// `256m`, `1g`, or a whole number of MiB.
fn memory_of(node: &Node) -> Result<Option<Limit>> {
    let (kib, gib) = (1024.0, 1.0 / 1024.0);
    let units = [
        ("kb", kib),
        ("k", kib),
        ("mb", 1.0),
        ("m", 1.0),
        ("gb", gib),
        ("g", gib),
        ("", 1.0),
    ];
    limit_of(node, "memory", &units)
}

/// `units` has each suffix, with how many of it make one second or one MiB.
fn limit_of(node: &Node, key: &str, units: &[(&str, f64)]) -> Result<Option<Limit>> {
    let Some(value) = node.get(key) else {
        return Ok(None);
    };
    let text = value.text()?.to_ascii_lowercase();
    let number = units.iter().find_map(|(suffix, count)| {
        Some(text.strip_suffix(suffix)?.trim().parse::<f64>().ok()? / count)
    });
    let number = number.ok_or_else(|| value.error(format!("{text:?} is no amount of {key}")))?;
    Limit::try_from(number)
        .map(Some)
        .map_err(|cause| value.error(cause))
}

fn read_programs(contents: &mut Contents, config: &Node) -> Result<()> {
    // A program is its file's name, or a map of that and its language.
    let name_of = |key: &str| {
        config
            .get(&format!("{key}/file"))
            .or(config.get(key))
            .map(Node::text)
            .transpose()
    };
    let program = |contents: &mut Contents, key: &str| -> Result<Option<PathBuf>> {
        let name = name_of(key)?.filter(|name| !name.is_empty());
        if name.is_none() {
            contents.unsupported(format!("config.yaml names no {key}"));
        }
        name.map_or(Ok(None), |name| contents.program(name))
    };
    if let Some(name) = name_of("validator")?.filter(|name| !name.is_empty() && contents.has(name))
    {
        contents.package.settings.validator = contents.program(name)?;
    }
    if config.get("multi_pass").is_some() {
        contents.unsupported("Hydro's multi_pass is not supported");
    }
    if !config.items_at("user_extra_files").is_empty() {
        contents.remark("user_extra_files are not put beside the solution");
    }
    match config.text_at("type")?.unwrap_or("default") {
        "default" => {}
        "interactive" => {
            contents.package.settings.interactor = program(contents, "interactor")?;
            return Ok(());
        }
        other => contents.unsupported(format!(
            "Hydro's problems of type {other} are not supported"
        )),
    }
    let protocol = match config.text_at("checker_type")?.unwrap_or("default") {
        "default" => return Ok(()),
        "strict" => {
            let flags = ["case_sensitive", "space_change_sensitive"];
            contents.package.settings.compare = Some(Mode::Kattis);
            contents.package.settings.checker_args = Some(flags.map(String::from).into());
            contents.remark(
                "unlike Hydro's strict checker, the judge minds how the output's last line ends",
            );
            return Ok(());
        }
        "testlib" => Protocol::Testlib,
        "lemon" => Protocol::Lemon,
        "kattis" => Protocol::Kattis,
        other => {
            contents.unsupported(format!("checkers of type {other} are not supported"));
            return Ok(());
        }
    };
    let name = name_of("checker")?.unwrap_or_default();
    if !stock::compare_as(name, &mut contents.package.settings) {
        contents.package.settings.checker = program(contents, "checker")?;
        contents.package.settings.protocol = Some(protocol);
    }
    Ok(())
}

fn read_subtasks(contents: &mut Contents, config: &Node) -> Result<()> {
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
