//! Adding cases to a folder without overwriting or doubling any that it has.

use crate::cases::{self, Case};
use crate::staging::Staging;
use anyhow::{Context, Result, ensure};
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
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
}

impl CaseStore {
    /// `folder` need not exist.
    pub fn open(folder: &Path) -> Result<Self> {
        let mut store = Self {
            folder: folder.to_owned(),
            staging: Staging::new(folder)?,
            cases: HashMap::new(),
        };
        if folder.exists() {
            for case in cases::find(folder)? {
                if case.input.starts_with(folder) {
                    store.cases.insert(case.name.to_lowercase(), case);
                } else {
                    // A zip stands for the cases only while it is alone, so unpack it too.
                    store.add(&case)?;
                }
            }
        }
        Ok(store)
    }

    /// Adds `case` under its name, or as `NAME-2`, `NAME-3`… if another input has that name.
    /// Returns the name too. Its files must stay as they are until the commit.
    pub fn add(&mut self, case: &Case) -> Result<(String, Stored)> {
        self.add_as(case, |number| match number {
            1 => case.name.clone(),
            _ => format!("{}-{number}", case.name),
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
                let known = self.cases.get(&name.to_lowercase());
                return Ok((known.map_or(name, |case| case.name.clone()), stored));
            }
        }
    }

    /// `None` if the name belongs to something else.
    fn try_name(&mut self, case: &Case, name: &str) -> Result<Option<Stored>> {
        let [input, answer, other] = ["in", "out", "ans"].map(|kind| format!("{name}.{kind}"));
        let exists = |file: &str| self.folder.join(file).symlink_metadata().is_ok();
        let stored = match self.cases.get(&name.to_lowercase()) {
            None if exists(&input) || exists(&answer) || exists(&other) => return Ok(None),
            None => {
                self.staging.add_copy(input, &case.input)?;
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
                self.staging.add_copy(answer, original)?;
            }
            let mut case = case.clone();
            name.clone_into(&mut case.name);
            self.cases.insert(name.to_lowercase(), case);
        }
        Ok(Some(stored))
    }

    pub fn commit(self) -> Result<()> {
        self.staging.commit()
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

pub fn have_same_bytes(first: &Path, second: &Path) -> Result<bool> {
    let compare = || -> io::Result<bool> {
        let (mut first, mut second) = (
            BufReader::new(File::open(first)?),
            BufReader::new(File::open(second)?),
        );
        loop {
            let (left, right) = (first.fill_buf()?, second.fill_buf()?);
            let common = left.len().min(right.len());
            if common == 0 || left[..common] != right[..common] {
                return Ok(left.is_empty() && right.is_empty());
            }
            first.consume(common);
            second.consume(common);
        }
    };
    compare().with_context(|| format!("cannot compare {first:?} with {second:?}"))
}
