//! Finding the test cases in a folder or a zip.

use super::case::{Case, natural_key};
use super::{archive, pairing, words};
use crate::process::cleanup;
use crate::sort;
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

/// A site may wrap its zip in another, but a zip can also be made to hold itself.
const MOST_ZIP_LEVELS: usize = 2;

/// Folders that say nothing of a case.
pub const USUAL_FOLDERS: [&str; 3] = ["data", "tests", "in"];

/// What a folder or a zip holds.
pub struct Listing {
    pub root: PathBuf,
    /// From the root.
    pub files: Vec<PathBuf>,
    /// In natural order.
    pub cases: Vec<Case>,
    /// The files that look like a case's, but have no partner. From the root.
    pub strays: Vec<PathBuf>,
    /// Keeps the root in being, if it came from a zip.
    pub unpacked: Option<Arc<TempDir>>,
    /// The files beside that zip, and what keeps them in being.
    pub outer: Vec<(PathBuf, Option<Arc<TempDir>>)>,
}

impl Listing {
    /// A folder or a zip that holds no cases but one zip stands for that zip.
    pub fn of(path: &Path) -> Result<Self> {
        let metadata = path
            .metadata()
            .with_context(|| format!("cannot read the cases in {path:?}"))?;
        let (mut listing, mut levels) = match metadata.is_dir() {
            true => (Self::of_folder(path, None)?, 0),
            false => (Self::of_zip(path)?, 1),
        };
        loop {
            let zips: Vec<&PathBuf> = listing.files.iter().filter(|file| is_zip(file)).collect();
            let (true, [zip]) = (listing.cases.is_empty(), &zips[..]) else {
                return Ok(listing);
            };
            levels += 1;
            ensure!(
                levels <= MOST_ZIP_LEVELS,
                "{path:?} has zips more than {MOST_ZIP_LEVELS} deep"
            );
            let mut inner = Self::of_zip(&listing.root.join(zip))?;
            let beside = listing
                .files
                .iter()
                .map(|file| (listing.root.join(file), listing.unpacked.clone()));
            inner.outer = beside.chain(listing.outer).collect();
            listing = inner;
        }
    }

    fn of_zip(path: &Path) -> Result<Self> {
        ensure!(is_zip(path), "{path:?} is neither a folder nor a zip");
        let folder = Arc::new(cleanup::scratch_folder()?);
        archive::unpack(path, folder.path())?;
        Self::of_folder(folder.path(), Some(Arc::clone(&folder)))
    }

    fn of_folder(root: &Path, unpacked: Option<Arc<TempDir>>) -> Result<Self> {
        let mut files = list_files(root)?;
        let text = |file: &PathBuf| file.to_string_lossy().into_owned();
        let mut paths: Vec<String> = files.iter().map(text).collect();
        let mut inputs_folder = None;
        let own_count = files.len();
        // The answers to a folder of inputs lie beside it.
        let absolute = std::path::absolute(root)?;
        let name = absolute.file_name().unwrap_or_default().to_string_lossy();
        if words::is_input_folder(&name) {
            paths
                .iter_mut()
                .for_each(|path| *path = format!("{name}/{path}"));
            inputs_folder = Some(&*name);
            for answers in words::answers_to(&name) {
                let folder = absolute.with_file_name(answers);
                for file in folder
                    .is_dir()
                    .then(|| list_files(&folder))
                    .transpose()?
                    .unwrap_or_default()
                {
                    paths.push(format!("{answers}/{}", text(&file)));
                    files.push(folder.join(file));
                }
            }
        }

        let (pairs, strays) = pairing::pair_up(&paths);
        let path = |file: usize| root.join(&files[file]);
        let own_pairs = pairs.into_iter().filter(|pair| pair.input < own_count);
        let mut cases: Vec<Case> = own_pairs
            .map(|pair| Case {
                _unpacked: unpacked.clone(),
                ..Case::new(pair.name, path(pair.input), pair.answer.map(path))
            })
            .collect();
        strip_folders(&mut cases, inputs_folder.into_iter().chain(USUAL_FOLDERS));
        sort(&mut cases);
        files.truncate(own_count);
        let strays = strays
            .into_iter()
            .filter_map(|file| files.get(file).cloned())
            .collect();
        Ok(Self {
            root: root.to_owned(),
            files,
            cases,
            strays,
            unpacked,
            outer: Vec::new(),
        })
    }
}

/// Takes each of `folders` off the start of the names, if all have it.
pub fn strip_folders<'a>(cases: &mut [Case], folders: impl IntoIterator<Item = &'a str>) {
    for prefix in folders.into_iter().map(|folder| format!("{folder}/")) {
        if cases.iter().all(|case| case.name.starts_with(&prefix)) {
            cases
                .iter_mut()
                .for_each(|case| drop(case.name.drain(..prefix.len())));
        }
    }
}

pub fn sort(cases: &mut [Case]) {
    sort::by(cases, |a, b| {
        natural_key(&a.name)
            .cmp(&natural_key(&b.name))
            .then(a.input.cmp(&b.input))
    });
}

pub fn is_zip(file: &Path) -> bool {
    words::extension(&file.to_string_lossy()) == "zip"
}

/// The files below `root`, relative to it.
pub fn list_files(root: &Path) -> Result<Vec<PathBuf>> {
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
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let may_be_case = path.extension().is_none() || words::looks_like_case(&name);
    path.is_symlink() && (name.starts_with('.') || !may_be_case)
}

/// Hidden files, and the parts of a problem package that hold inputs but no cases.
fn is_clutter(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let parent = entry.path().parent().unwrap_or(Path::new(""));
    let beside = |other: &str| parent.join(other).is_dir();
    if name.starts_with('.') || !entry.file_type().is_dir() {
        return name.starts_with('.');
    }
    match &*name {
        "__MACOSX" | "__pycache__" => true,
        // Kattis.
        "invalid_input" | "invalid_inputs" | "invalid_answer" | "invalid_output"
        | "valid_output" => beside("secret") || beside("sample"),
        "attachments" | "generators" | "statement" | "problem_statement" | "submissions"
        | "solution" | "include" => beside("data/secret") || beside("data/sample"),
        _ if name.contains("_validator") || name.contains("_visualizer") => beside("data"),
        _ if name.ends_with(".files") => entry.path().with_extension("in").is_file(),
        // Hydro.
        "additional_file" => beside("testdata"),
        // Library Checker.
        "gen" => beside("in") && beside("out"),
        // Polygon.
        "statements" | "statement-sections" | "files" | "stresses" => beside("tests"),
        _ => false,
    }
}
