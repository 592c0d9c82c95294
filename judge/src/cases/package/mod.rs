//! A folder or a zip as a whole: its cases, and what its own files say of judging them.
//!
//! Each outside format is an adapter that translates its files to [`Settings`], the model
//! that `problem.toml` has too. A new format is one more file, and a row in [`ADAPTERS`].
//!
//! An adapter fails closed. It names every key that it applies or knows to be harmless, and
//! whatever else it meets stops the verdicts or the score.

mod bare;
mod contents;
mod document;
mod hydro;
mod kattis;
mod lists;
mod luogu;
mod polygon;
pub mod programs;
mod unread;
mod xml;
mod yaml;

use super::archive;
use super::case::Case;
use super::find::{self, Listing};
use crate::files::inspect::{self, have_same_bytes};
use crate::settings::{DEFAULT_MEMORY_LIMIT, DEFAULT_TIME_LIMIT, Settings};
use crate::sort;
use crate::terminal::printable;
use anyhow::{Context, Result};
use contents::Contents;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

pub use contents::Package;

/// Reads a package, and returns the name of its format, or `None` if it is not of that format.
type Adapter = fn(&mut Contents) -> Result<Option<&'static str>>;

const ADAPTERS: [Adapter; 5] = [
    polygon::read,
    kattis::read,
    hydro::read,
    luogu::read,
    bare::read,
];

impl Package {
    /// The cases at `path`, with the rules that come with them.
    pub fn read(path: &Path) -> Result<Self> {
        if lists::is_list(path) {
            return Self::default().with_list(path);
        }
        let loose = Self::of(Listing::of(path)?, path)?;
        let is_plain = loose.format.is_none() && loose.scratch.is_empty();
        match is_plain
            .then(|| Self::zipped_in(path))
            .transpose()?
            .flatten()
        {
            Some(package) => package.with_cases(loose.cases),
            None => Ok(loose),
        }
    }

    /// The package in the only zip in `folder`, if that is more than cases.
    pub(super) fn zipped_in(folder: &Path) -> Result<Option<Self>> {
        let mut zips = inspect::entries(folder);
        zips.retain(|file| find::is_zip(file));
        let is_telling = |file: &Path| {
            unread::is_known(file) || find::is_zip(file) || bare::may_be_checker(file)
        };
        match &zips[..] {
            [zip] if archive::has_entry(zip, is_telling) => {
                let package = Self::of(Listing::of(zip)?, zip)?;
                Ok(
                    (package.format.is_some() || package.settings.unread.is_some())
                        .then_some(package),
                )
            }
            _ => Ok(None),
        }
    }

