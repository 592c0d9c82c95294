//! Adding cases to a folder without overwriting or doubling any that it has.

use super::case::Case;
use super::find::Listing;
use super::package::Package;
use crate::files::Version;
use crate::files::inspect::have_same_bytes;
use crate::files::staging::Staging;
use crate::terminal::progress;
use anyhow::{Context, Result, ensure};
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

/// What became of a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stored {
    /// The case is new, or it gave an input that was there its answer.
    Added,
    AlreadyThere,
    /// The input is there with another answer, which stays.
    AnswerDiffers,
}

/// Nothing is written until [`Self::commit`].
pub struct CaseStore {
    folder: PathBuf,
    staging: Staging,
    /// By name in lower case, since some file systems see no difference.
    cases: HashMap<String, Case>,
    /// The files that are set aside, and whose names no new case has taken.
    leaving: HashMap<PathBuf, Version>,
}

impl CaseStore {
    /// `folder` need not exist.
    pub fn open(folder: &Path) -> Result<Self> {
        let mut store = Self {
            folder: folder.to_owned(),
            staging: Staging::new(folder)?,
            cases: HashMap::new(),
            leaving: HashMap::new(),
        };
        if !folder.exists() {
            return Ok(store);
        }
        let listing = Listing::of(folder)?;
        // A zip of plain cases stands for them only while it is alone, so it is unpacked too.
        // A package stays as it is, with its rules.
        let package = Package::zipped_in(folder)?;
        let stays = package.is_some();
        for case in package
            .into_iter()
            .flat_map(|package| package.cases)
            .chain(listing.cases)
        {
            if case.input.starts_with(folder) || stays {
                store.cases.insert(case.name.to_lowercase(), case);
            } else {
                store.add(&case)?;
            }
        }
        Ok(store)
    }

    /// Adds `case` under its name, or as `NAME-2`, `NAME-3`… if another input has that name.
    /// Returns the name too. Its files must stay as they are until the commit.
    pub fn add(&mut self, case: &Case) -> Result<(String, Stored)> {
        let name = file_name(&case.name);
        self.add_as(case, |number| match number {
            1 => name.clone(),
            _ => format!("{name}-{number}"),
        })
    }

    /// As [`Self::add`], trying `name(1)`, `name(2)` and so on.
    pub fn add_as(
        &mut self,
        case: &Case,
        name: impl Fn(usize) -> String,
    ) -> Result<(String, Stored)> {
        let mut number = 0;
        loop {
            number += 1;
            let name = name(number);
            if let Some(stored) = self.try_name(case, &name)? {
                let known = self.case(&name);
                return Ok((known.map_or(name, |case| case.name.clone()), stored));
            }
        }
    }

    /// `None` if the name belongs to something else.
    fn try_name(&mut self, case: &Case, name: &str) -> Result<Option<Stored>> {
        let [input, answer, other] = ["in", "out", "ans"].map(|kind| format!("{name}.{kind}"));
        let exists = |file: &str| {
            self.folder.join(file).symlink_metadata().is_ok()
                && !self.leaving.contains_key(Path::new(file))
        };
        let stored = match self.cases.get(&name.to_lowercase()) {
            None if exists(&input) || exists(&answer) || exists(&other) => return Ok(None),
            None => {
                self.stage(input, &case.input)?;
                Stored::Added
            }
            Some(known) if !have_same_bytes(&known.input, &case.input)? => return Ok(None),
            Some(known) => match (&known.answer, &case.answer) {
                (None, Some(_)) if known.input == self.folder.join(input) => Stored::Added,
                (None, Some(_)) => return Ok(None),
                (Some(old), Some(new)) if !have_same_bytes(old, new)? => Stored::AnswerDiffers,
                _ => Stored::AlreadyThere,
            },
        };
        if stored == Stored::Added {
            if let Some(original) = &case.answer {
                self.stage(answer, original)?;
            }
            let mut case = case.clone();
            name.clone_into(&mut case.name);
            self.cases.insert(name.to_lowercase(), case);
        }
        Ok(Some(stored))
    }

