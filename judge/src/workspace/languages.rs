//! The languages other than Rust: our table of commands, amended by the user's.

use crate::files::{saved_text, user_folders};
use crate::process::{self, Program};
use crate::sort;
use anyhow::{Context, Result};
use serde::Deserialize;
use std::collections::HashMap;
use std::path::Path;

const BUILT_IN: &str = include_str!("../../assets/languages.toml");
const FILE_NAME: &str = "languages.toml";
/// The newest version of the file that this judge reads.
const FORMAT: i64 = 1;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Table {
    #[serde(rename = "format")]
    _format: Option<i64>,
    languages: HashMap<String, Language>,
}

#[derive(Clone, Hash, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Language {
    extensions: Vec<String>,
    pub build: Option<String>,
    /// Added to `build` under `--debug`.
    pub debug_flags: Option<String>,
    /// Added to `build` to define `ONLINE_JUDGE`.
    pub site_flags: Option<String>,
    /// Whether `build` reads no file of the user's but the source.
    #[serde(default)]
    pub standalone: bool,
    pub run: String,
}

impl Language {
    /// The language of `file`, by its extension. The user's entries come first.
    pub fn of(file: &Path) -> Result<Option<Self>> {
        let Some(extension) = file.extension().and_then(|extension| extension.to_str()) else {
            return Ok(None);
        };
        let own: Table = match user_folders::settings_file(FILE_NAME).filter(|path| path.exists()) {
            Some(path) => saved_text::read_toml(&path, FORMAT)?,
            None => Table::default(),
        };
        let built_in: Table = toml::from_str(BUILT_IN).context("the built-in languages")?;
        let tables = [own, built_in].map(|table| sort::entries(table.languages));
        let mut all = tables.into_iter().flatten().map(|(_, language)| language);
        let is_it = |known: &String| known.trim_start_matches('.') == extension;
        Ok(all.find(|language| language.extensions.iter().any(is_it)))
    }
}

/// `template` with `{source}`, `{name}` and `{out}` filled in. It is split into words first, so
/// that a path stays one word whatever it holds.
pub fn fill(template: &str, source: &Path, out: &Path) -> Result<Program> {
    let words = shlex::split(template)
        .with_context(|| format!("{template:?} in {FILE_NAME} has an unclosed quote"))?;
    let values = [
        ("{source}", source.as_os_str()),
        ("{name}", source.file_stem().unwrap_or_default()),
        ("{out}", out.as_os_str()),
    ];
    let filled = |word: &String| process::fill(word, &values);
    Program::from_words(&words.iter().map(filled).collect::<Vec<_>>())
}