    /// Adds those of `cases` that are no copies of its own.
    pub fn with_cases(mut self, cases: Vec<Case>) -> Result<Self> {
        let mut known: HashMap<String, Case> = self
            .cases
            .iter()
            .map(|case| (case.name.clone(), case.clone()))
            .collect();
        'cases: for mut case in cases {
            while let Some(other) = known.get(&case.name) {
                let has_no_other_answer = match (&case.answer, &other.answer) {
                    (Some(answer), Some(other)) => have_same_bytes(answer, other)?,
                    (answer, _) => answer.is_none(),
                };
                if has_no_other_answer && have_same_bytes(&case.input, &other.input)? {
                    continue 'cases;
                }
                case.name += "-2";
            }
            known.insert(case.name.clone(), case.clone());
            self.cases.push(case);
        }
        find::sort(&mut self.cases);
        Ok(self)
    }

    /// Judges the unlisted cases that lie directly in `folder` too, since that is where the user's
    /// own are saved.
    pub fn keep_saved_cases(&mut self, folder: &Path) {
        let saved = self
            .unlisted
            .extract_if(.., |case| case.input.parent() == Some(folder));
        self.cases.extend(saved);
        find::sort(&mut self.cases);
    }

    pub fn remark_on_unlisted(&mut self) {
        let names = self
            .unlisted
            .iter()
            .map(|case| PathBuf::from(&case.name))
            .collect();
        self.remark_on(
            "these are not among the package's cases, so they are left out",
            names,
        );
    }

    fn of(listing: Listing, path: &Path) -> Result<Self> {
        let mut contents = Contents::new(listing);
        'search: for root in possible_roots(&contents.listing) {
            contents.root = root;
            for adapter in ADAPTERS {
                let format = adapter(&mut contents)
                    .with_context(|| format!("cannot read the package {path:?}"))?;
                contents.package.format = format;
                if format.is_some() {
                    break 'search;
                }
            }
        }
        let (mut package, mut listing) = contents.finish();
        if package.format.is_none_or(|format| format == bare::FORMAT) {
            let files = unread::files(&listing);
            package.settings.unread = (!files.is_empty()).then(|| listed(files.clone()));
            package.remark_on(
                "these files were not read, so their rules do not apply",
                files,
            );
        }
        hoist_common_limits(&mut package.settings, listing.cases.len());
        if !package.unlisted.is_empty() {
            // The names are then those that the cases will have once they are imported.
            let before: Vec<String> = listing.cases.iter().map(|case| case.name.clone()).collect();
            find::strip_folders(&mut listing.cases, find::USUAL_FOLDERS);
            let after = listing.cases.iter().map(|case| case.name.clone());
            package
                .settings
                .rename_cases(&before.into_iter().zip(after).collect());
        }
        find::sort(&mut listing.cases);
        package.cases = listing.cases;
        package.assume_open_limits();
        let has_answers = package.cases.iter().any(|case| case.answer.is_some());
        let lone = package.cases.iter().filter(|case| {
            has_answers
                && case.answer.is_none()
                && case.input.extension().is_none_or(|kind| kind != "in")
        });
        let lone =
            lone.filter_map(|case| Some(case.input.strip_prefix(&listing.root).ok()?.to_owned()));
        listing.strays.extend(lone);
        package.remark_on(
            "these files look like cases, but each lacks its input or its answer",
            listing.strays,
        );
        package.scratch.extend(listing.unpacked);
        Ok(package)
    }

    /// What stays in force of a problem's `own` settings.
    pub fn leaves_of(&self, own: &Settings) -> Result<Settings> {
        match self.format {
            Some(format) => own.without_imported(format == bare::FORMAT),
            None => Ok(own.clone()),
        }
    }

    /// Whether it is a contest's whole set, and not some cases that a contestant has gathered.
    pub fn has_all_cases(&self) -> bool {
        let partial = [bare::FORMAT, lists::CPH, lists::CARGO_COMPETE];
        self.format.is_some_and(|format| !partial.contains(&format))
    }

    fn remark_on(&mut self, remark: &str, files: Vec<PathBuf>) {
        self.remarks
            .extend((!files.is_empty()).then(|| format!("{remark}: {}", listed(files))));
    }

    /// Where its adapter has not chosen, a limit that it leaves open is the judge's default.
    fn assume_open_limits(&mut self) {
        let settings = &mut self.settings;
        // A lone checker says nothing of a contest.
        let is_contests =
            self.format.is_some_and(|format| format != bare::FORMAT) || settings.unread.is_some();
        if is_contests && (settings.time_limit.is_none() || settings.memory_limit.is_none()) {
            let assumed = settings.assumed.get_or_insert_default();
            assumed.time_limit = assumed
                .time_limit
                .or(Some(DEFAULT_TIME_LIMIT))
                .filter(|_| settings.time_limit.is_none());
            assumed.memory_limit = assumed
                .memory_limit
                .or(Some(DEFAULT_MEMORY_LIMIT))
                .filter(|_| settings.memory_limit.is_none());
        }
    }
}

fn listed(mut files: Vec<PathBuf>) -> String {
    const MOST_NAMED: usize = 20;
    sort::ascending(&mut files);
    let names = files
        .iter()
        .take(MOST_NAMED)
        .map(|file| printable::path(file));
    let mut text = names.collect::<Vec<_>>().join(", ");
    if files.len() > MOST_NAMED {
        text += &format!(" and {} more", files.len() - MOST_NAMED);
    }
    text
}

/// The folders that hold every case, the innermost first. Then those that hold all but the ones
/// at the top, which the user may have saved beside a package.
fn possible_roots(listing: &Listing) -> Vec<PathBuf> {
    let all: Vec<&Path> = listing.cases.iter().map(|case| &*case.input).collect();
    let mut deeper = all.clone();
    deeper.retain(|input| input.parent() != Some(&listing.root));
    let mut roots = Vec::new();
    for inputs in [all, deeper] {
        let folders = inputs
            .first()
            .into_iter()
            .flat_map(|first| first.ancestors().skip(1));
        for folder in folders.take_while(|folder| folder.starts_with(&listing.root)) {
            if inputs.iter().all(|input| input.starts_with(folder))
                && !roots.contains(&folder.to_owned())
            {
                roots.push(folder.to_owned());
            }
        }
    }
    roots.extend(roots.is_empty().then(|| listing.root.clone()));
    roots
}

/// What every case states alike becomes the problem's own.
fn hoist_common_limits(settings: &mut Settings, case_count: usize) {
    let cases = &mut settings.cases;
    if cases.len() == case_count {
        hoist(
            &mut settings.time_limit,
            cases.values_mut().map(|case| &mut case.time_limit),
        );
        hoist(
            &mut settings.memory_limit,
            cases.values_mut().map(|case| &mut case.memory_limit),
        );
        hoist(
            &mut settings.checker_args,
            cases.values_mut().map(|case| &mut case.checker_args),
        );
    }
    cases.retain(|_, case| !case.is_empty());
}

fn hoist<'a, T: PartialEq + 'a>(
    common: &mut Option<T>,
    each: impl Iterator<Item = &'a mut Option<T>>,
) {
    let each: Vec<&mut Option<T>> = each.collect();
    if each
        .iter()
        .all(|value| value.is_some() && *value == each[0])
    {
        each.into_iter().for_each(|value| *common = value.take());
    }
}

#[cfg(test)]
mod tests;
