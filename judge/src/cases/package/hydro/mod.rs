//! Hydro's `config.yaml`.

mod limits;
mod subtasks;

use super::contents::Contents;
use super::document::Node;
use super::yaml;
use crate::files::inspect;
use crate::settings::{Limit, Mode, Protocol};
use anyhow::Result;
use limits::{factors_of, memory_of, time_of};
use std::path::PathBuf;

const DEFAULT_TIME_LIMIT: Limit = Limit(1.0);
const DEFAULT_MEMORY_LIMIT: Limit = Limit(256.0);
/// A file with none of these is some other tool's.
const KEYS: &str = "type time memory filename checker_type checker interactor cases subtasks";
/// The others that are applied, then those that change nothing for the types that are supported.
const MORE_KEYS: &str = "validator multi_pass time_limit_rate memory_limit_rate judge_extra_files user_extra_files \
    subType target score detail langs key answers manager num_processes noOutputFile";
/// What a checker would name to get at things that only the site has, or that it reads otherwise.
const SITE_ONLY: [&str; 4] = ["HYDRO_", "user_code", "score.txt", "nextpass.in"];

pub fn read(contents: &mut Contents) -> Result<Option<&'static str>> {
    let is_hydros = |config: &Node| KEYS.split(' ').any(|key| config.get(key).is_some());
    let config = match contents.yaml("config.yaml")? {
        Some(config) => {
            Some(config).filter(|config| is_hydros(config) || matches!(config.entries(), Ok([])))
        }
        None if is_bare_export(contents) => Some(yaml::parse("", "config.yaml", 0)?),
        None => contents.yaml("config.yml")?.filter(is_hydros),
    };
    let Some(config) = config else {
        return Ok(None);
    };

    contents
        .package
        .know(&config, &format!("{KEYS} {MORE_KEYS}"));
    let settings = &mut contents.package.settings;
    settings.time_factors = factors_of(&config, "time_limit_rate")?;
    settings.memory_factors = factors_of(&config, "memory_limit_rate")?;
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
    subtasks::read(contents, &config)?;
    read_extra_files(contents, &config)?;
    Ok(Some("Hydro"))
}

/// A problem that keeps Hydro's defaults has no `config.yaml` in its `testdata/`.
fn is_bare_export(contents: &Contents) -> bool {
    let has_settings = ["config.yml", "config.ini"]
        .iter()
        .any(|name| contents.has(name));
    contents.root.ends_with("testdata") && contents.has("../problem.yaml") && !has_settings
}

fn read_extra_files(contents: &mut Contents, config: &Node) -> Result<()> {
    let beside_solution = config.texts_at("user_extra_files")?;
    if let Some(script) = beside_solution
        .iter()
        .find(|name| name.ends_with("compile.sh") || name.ends_with("execute.sh"))
    {
        contents.cannot_run(format!(
            "a solution that is built or run by {script} is not supported"
        ));
    }
    let folder = contents.gather(&beside_solution)?;
    let settings = &mut contents.package.settings;
    settings
        .include
        .extend(folder.map(|folder| ("default".to_owned(), folder)));

    let Some(tool) = settings.checker.as_ref().or(settings.interactor.as_ref()) else {
        return Ok(());
    };
    let source = inspect::text(tool, 1 << 20);
    settings.whole_points = Some(true);
    if let Some(word) = SITE_ONLY.iter().find(|word| source.contains(*word)) {
        contents.unsupported(format!(
            "a checker that uses Hydro's {word} is not supported"
        ));
    }
    contents.package.settings.checker_folder =
        contents.gather(&config.texts_at("judge_extra_files")?)?;
    Ok(())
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
    if config
        .text_at("multi_pass")?
        .is_some_and(|passes| passes != "0")
    {
        contents.cannot_run("Hydro's multi_pass is not supported");
    }
    match config.text_at("type")?.unwrap_or("default") {
        "default" => {}
        "interactive" => {
            contents.package.settings.interactor = program(contents, "interactor")?;
            contents.package.settings.protocol = Some(Protocol::Hydro);
            return Ok(());
        }
        other => contents.cannot_run(format!(
            "Hydro's problems of type {other} are not supported"
        )),
    }
    let protocol = match config.text_at("checker_type")?.unwrap_or("default") {
        "default" => return Ok(()),
        "strict" => {
            contents.package.settings.compare = Some(Mode::Lines);
            return Ok(());
        }
        "testlib" => Protocol::Hydro,
        "lemon" => Protocol::Lemon,
        "kattis" => Protocol::Kattis,
        other => {
            contents.unsupported(format!("checkers of type {other} are not supported"));
            return Ok(());
        }
    };
    let name = name_of("checker")?.unwrap_or_default();
    if let Some(mode) = Mode::of_testlib(name) {
        contents.package.settings.compare = Some(mode);
    } else if name.ends_with("cmp") && !contents.has(name) {
        contents.unsupported(format!(
            "testlib's stock checker {name} is not built in: name its source with --checker"
        ));
    } else {
        contents.package.settings.checker = program(contents, "checker")?;
        contents.package.settings.protocol = Some(protocol);
    }
    Ok(())
}
