//! Writing a package's keys into `problem.toml`, with the user's own keys and comments kept.

use super::file::{DIGESTS_KEY, FILE_NAME, FORMAT, LIMITS, RECORD_NAME, Settings};
use super::merge::subtract;
use crate::files::Version;
use crate::files::saved_text::{self, LARGEST_SETTINGS_FILE};
use crate::files::staging::Staging;
use anyhow::{Context, Result, ensure};
use std::collections::HashSet;
use std::path::Path;
use toml::Table;
use toml_edit::{DocumentMut, Item, TableLike, Value};

/// More would make the record too large to read.
const MOST_DIGESTS: usize = 10_000;

/// Stages a settings file that states `own` and `taken` where it now states `before`, and the
/// record of `taken` and of the `digests` of its cases.
/// `staging` starts at `problem_folder`, and `version` is the file's, if there
/// is one, from when `before` was read. Returns the keys that are new.
pub fn record_import(
    staging: &mut Staging,
    problem_folder: &Path,
    version: Option<Version>,
    [before, own, taken]: [&Settings; 3],
    mut digests: Vec<String>,
) -> Result<Table> {
    let mut record = Table::try_from(taken)?;
    let (stated, mut news) = (Table::try_from(before)?, record.clone());
    subtract(&mut news, &stated);
    let mut stale = stated.clone();
    subtract(&mut stale, &Table::try_from(own)?);
    subtract(&mut stale, &record);
    digests.truncate(MOST_DIGESTS);
    if news.is_empty() && stale.is_empty() && before.imported_cases().eq(&digests) {
        return Ok(news);
    }
    // A default that `judge new` wrote would read as the limit in force.
    for key in LIMITS
        .into_iter()
        .filter(|key| taken.assumed.is_some() && !stated.contains_key(*key))
    {
        stale.insert(key.to_owned(), 0.into());
    }

    let path = problem_folder.join(FILE_NAME);
    let text = match version {
        Some(_) => saved_text::read(&path, LARGEST_SETTINGS_FILE)?,
        None => format!("format = {FORMAT}\n"),
    };
    let text =
        rewritten(&text, &stale, &news).with_context(|| format!("cannot add to {path:?}"))?;
    staging.write_file(FILE_NAME, version, text.as_bytes())?;

    record.extend(own.imported.clone());
    if !digests.is_empty() {
        record.insert(DIGESTS_KEY.to_owned(), digests.join(" ").into());
    }
    record.insert("format".to_owned(), FORMAT.into());
    let text = format!(
        "# What `judge import` wrote into {FILE_NAME}. The next import replaces it.\n{record}"
    );
    let version = Version::of(&problem_folder.join(RECORD_NAME)).ok();
    staging.write_file(RECORD_NAME, version, text.as_bytes())?;
    Ok(news)
}

fn rewritten(text: &str, stale: &Table, news: &Table) -> Result<String> {
    let mut document: DocumentMut = text.parse()?;
    remove(document.as_table_mut(), stale, Some(news));
    let mut tables: DocumentMut = toml::to_string_pretty(news)?.parse()?;
    for key in news.keys() {
        let has_table = document
            .get(key)
            .and_then(Item::as_table_like)
            .is_some_and(|table| !table.is_empty());
        if tables[key].is_value() || has_table {
            insert(
                document.as_table_mut(),
                key,
                tables.remove(key).unwrap_or_default(),
            );
        } else {
            document.remove(key);
        }
    }
    // A comment goes with the key below it, but it is the user's.
    let kept = document.to_string();
    let lines: HashSet<&str> = kept.lines().collect();
    let comments = text
        .lines()
        .filter(|line| line.trim_start().starts_with('#') && !lines.contains(line));
    let comments = comments.collect::<Vec<_>>().join("\n");
    // As text, the tables go after all that the user wrote.
    let tables = tables.to_string();
    let mut parts = vec![kept.trim_end(), &comments, tables.trim()];
    parts.retain(|part| !part.is_empty());
    let text = parts.join("\n\n") + "\n";
    ensure!(
        (text.len() as u64) < LARGEST_SETTINGS_FILE,
        "it would grow past the limit of {LARGEST_SETTINGS_FILE} bytes"
    );
    Ok(text)
}

/// A key that `news` has too stays, so that its new value gets its place and its comment.
fn remove(table: &mut dyn TableLike, stale: &Table, news: Option<&Table>) {
    for (key, value) in stale {
        let new = news.and_then(|news| news.get(key));
        let is_gone = match (
            table.get_mut(key).and_then(Item::as_table_like_mut),
            value.as_table(),
        ) {
            (Some(inner), Some(stale)) => {
                remove(inner, stale, new.and_then(toml::Value::as_table));
                inner.is_empty()
            }
            _ => new.is_none(),
        };
        if is_gone {
            table.remove(key);
        }
    }
}

fn insert(table: &mut dyn TableLike, key: &str, new: Item) {
    match (table.get_mut(key), new) {
        (Some(old), Item::Table(new)) if old.is_table_like() => {
            let old = old.as_table_like_mut().expect("it is a table");
            new.into_iter()
                .for_each(|(key, item)| insert(old, &key, item));
        }
        (old, Item::Value(mut new)) => {
            if let Value::Array(list) = &mut new {
                list.fmt();
            }
            match old {
                Some(Item::Value(old)) => {
                    *new.decor_mut() = old.decor().clone();
                    *old = new;
                }
                _ => drop(table.insert(key, Item::Value(new))),
            }
        }
        // Inline, a table fits into one of any style.
        (_, new) => drop(table.insert(key, new.into_value().map_or_else(|item| item, Item::Value))),
    }
}
