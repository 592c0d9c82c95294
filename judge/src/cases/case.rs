//! A case, and choosing and ordering cases by name.

use crate::terminal::printable;
use anyhow::{Context, Result};
use std::path::PathBuf;
use std::sync::Arc;
use tempfile::TempDir;
use wildmatch::WildMatch;

#[derive(Clone, Debug)]
pub struct Case {
    /// The input's path below the folder, without its extension: `3`, `secret/large/01`.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    /// Keeps the files of a case from a zip in being.
    pub(super) _unpacked: Option<Arc<TempDir>>,
}

impl Case {
    pub fn new(name: impl Into<String>, input: PathBuf, answer: Option<PathBuf>) -> Self {
        Self {
            name: name.into(),
            input,
            answer,
            _unpacked: None,
        }
    }

    /// Whether `pattern`, in which `*` and `?` are wild, fits the name.
    pub fn matches(&self, pattern: &str) -> bool {
        self.name == pattern || WildMatch::new(pattern).matches(&self.name)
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
