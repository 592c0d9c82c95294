//! A Kattis package's validators, and the arguments that each case gives them.

use super::constants::Constants;
use super::tree::{CASE_KEYS, Tree};
use crate::cases::find::list_files;
use crate::cases::package::contents::Contents;
use crate::cases::package::document::Node;
use crate::cases::package::programs;
use crate::settings::{Mode, Protocol};
use crate::sort;
use anyhow::Result;
use std::path::{Path, PathBuf};

/// Every case gets a copy of its group's arguments, so they must be short.
const LONGEST_ARGUMENTS: usize = 1 << 10;

/// `is` tells whether the problem is of a type.
pub fn read(
    contents: &mut Contents,
    problem: &Node,
    tree: &Tree,
    constants: &Constants,
    is: impl Fn(&str) -> bool,
) -> Result<()> {
    let must_have_one = ["custom", "interactive", "multi-pass"].into_iter().any(&is);
    let mut validators = programs_in(contents, "output_validator")?;
    if validators.len() > 1 || validators.iter().any(|part| part.is_file()) {
        validators = vec![std::path::absolute(contents.root.join("output_validator"))?];
    }
    if validators.is_empty() {
        validators = programs_in(contents, "output_validators")?;
        let is_legacy = problem
            .text_at("problem_format_version")?
            .is_none_or(|version| version.starts_with("legacy"));
        if is_legacy && !must_have_one && !validators.is_empty() {
            contents.remark("output_validators/ is not used, since problem.yaml does not say `validation: custom`");
            validators.clear();
        }
    }
    match &validators[..] {
        [] if must_have_one => contents.unsupported("the package lacks its output validator"),
        [] => contents.package.settings.compare = Some(Mode::Kattis),
        [validator] => {
            let validator = Some(constants.fill_in_program(contents, validator.clone())?);
            let settings = &mut contents.package.settings;
            settings.protocol = Some(Protocol::Kattis);
            match is("interactive") {
                true => settings.interactor = validator,
                false => settings.checker = validator,
            }
        }
        _ => contents.unsupported("several output validators are not supported"),
    }
    read_case_arguments(contents, problem, tree)?;
    read_input_validator(contents, tree, constants)
}

/// The files and the folders in `folder` that hold something, apart from headers.
fn programs_in(contents: &Contents, folder: &str) -> Result<Vec<PathBuf>> {
    let folder = std::path::absolute(contents.root.join(folder))?;
    let files = if folder.is_dir() {
        list_files(&folder)?
    } else {
        Vec::new()
    };
    let names = sort::distinct(files.iter().filter_map(|file| file.iter().next()));
    let paths = names.into_iter().map(|name| folder.join(name));
    Ok(paths.filter(|path| !programs::is_header(path)).collect())
}

/// A list of words, one text of them, or the legacy map of a validator's `name` and its `flags`.
fn words(node: Option<&Node>) -> Result<Vec<String>> {
    let Some(node) = node else {
        return Ok(Vec::new());
    };
    let words: Vec<String> = match node.get("flags").unwrap_or(node).text() {
        Ok(text) => text.split_whitespace().map(str::to_owned).collect(),
        Err(_) => node
            .items()
            .iter()
            .map(|item| item.text().map(str::to_owned))
            .collect::<Result<_>>()?,
    };
    match words.join(" ").len() {
        ..=LONGEST_ARGUMENTS => Ok(words),
        _ => Err(node.error(format!(
            "the arguments are longer than the limit of {LONGEST_ARGUMENTS} bytes"
        ))),
    }
}

fn read_case_arguments(contents: &mut Contents, problem: &Node, tree: &Tree) -> Result<()> {
    const KEY: &str = "output_validator_args";
    let common = words(problem.get("validator_flags"))?;
    for (path, folder) in &tree.0 {
        let inherited = |key: &str| {
            tree.stating(path, key)
                .and_then(|settings| settings.get(key))
        };
        let of_group = words(inherited(KEY).or(inherited("output_validator_flags")))?;
        let group_has_args = !words(inherited("args"))?.is_empty();
        for (name, input) in &folder.cases {
            let input = Path::new("data").join(input);
            let own = contents.yaml(input.with_extension("yaml"))?;
            own.as_ref()
                .inspect(|own| contents.package.know(own, CASE_KEYS));
            let own = |key: &str| own.as_ref().and_then(|own| own.get(key));
            if group_has_args
                || !words(own("args"))?.is_empty()
                || contents.has(input.with_extension("files"))
            {
                contents.cannot_run(
                    "cases that give the solution arguments or files are not supported",
                );
            }
            let arguments =
                own(KEY).map_or_else(|| Ok(of_group.clone()), |own| words(Some(own)))?;
            let arguments =
                Some([common.clone(), arguments].concat()).filter(|words| !words.is_empty());
            contents
                .package
                .settings
                .cases
                .entry(name.clone())
                .or_default()
                .checker_args = arguments;
        }
    }
    Ok(())
}

/// `stress` takes one validator, so this is the first that the judge can run. It gets the
/// arguments of the last group, which as a rule allows the most.
fn read_input_validator(contents: &mut Contents, tree: &Tree, constants: &Constants) -> Result<()> {
    let mut validators = programs_in(contents, "input_validators")?;
    validators.extend(programs_in(contents, "input_format_validators")?);
    let chosen = validators
        .iter()
        .find(|program| programs::start_of(program).is_ok());
    for other in validators.iter().filter(|&other| Some(other) != chosen) {
        let name = other.file_name().unwrap_or_default().to_string_lossy();
        contents
            .package
            .left
            .push(format!("the input validator {name}"));
    }
    let (Some(chosen), Some(group)) = (chosen, tree.0.keys().next_back()) else {
        return Ok(());
    };
    let keys = ["input_validator_args", "input_validator_flags"];
    let mut arguments = keys
        .iter()
        .find_map(|key| tree.stating(group, key)?.get(key));
    if let Some(map) = arguments.filter(|node| node.entries().is_ok()) {
        let name = chosen.file_stem().unwrap_or_default().to_string_lossy();
        let is_named = map
            .text_at("name")?
            .is_some_and(|named| Path::new(named).file_stem() == chosen.file_stem());
        arguments = map.get(if is_named { "flags" } else { &name });
    }
    contents.package.settings.validator_args =
        Some(words(arguments)?).filter(|words| !words.is_empty());
    contents.package.settings.validator =
        Some(constants.fill_in_program(contents, chosen.clone())?);
    Ok(())
}
