//! Adding keys to a `problem.toml`, with the user's own keys and comments left as they are.

use super::file::{FILE_NAME, FORMAT};
use crate::files::Version;
use crate::files::saved_text::{self, LARGEST_SETTINGS_FILE};
use crate::files::staging::Staging;
use anyhow::{Context, Result, ensure};
use std::path::Path;
use toml_edit::{DocumentMut, Item, Value};

/// Stages the settings file of `problem_folder` with `keys` in it. `staging` starts there, and
/// `version` is the file's, if there is one, from when the keys were chosen.
pub fn add_to_file(
    staging: &mut Staging,
    problem_folder: &Path,
    version: Option<Version>,
    keys: &toml::Table,
) -> Result<()> {
    let path = problem_folder.join(FILE_NAME);
    let text = match version {
        Some(_) => saved_text::read(&path, LARGEST_SETTINGS_FILE)?,
        None => format!("format = {FORMAT}\n"),
    };
    let text = with_keys(&text, keys).with_context(|| format!("cannot add to {path:?}"))?;
    match version {
        Some(version) => staging.edit_file(FILE_NAME, version, text.as_bytes()),
        None => staging.add_file(FILE_NAME, text.as_bytes()),
    }
}

fn with_keys(text: &str, keys: &toml::Table) -> Result<String> {
    let mut document: DocumentMut = text.parse()?;
    let mut tables: DocumentMut = toml_edit::ser::to_string_pretty(keys)?.parse()?;
    for key in keys.keys() {
        if !tables[key].is_value() {
            // It can be there only as an empty list or table.
            document.remove(key);
        } else if let Some(Item::Value(mut value)) = tables.remove(key) {
            shorten(&mut value);
            if let Some(old) = document.get(key).and_then(Item::as_value) {
                *value.decor_mut() = old.decor().clone();
            }
            document[key] = Item::Value(value);
        }
    }
    // As text, the tables go after all that the user wrote.
    let text = format!(
        "{}\n\n{}",
        document.to_string().trim_end(),
        tables.to_string().trim()
    );
    ensure!(
        (text.len() as u64) < LARGEST_SETTINGS_FILE,
        "it would grow past the limit of {LARGEST_SETTINGS_FILE} bytes"
    );
    Ok(text.trim_end().to_owned() + "\n")
}

/// Puts a list on one line.
fn shorten(value: &mut Value) {
    if let Value::Array(list) = value {
        list.fmt();
    }
}
