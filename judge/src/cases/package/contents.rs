//! The model of a package, and what an adapter has at hand to fill it in.

use super::document::Node;
use super::yaml;
use crate::cases::Case;
use crate::cases::find::Listing;
use crate::files::saved_text;
use crate::process::cleanup;
use crate::settings::Settings;
use crate::terminal::printable;
use anyhow::{Result, ensure};
use std::collections::{HashMap, HashSet};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use tempfile::TempDir;

/// The most that one YAML or XML file of a package's settings may hold.
pub const LARGEST_FILE: u64 = 1 << 20;

#[derive(Default)]
pub struct Package {
    /// In natural order.
    pub cases: Vec<Case>,
    /// Those that lie in its folder, but that its contest does not run.
    pub unlisted: Vec<Case>,
    /// Whose format it is in, if it is more than cases.
    pub format: Option<&'static str>,
    /// The paths of its programs are absolute.
    pub settings: Settings,
    /// What the user should know of its files.
    pub remarks: Vec<String>,
    /// The parts that have no bearing on a verdict, and that the judge has no use for.
    pub left: Vec<String>,
    /// Keeps its files in being.
    pub scratch: Vec<Arc<TempDir>>,
}

impl Package {
    /// Records that the contest's score cannot be known, and why.
    pub(super) fn unscored(&mut self, reason: impl Into<String>) {
        self.settings.unscored.get_or_insert_with(|| reason.into());
    }

    /// Records that no verdict can be given, and why.
    pub(super) fn unsupported(&mut self, reason: impl Into<String>) {
        self.settings
            .unsupported
            .get_or_insert_with(|| reason.into());
    }

    /// `known` has every key that the adapter applies, or that can change no result. Any other
    /// stops the verdicts, and the score even if the user then takes over the checking.
    pub(super) fn know(&mut self, node: &Node, known: &str) {
        if let Some(reason) = node.unknown_key(known) {
            self.unscored(reason.to_string());
            self.unsupported(reason.to_string());
        }
    }
}

pub struct Contents {
    /// The folder that is being tried as a package's.
    pub root: PathBuf,
    pub listing: Listing,
    pub package: Package,
    /// The position of each case, by its input.
    by_input: HashMap<PathBuf, usize>,
    names: HashSet<String>,
    /// The cases whose answer the package has named.
    answered: HashSet<usize>,
    /// The names of the cases that the contest runs, if the package tells.
    pub listed: HashSet<String>,
}

impl Contents {
    pub fn new(listing: Listing) -> Self {
        Self {
            root: listing.root.clone(),
            by_input: listing
                .cases
                .iter()
                .map(|case| case.input.clone())
                .zip(0..)
                .collect(),
            names: listing.cases.iter().map(|case| case.name.clone()).collect(),
            answered: HashSet::new(),
            listed: HashSet::new(),
            listing,
            package: Package::default(),
        }
    }

    pub fn has(&self, path: impl AsRef<Path>) -> bool {
        self.root.join(path).exists()
    }

    /// A YAML file from the root, if it is there.
    pub fn yaml(&self, path: impl AsRef<Path>) -> Result<Option<Node>> {
        let file = self.root.join(&path);
        let name = path.as_ref().to_string_lossy();
        let read = || {
            yaml::parse(
                &saved_text::read_lossy(&file, LARGEST_FILE)?,
                &name,
                LARGEST_FILE,
            )
        };
        file.is_file().then(read).transpose()
    }

    /// The cases below the root, each with its input's path from there.
    pub fn cases(&self) -> impl Iterator<Item = (&Case, &Path)> {
        let cases = self.listing.cases.iter();
        cases.filter_map(|case| Some((case, case.input.strip_prefix(&self.root).ok()?)))
    }

    /// A new folder with copies of the files at `paths`, if there are any.
    pub fn gather(&mut self, paths: &[String]) -> Result<Option<PathBuf>> {
        if paths.is_empty() {
            return Ok(None);
        }
        let folder = Arc::new(cleanup::scratch_folder()?);
        for path in paths {
            let file = self.inside(path)?;
            match file.file_name().filter(|_| file.is_file()) {
                Some(name) => drop(std::fs::copy(&file, folder.path().join(name))?),
                None => self.unsupported(format!("the package lacks its file {path}")),
            }
        }
        self.package.scratch.push(Arc::clone(&folder));
        Ok(Some(folder.path().to_owned()))
    }

