//! A case, and choosing and ordering cases by name.

use crate::terminal::printable;
use anyhow::{Context, Result};
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use tempfile::TempDir;
use wildmatch::WildMatch;

#[derive(Clone, Debug)]
pub struct Case {
    /// The input's path below the folder, without its extension: `3`, `secret/large/01`.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    pub terms: Terms,
    /// Keeps the files of a case from a zip or a list in being.
    pub(super) _unpacked: Option<Arc<TempDir>>,
}

/// What the problem's settings say of one case.
#[derive(Clone, Debug, Default)]
pub struct Terms {
    /// The first subtask that has it.
    pub group: Option<String>,
    /// Its points there.
    pub worth: Option<f64>,
    pub time_limit: Option<Duration>,
    pub memory_bytes: Option<u64>,
    /// Whether a contest would run it again, under the looser limits of another subtask.
    pub has_looser_limits: bool,
    pub checker_args: Option<Vec<String>>,
}

impl Case {
    pub fn new(name: impl Into<String>, input: PathBuf, answer: Option<PathBuf>) -> Self {
        Self {
            name: name.into(),
            input,
            answer,
            terms: Terms::default(),
            _unpacked: None,
        }
    }

    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.answer.iter().chain([&self.input])
    }

    /// Whether its files are gone when the judge ends.
    pub fn is_temporary(&self) -> bool {
        self._unpacked.is_some()
    }

    /// Whether `pattern`, in which `*` and `?` are wild, fits the name.
    pub fn matches(&self, pattern: &str) -> bool {
        self.name == pattern || WildMatch::new(pattern).matches(&self.name)
    }
}

/// Finds cases by name at once, since a subtask may list thousands.
pub struct Index<'a> {
    cases: &'a [Case],
    by_name: HashMap<&'a str, usize>,
}

impl<'a> Index<'a> {
    pub fn new(cases: &'a [Case]) -> Self {
        let names = cases.iter().map(|case| case.name.as_str());
        let by_name = names.zip(0..).collect();
        Self { cases, by_name }
    }

    /// The position of the case called `pattern`, or else of each that it fits.
    pub fn select(&self, pattern: &str) -> Vec<usize> {
        match self.by_name.get(pattern) {
            Some(&position) => vec![position],
            None if pattern.contains(['*', '?']) => {
                let pattern = WildMatch::new(pattern);
                let fits = |&position: &usize| pattern.matches(&self.cases[position].name);
                (0..self.cases.len()).filter(fits).collect()
            }
            None => Vec::new(),
        }
    }
}

/// The cases that `patterns` name, or all of them if there is none. A name may leave out
/// the folders, or keep the `.in`.
pub fn pick(mut cases: Vec<Case>, patterns: &[String]) -> Result<Vec<Case>> {
    let mut picked = vec![patterns.is_empty(); cases.len()];
    for pattern in patterns {
        let stem = pattern.strip_suffix(".in").unwrap_or(pattern);
        let spellings = [pattern.clone(), stem.to_owned(), format!("*/{stem}")];
        let fits = |spelling: &&String| cases.iter().any(|case| case.matches(spelling));
        let spelling = spellings.iter().find(fits).with_context(|| {
            let names = cases.iter().map(|case| case.name.as_str());
            format!(
                "no case is named {pattern:?}{}",
                printable::suggestion(stem, names)
            )
        })?;
        for (case, picked) in cases.iter().zip(&mut picked) {
            *picked |= case.matches(spelling);
        }
    }
    let mut picked = picked.into_iter();
    cases.retain(|_| picked.next() == Some(true));
    Ok(cases)
}

/// Orders runs of digits by their value, however long they are, and other text by its bytes.
pub fn natural_key(name: &str) -> Vec<(usize, &[u8])> {
    let runs = name
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| match run[0] {
        b'0'..=b'9' => {
            let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
            (digits.len(), digits)
        }
        _ => (usize::MAX, run),
    })
    .collect()
}
