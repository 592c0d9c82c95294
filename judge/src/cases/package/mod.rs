//! A folder or a zip as a whole: its cases, and what its own files say of judging them.
//!
//! Each outside format is an adapter that translates its files to [`Settings`], the model
//! that `problem.toml` has too. A new format is one more file, and a row in [`ADAPTERS`].

mod contents;
mod document;
mod hydro;
mod kattis;
mod lists;
mod luogu;
mod polygon;
pub mod programs;
mod stock;
mod xml;
pub mod yaml;

use super::find::{self, Listing};
use crate::settings::Settings;
use crate::terminal::printable;
use anyhow::{Context, Result};
use contents::Contents;
use std::path::{Path, PathBuf};

pub use contents::Package;

/// Reads a package, and returns the name of its format, or `None` if it is not of that format.
type Adapter = fn(&mut Contents) -> Result<Option<&'static str>>;

const ADAPTERS: [Adapter; 4] = [polygon::read, kattis::read, hydro::read, luogu::read];

/// Files that say how to judge, so it must not go unsaid if they are not read.
const SETTINGS_FILES: &str = "problem.xml problem.yaml testdata.yaml test_group.yaml config.yaml \
    config.yml config.ini task.yaml problem.conf init.yml data.yml info.toml";
/// How far above a folder of cases the package that it is a part of is looked for.
const LEVELS_ABOVE: usize = 3;

impl Package {
    pub fn read(path: &Path) -> Result<Self> {
        if lists::is_list(path) {
            return Self::default().with_list(path);
        }
        let mut contents = Contents::new(Listing::of(path)?);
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
        if package.format.is_none() {
            package.remark_on(
                "these files were not read, so their rules do not apply",
                unread_settings(&listing),
            );
        }
        hoist_common_limits(&mut package.settings, listing.cases.len());
        find::sort(&mut listing.cases);
        package.cases = listing.cases;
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

    fn remark_on(&mut self, remark: &str, mut files: Vec<PathBuf>) {
        const MOST_NAMED: usize = 20;
        files.sort();
        let names = files
            .iter()
            .take(MOST_NAMED)
            .map(|file| printable::path(file));
        let mut text = format!("{remark}: {}", names.collect::<Vec<_>>().join(", "));
        if files.len() > MOST_NAMED {
            text += &format!(" and {} more", files.len() - MOST_NAMED);
        }
        self.remarks.extend((!files.is_empty()).then_some(text));
    }
}

/// The folders that hold every case, the innermost first.
fn possible_roots(listing: &Listing) -> Vec<PathBuf> {
    let Some(first) = listing.cases.first() else {
        return vec![listing.root.clone()];
    };
    let folders = first
        .input
        .ancestors()
        .skip(1)
        .take_while(|folder| folder.starts_with(&listing.root));
    let holds_all = |folder: &&Path| {
        listing
            .cases
            .iter()
            .all(|case| case.input.starts_with(folder))
    };
    folders.filter(holds_all).map(Path::to_owned).collect()
}

fn unread_settings(listing: &Listing) -> Vec<PathBuf> {
    let is_settings = |file: &&PathBuf| {
        SETTINGS_FILES
            .split_whitespace()
            .any(|name| file.ends_with(name))
    };
    let mut files: Vec<PathBuf> = listing.files.iter().filter(is_settings).cloned().collect();
    if let (None, Ok(root)) = (&listing.unpacked, std::path::absolute(&listing.root)) {
        let above = root.ancestors().skip(1).take(LEVELS_ABOVE);
        let above =
            above.flat_map(|folder| ["problem.xml", "problem.yaml"].map(|name| folder.join(name)));
        files.extend(above.filter(|file| file.is_file()));
    }
    files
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