    /// A path that one of the package's files gives, which must not lead out of it.
    pub fn inside(&self, path: &str) -> Result<PathBuf> {
        let mut parts = Path::new(path).components();
        ensure!(
            !path.is_empty()
                && parts.all(|part| matches!(part, Component::Normal(_) | Component::CurDir)),
            "the path {path:?} points outside the package"
        );
        Ok(self.root.join(path))
    }

    /// As [`Self::inside`], for a program, whose path must hold from any folder.
    pub fn program(&mut self, path: &str) -> Result<Option<PathBuf>> {
        let file = std::path::absolute(self.inside(path)?)?;
        if !file.exists() {
            self.unsupported(format!("the package lacks its program {path}"));
        }
        Ok(file.exists().then_some(file))
    }

    /// The name of the case with these files, whatever they are called. `None` if the input is
    /// not there.
    pub fn case(&mut self, input: &str, answer: Option<&str>) -> Result<Option<String>> {
        let file = self.inside(input)?;
        if !file.is_file() {
            return Ok(None);
        }
        let position = *self.by_input.entry(file.clone()).or_insert_with(|| {
            let stem = Path::new(input)
                .with_extension("")
                .to_string_lossy()
                .into_owned();
            let name = if self.names.insert(stem.clone()) {
                stem
            } else {
                input.to_owned()
            };
            self.listing.cases.push(Case {
                _unpacked: self.listing.unpacked.clone(),
                ..Case::new(name, file, None)
            });
            self.listing.cases.len() - 1
        });
        if let Some(answer) = answer {
            let answer = Some(self.inside(answer)?).filter(|file| file.is_file());
            if !self.answered.insert(position) && self.listing.cases[position].answer != answer {
                self.cannot_run(format!(
                    "{input} is listed with two answers, which is not supported"
                ));
            }
            self.listing.cases[position].answer = answer;
        }
        let name = &self.listing.cases[position].name;
        self.listed.insert(name.clone());
        Ok(Some(name.clone()))
    }

    /// Ends the reading. A file that the package has named as a case's is no stray.
    pub fn finish(mut self) -> (Package, Listing) {
        let used: HashSet<&PathBuf> = self.listing.cases.iter().flat_map(Case::files).collect();
        self.listing
            .strays
            .retain(|stray| !used.contains(&self.listing.root.join(stray)));
        let is_unlisted = |case: &mut Case| {
            !self.listed.is_empty()
                && case.input.starts_with(&self.root)
                && !self.listed.contains(&case.name)
        };
        self.package.unlisted = self.listing.cases.extract_if(.., is_unlisted).collect();
        (self.package, self.listing)
    }

    pub fn remark(&mut self, remark: impl Into<String>) {
        self.package.remarks.push(remark.into());
    }

    pub fn unsupported(&mut self, reason: impl Into<String>) {
        self.package.unsupported(reason);
    }

    pub fn unscored(&mut self, reason: impl Into<String>) {
        self.package.unscored(reason);
    }

    /// As [`Self::unsupported`], where no checker of the user's could make the score the contest's.
    pub fn cannot_run(&mut self, reason: impl Into<String>) {
        let reason = reason.into();
        self.package.unscored(&reason);
        self.unsupported(reason);
    }

    /// Lists those of `parts` that the package has as left behind.
    pub fn leave(&mut self, parts: &[&str]) {
        let present = parts.iter().filter(|part| self.root.join(part).exists());
        self.package.left.extend(present.map(ToString::to_string));
    }

    /// Withholds the score if the package lists `inputs` that it lacks.
    pub fn lacks(&mut self, inputs: &[String], advice: &str) {
        if !inputs.is_empty() {
            let names = printable::short_line(&inputs.join(", "), 60);
            self.package
                .unscored(format!("the package lacks {names}{advice}"));
        }
    }
}