    fn stage(&mut self, file: String, original: &Path) -> Result<()> {
        match self.leaving.remove(Path::new(&file)) {
            Some(version) => self.staging.edit_file(file, version, &fs::read(original)?),
            None => self.staging.add_copy(file, original),
        }
    }

    /// Moves `cases` to a new hidden folder, where no run finds them, and returns that.
    pub fn set_aside(&mut self, cases: &[Case]) -> Result<PathBuf> {
        let mut names = (1..).map(|number| PathBuf::from(format!(".dropped-{number}")));
        let aside =
            (names.find(|name| !self.folder.join(name).exists())).expect("the names never end");
        for case in cases {
            self.cases.remove(&case.name.to_lowercase());
            for file in case.files() {
                let path = file.strip_prefix(&self.folder)?;
                self.leaving.insert(path.to_owned(), Version::of(file)?);
                self.staging.add_copy(aside.join(path), file)?;
            }
        }
        Ok(self.folder.join(aside))
    }

    pub fn case(&self, name: &str) -> Option<&Case> {
        self.cases.get(&name.to_lowercase())
    }

    pub fn cases(&self) -> impl Iterator<Item = &Case> {
        self.cases.values()
    }

    /// Gives the case of that name the answer of `case`. Returns its file, and what that held.
    pub fn replace_answer(&mut self, case: &Case) -> Result<(PathBuf, Vec<u8>)> {
        let known = self.case(&case.name);
        let files = known.and_then(|known| known.answer.clone().zip(case.answer.as_ref()));
        let (file, new) = files.context("there is no answer to replace")?;
        let path = (file.strip_prefix(&self.folder)).context("a zip holds the old answer")?;
        let (version, old) = (Version::of(&file)?, fs::read(&file)?);
        self.staging.edit_file(path, version, &fs::read(new)?)?;
        Ok((file, old))
    }

    pub fn commit(mut self) -> Result<()> {
        for (path, version) in self.leaving {
            self.staging.remove_file(&path, version)?;
        }
        self.staging.commit()
    }
}

/// Adds all of `cases` to `folder`, or none, and returns the name and the fate of each.
pub fn add_all(folder: &Path, cases: &[Case]) -> Result<Vec<(String, Stored)>> {
    let mut store = CaseStore::open(folder)?;
    let cases = progress::bar("Saving", cases.len()).wrap_iter(cases.iter());
    let stored = cases.map(|case| store.add(case)).collect::<Result<_>>()?;
    store.commit().map(|()| stored)
}

/// A case's name, which may come from any file, as a path that stays in its folder and in sight.
pub fn file_name(name: &str) -> String {
    const LONGEST_PART: usize = 200;
    let tame = |part: &str| {
        let part = part
            .trim_start_matches('.')
            .replace(|c: char| c.is_control() || c == '\\', "_");
        let fitting = part.char_indices().take_while(|(at, _)| *at < LONGEST_PART);
        fitting.map(|(_, c)| c).collect::<String>()
    };
    let parts: Vec<String> = name
        .split('/')
        .map(tame)
        .filter(|part| !part.is_empty())
        .collect();
    if parts.is_empty() {
        "case".to_owned()
    } else {
        parts.join("/")
    }
}

/// Refuses a name that the user typed, if its case would lie elsewhere or never be found.
pub fn check_name(name: &str) -> Result<()> {
    let is_plain = |c: char| c.is_alphanumeric() || "-_. ".contains(c);
    ensure!(
        (1..=100).contains(&name.len())
            && !name.starts_with(['.', '-'])
            && name.chars().all(is_plain),
        "{name:?} cannot name a case: use letters, digits, `-` and `_`, in at most 100 bytes"
    );
    Ok(())
}
