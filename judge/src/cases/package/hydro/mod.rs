//! Hydro's `config.yaml`.

mod limits;
mod subtasks;

use super::contents::Contents;
use super::document::Node;
use super::stock;
use crate::settings::{Limit, Mode, Protocol};
use anyhow::Result;
use limits::{memory_of, time_of};
use std::path::PathBuf;

const DEFAULT_TIME_LIMIT: Limit = Limit(1.0);
const DEFAULT_MEMORY_LIMIT: Limit = Limit(256.0);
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
    subtasks::read(contents, &config)?;
    let settings = &mut contents.package.settings;
    settings.whole_points =
        (settings.checker.is_some() || settings.interactor.is_some()).then_some(true);
    Ok(Some("Hydro"))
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
