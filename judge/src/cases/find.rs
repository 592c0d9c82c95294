//! Finding test cases, in whichever layout a folder has them.

use super::archive;
use super::case::{Case, natural_key};
use crate::process::cleanup;
use anyhow::{Context, Result, bail, ensure};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use walkdir::{DirEntry, WalkDir};

/// The cases in a folder or a zip, in natural order. A folder that holds no cases but one
/// zip stands for that zip.
pub fn find(path: &Path) -> Result<Vec<Case>> {
    let metadata = path
        .metadata()
        .with_context(|| format!("cannot read the cases in {path:?}"))?;
    if metadata.is_dir() {
        let files = list_files(path)?;
        let cases = pair_up(path, &files);
        let zips: Vec<&PathBuf> = files
            .iter()
            .filter(|file| has_extension(file, "zip"))
            .collect();
        return match zips[..] {
            [zip] if cases.is_empty() => find(&path.join(zip)),
            _ => Ok(cases),
        };
    }
    ensure!(
        has_extension(path, "zip"),
        "{path:?} is neither a folder nor a zip"
    );
    let folder = Arc::new(cleanup::scratch_folder()?);
    archive::unpack(path, folder.path())?;
    let mut cases = pair_up(folder.path(), &list_files(folder.path())?);
    for case in &mut cases {
        case._unpacked = Some(Arc::clone(&folder));
    }
    Ok(cases)
}

/// The files below `root`, relative to it.
fn list_files(root: &Path) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(root).follow_links(true).into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_clutter(entry)) {
        let entry = match entry {
            Ok(entry) => entry,
            // An editor's lock, for one, is a link to nothing.
            Err(error) if error.path().is_some_and(is_harmless_link) => continue,
            Err(error) => bail!("cannot read the cases in {root:?}: {error}"),
        };
        if entry.file_type().is_file() {
            files.push(entry.path().strip_prefix(root)?.to_owned());
        }
    }
    Ok(files)
}

/// A link that, by its name, leads to no case.
fn is_harmless_link(path: &Path) -> bool {
    let is_hidden = path
        .file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let may_be_case = path.extension().is_none()
        || ["in", "out", "ans", "a"]
            .iter()
            .any(|kind| has_extension(path, kind));
    path.is_symlink() && (is_hidden || !may_be_case)
}

/// Hidden files, and the parts of a problem package that hold inputs but no cases.
fn is_clutter(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let parent = entry.path().parent().unwrap_or(Path::new(""));
    let beside = |other: &str| parent.join(other).is_dir();
    name.starts_with('.')
        || match &*name {
            "__MACOSX" => true,
            // Kattis.
            "invalid_input" | "invalid_inputs" | "invalid_answer" | "invalid_output"
            | "valid_output" => beside("secret") || beside("sample"),
            "attachments" | "generators" | "statement" | "problem_statement" | "submissions" => {
                beside("data/secret") || beside("data/sample")
            }
            // Library Checker.
            "gen" => beside("in") && beside("out"),
            // Polygon.
            "statements" | "statement-sections" | "files" | "stresses" => beside("tests"),
            _ => false,
        }
}

fn has_extension(file: &Path, extension: &str) -> bool {
    file.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

fn pair_up(root: &Path, files: &[PathBuf]) -> Vec<Case> {
    // Old archives spell extensions in capitals.
    let key = |file: &Path| {
        file.with_extension(file.extension().unwrap_or_default().to_ascii_lowercase())
    };
    let by_key: HashMap<PathBuf, &PathBuf> = files.iter().map(|file| (key(file), file)).collect();
    let existing = |file: PathBuf| by_key.get(&file).map(|file| root.join(file));

    let mut cases = Vec::new();
    for file in files {
        let input = root.join(file);
        let answer = if has_extension(file, "in") {
            let beside = ["ans", "out"]
                .into_iter()
                .find_map(|kind| existing(file.with_extension(kind)));
            beside.or_else(|| answer_in_out_folder(&input))
        } else if file.extension().is_none() {
            // Polygon. Without an answer, only a number in `tests/` marks an input.
            let answer = existing(file.with_extension("a"));
            let name = file.file_name().unwrap_or_default().as_encoded_bytes();
            let in_tests = input
                .parent()
                .is_some_and(|folder| folder.ends_with("tests"));
            if answer.is_none() && !(in_tests && name.iter().all(u8::is_ascii_digit)) {
                continue;
            }
            answer
        } else {
            continue;
        };
        let name = file.with_extension("").to_string_lossy().into_owned();
        cases.push(Case::new(name, input, answer));
    }
    for folder in ["data/", "tests/", "in/"] {
        if cases.iter().all(|case| case.name.starts_with(folder)) {
            cases
                .iter_mut()
                .for_each(|case| drop(case.name.drain(..folder.len())));
        }
    }
    cases.sort_by(|a, b| {
        natural_key(&a.name)
            .cmp(&natural_key(&b.name))
            .then(a.input.cmp(&b.input))
    });
    cases
}

/// Library Checker keeps the answer to `in/NAME.in` in `out/NAME.out`.
fn answer_in_out_folder(input: &Path) -> Option<PathBuf> {
    let folder = std::path::absolute(input.parent()?).ok()?;
    let answer = folder.with_file_name("out").join(input.file_name()?);
    let answers = ["ans", "out"].map(|kind| answer.with_extension(kind));
    answers
        .into_iter()
        .find(|answer| folder.ends_with("in") && answer.is_file())
}
