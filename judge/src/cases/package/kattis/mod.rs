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
use crate::settings::{Assumed, Limit};
use anyhow::Result;
use constants::Constants;
use tree::Tree;

/// What the format calls the typical defaults of a judging system.
const DEFAULT_MEMORY_LIMIT: Limit = Limit(2048.0);
const DEFAULT_OUTPUT_LIMIT: Limit = Limit(8.0);
const DEFAULT_PASSES: f64 = 2.0;
/// Kattis derives a missing time limit from the package's solutions, on its own machines, as a
/// multiple of `time_resolution`. So this is only a place to stop.
const LONGEST_RUN: Limit = Limit(10.0);
const DEFAULT_RESOLUTION: Limit = Limit(1.0);

const VERSIONS: &str = "legacy legacy-icpc draft 2023-07-draft 2023-07 2025-09-draft 2025-09";
/// The words of `type` and of `validation`.
const TYPES: &str = "pass-fail scoring interactive multi-pass submit-answer default custom score";
/// The keys of `problem.yaml` that have keys of their own, in any version.
const SCHEMA: [(&str, &str); 3] = [
    (
        "limits",
        "time_limit time_resolution time_multiplier time_multipliers time_safety_margin memory output code \
        compilation_time compilation_memory validation_time validation_memory validation_output validation_passes \
        generator_time visualizer_time",
    ),
    ("grading", GRADING_KEYS),
    ("scoring", GRADING_KEYS),
];
const KEYS: &str = "problem_format_version type validation validator_flags limits grading scoring constants \
    name uuid version author credits source source_url license rights_owner embargo_until keywords languages allow_file_writing \
    embargo-until libraries verified comment ans_is_output";
const GRADING_KEYS: &str =
    "objective show_test_data_groups accept_score reject_score range on_reject custom_scoring";
/// Each folder of `include/` with the extension of its language, where the two differ.
const EXTENSIONS: [(&str, &str); 5] = [
    ("python3", "py"),
    ("rust", "rs"),
    ("kotlin", "kt"),
    ("javascript", "js"),
    ("csharp", "cs"),
];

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
        .join(" ")
        .to_lowercase();
    check_keys(contents, &problem, &types)?;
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
    if tree
        .0
        .keys()
        .any(|path| matches!(tree.text(path, "grading"), Ok(Some(grading)) if grading != "default"))
    {
        contents.unscored("the package's custom grader is not run");
    } else if is("scoring") || (states_points && problem.get("type").is_none()) {
        if tree
            .0
            .keys()
            .all(|path| path.iter().all(|name| name == "sample"))
        {
            contents.unscored("the package has only its samples");
        }
        if let Some(reason) = tree.unapplied_scoring(&problem, is_legacy) {
            contents.unscored(reason);
        }
        match is_legacy {
            true => legacy::read_groups(contents, &problem, &tree, is)?,
            false => modern::read_groups(contents, &tree)?,
        }
    } else {
        contents.package.settings.pass_fail = Some(true);
    }
    if is("submit-answer") {
        contents.cannot_run("problems of type submit-answer are not supported");
    }
    for folder in inspect::entries(&contents.root.join("include")) {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let row = EXTENSIONS.iter().find(|row| row.0 == name);
        let extension = row.map_or(&*name, |row| row.1).to_owned();
        if folder.is_dir() {
            let include = &mut contents.package.settings.include;
            include.insert(extension, std::path::absolute(&folder)?);
        }
    }
    if contents.has("static_validator") {
        contents.unscored("the package's static validator is not run");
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

fn check_keys(contents: &mut Contents, problem: &Node, types: &str) -> Result<()> {
    contents.package.know(problem, KEYS);
    for (key, known) in SCHEMA {
        problem
            .get(key)
            .inspect(|node| contents.package.know(node, known));
    }
    let version = problem
        .text_at("problem_format_version")?
        .unwrap_or_default();
    for (words, known, what) in [
        (types, TYPES, "type"),
        (version, VERSIONS, "format's version"),
    ] {
        let is_unknown = |word: &&str| known.split(' ').all(|known| known != *word);
        if let Some(word) = words.split_whitespace().find(is_unknown) {
            contents.cannot_run(format!(
                "the judge does not know the {what} `{word}` in problem.yaml"
            ));
        }
    }
    let ini = inspect::text(&contents.root.join("domjudge-problem.ini"), 4 << 10);
    for (key, value) in ini.lines().filter_map(|line| line.split_once('=')) {
        if key.trim().starts_with("special_") && !value.trim().trim_matches(['\'', '"']).is_empty()
        {
            contents.cannot_run(format!(
                "`{}` in domjudge-problem.ini is not supported",
                key.trim()
            ));
        }
    }
    Ok(())
}

fn read_limits(contents: &mut Contents, problem: &Node, is_multi_pass: bool) -> Result<()> {
    let time_limit = problem
        .number_at("limits/time_limit", 1.0)?
        .or(time_limit_beside(contents));
    let settings = &mut contents.package.settings;
    settings.time_limit = time_limit;
    settings.memory_limit = problem.number_at("limits/memory", 1.0)?;
    settings.output_limit = problem
        .number_at("limits/output", 1.0)?
        .or(Some(DEFAULT_OUTPUT_LIMIT));
    let resolution = problem
        .number_at("limits/time_resolution", 1.0)?
        .unwrap_or(DEFAULT_RESOLUTION);
    settings.assumed =
        (time_limit.is_none() || settings.memory_limit.is_none()).then_some(Assumed {
            time_limit: Some(LONGEST_RUN),
            memory_limit: Some(DEFAULT_MEMORY_LIMIT),
            least_time_limit: time_limit.is_none().then_some(resolution),
        });
    let passes = problem.number_at("limits/validation_passes", 1.0)?;
    settings.passes = passes
        .or(is_multi_pass.then_some(DEFAULT_PASSES))
        .map(|passes| passes as usize);
    Ok(())
}

/// DOMjudge and BAPCtools keep the limit of a legacy package in a file of their own.
fn time_limit_beside(contents: &Contents) -> Option<Limit> {
    let [alone, ini] = [".timelimit", "domjudge-problem.ini"]
        .map(|name| inspect::text(&contents.root.join(name), 4 << 10));
    let in_ini = ini
        .lines()
        .find_map(|line| line.trim().strip_prefix("timelimit"));
    let mut texts = [Some(&*alone), in_ini].into_iter().flatten();
    texts.find_map(|text| text.trim().trim_matches(['=', ' ', '\'', '"']).parse().ok())
}
