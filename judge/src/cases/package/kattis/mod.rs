//! Kattis's problem packages, in the legacy version and in 2025-09.

mod constants;
mod legacy;
mod modern;
mod tree;
mod validators;

use super::contents::Contents;
use super::document::Node;
use super::yaml;
use crate::files::inspect;
use crate::settings::Limit;
use anyhow::Result;
use constants::Constants;
use tree::Tree;

/// What the format calls the typical default of a judging system.
const DEFAULT_MEMORY_LIMIT: Limit = Limit(2048.0);
const DEFAULT_PASSES: f64 = 2.0;

pub fn read(contents: &mut Contents) -> Result<Option<&'static str>> {
    let is_configured =
        |file: &std::path::PathBuf| tree::GROUP_FILES.iter().any(|name| file.ends_with(name));
    let has_settings =
        contents.has("problem.yaml") || contents.listing.files.iter().any(is_configured);
    if !has_settings || !contents.root.join("data").is_dir() {
        return Ok(None);
    }
    let problem = contents.yaml("problem.yaml")?;
    let problem = problem.map_or_else(|| yaml::parse("", "problem.yaml", 0), Ok)?;
    problem.entries()?;
    // The legacy version has some of the types under `validation`.
    let types = [problem.texts_at("type")?, problem.texts_at("validation")?]
        .concat()
        .join(" ");
    let is = |kind: &str| types.split_whitespace().any(|word| word == kind);
    let constants = Constants::of(&problem)?;
    let tree = Tree::read(contents, &constants)?;

    read_limits(contents, &problem, is("multi-pass"))?;
    validators::read(contents, &problem, &tree, &constants, is)?;
    let is_legacy = match problem.text_at("problem_format_version")? {
        _ if tree.has_file(tree::MODERN_FILE) => false,
        Some(version) => version.starts_with("legacy") || tree.has_file(tree::LEGACY_FILE),
        None => true,
    };
    let states_points = ["accept_score", "max_score"]
        .iter()
        .any(|key| tree.has_key(key));
    if is("scoring") || (states_points && problem.get("type").is_none()) {
        match is_legacy {
            true => legacy::read_groups(contents, &problem, &tree, is("score"))?,
            false => modern::read_groups(contents, &tree)?,
        }
    }
    if is("submit-answer") {
        contents.unsupported("problems of type submit-answer are not supported");
    }
    if contents.has("include") {
        contents.remark("the files in include/ are not put beside the solution");
    }
    if contents.has("static_validator") {
        contents
            .remark("the static validator is not run, so its verdict and its points are missing");
    }
    contents.leave(&[
        "statement",
        "problem_statement",
        "submissions",
        "generators",
        "attachments",
        "answer_validators",
    ]);
    Ok(Some("Kattis"))
}

fn read_limits(contents: &mut Contents, problem: &Node, is_multi_pass: bool) -> Result<()> {
    let time_limit = problem
        .number_at("limits/time_limit", 1.0)?
        .or(time_limit_beside(contents));
    let settings = &mut contents.package.settings;
    settings.time_limit = time_limit;
    settings.memory_limit = problem
        .number_at("limits/memory", 1.0)?
        .or(Some(DEFAULT_MEMORY_LIMIT));
    settings.output_limit = problem.number_at("limits/output", 1.0)?;
    let passes = problem.number_at("limits/validation_passes", 1.0)?;
    settings.passes = passes
        .or(is_multi_pass.then_some(DEFAULT_PASSES))
        .map(|passes| passes as usize);
    Ok(())
}

/// DOMjudge and BAPCtools keep the limit of a legacy package in a file of their own.
fn time_limit_beside(contents: &Contents) -> Option<Limit> {
    let [alone, ini] = [".timelimit", "domjudge-problem.ini"].map(|name| {
        String::from_utf8_lossy(&inspect::start_of(&contents.root.join(name), 4 << 10)).into_owned()
    });
    let in_ini = ini
        .lines()
        .find_map(|line| line.trim().strip_prefix("timelimit"));
    let mut texts = [Some(&*alone), in_ini].into_iter().flatten();
    texts.find_map(|text| text.trim().trim_matches(['=', ' ', '\'', '"']).parse().ok())
}
