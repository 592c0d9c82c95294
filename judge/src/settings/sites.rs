//! How each online judge compiles Rust: our table, amended by the workspace's `sites.toml`.

use crate::files::saved_text;
use crate::terminal::printable;
use anyhow::{Context, Result, bail};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use toml::Spanned;

const BUILT_IN: &str = include_str!("../../assets/bundle/sites.toml");
const ATCODER_CRATES: &str = include_str!("../../assets/atcoder-crates.toml");
pub const DEFAULT_SITE: &str = "luogu";
const FILE_NAME: &str = "sites.toml";
/// The newest version of the file that this judge reads.
const FORMAT: i64 = 1;

pub struct Site {
    pub name: String,
    /// In rising order, and never empty.
    pub editions: Vec<u16>,
    /// For `rustc`.
    pub flags: Vec<String>,
    /// The packages that the site has, which are not inlined, and their versions where known.
    pub crates: BTreeMap<String, Option<String>>,
    /// In bytes.
    pub size_limit: usize,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Table {
    #[serde(rename = "format")]
    _format: Option<i64>,
    sites: BTreeMap<Spanned<String>, Entry>,
}

/// An entry for a built-in site needs only the keys that it changes.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Entry {
    hosts: Option<Vec<String>>,
    edition: Option<Editions>,
    flags: Option<Vec<String>>,
    crates: Option<Vec<String>>,
    size_limit: Option<NonZeroUsize>,
}

/// One edition, or a list of them.
#[derive(Clone, Deserialize)]
#[serde(try_from = "toml::Value")]
struct Editions(Vec<u16>);

impl TryFrom<toml::Value> for Editions {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        let listed = value.as_array().filter(|list| !list.is_empty());
        let edition = |value: &toml::Value| {
            let written = value
                .as_str()
                .map_or_else(|| value.to_string(), str::to_owned);
            let known = [2018, 2021, 2024]
                .into_iter()
                .find(|known| known.to_string() == written);
            known.ok_or_else(|| format!("the edition is 2018, 2021 or 2024, not {value}"))
        };
        let listed = listed.map_or(std::slice::from_ref(&value), Vec::as_slice);
        let mut editions = listed.iter().map(edition).collect::<Result<Vec<_>, _>>()?;
        editions.sort_unstable();
        Ok(Self(editions))
    }
}

impl Site {
    /// The nearest of its editions to that of a solution.
    pub fn edition_for(&self, written: u16) -> u16 {
        let editions = self.editions.iter().copied();
        editions
            .min_by_key(|edition| edition.abs_diff(written))
            .unwrap_or(written)
    }

    /// Its version of the package `name`, if that is not compatible with `version`.
    pub fn other_version(&self, name: &str, version: &str) -> Option<&str> {
        let series = |version: &str| -> Vec<String> {
            let length = if version.starts_with("0.") { 2 } else { 1 };
            version.split('.').take(length).map(str::to_owned).collect()
        };
        let own = self.crates.get(name)?.as_deref();
        own.filter(|own| series(own) != series(version))
    }
}

/// The sites that a workspace knows.
pub struct Sites {
    built_in: Table,
    own: Table,
    path: PathBuf,
}

impl Sites {
    /// The sites of a `file` that has no workspace of ours, from the nearest folder that has any.
    pub fn above(file: &Path) -> Result<Self> {
        let folders = || file.ancestors().skip(1);
        let nearest = folders().find(|folder| folder.join(FILE_NAME).exists());
        Self::read(nearest.or(folders().next()).context("it has no folder")?)
    }

    pub fn read(workspace: &Path) -> Result<Self> {
        let mut built_in: Table =
            toml::from_str(BUILT_IN).context("the built-in sites are broken")?;
        let listed = |(name, entry): (String, toml::Value)| {
            let version = entry
                .get("version")
                .unwrap_or(&entry)
                .as_str()
                .unwrap_or("");
            format!("{name}@{}", version.trim_start_matches('='))
        };
        if let Some(atcoder) = built_in.sites.get_mut("atcoder") {
            atcoder.crates = Some(
                ATCODER_CRATES
                    .parse::<toml::Table>()?
                    .into_iter()
                    .map(listed)
                    .collect(),
            );
        }
        let path = workspace.join(FILE_NAME);
        let own = match path.symlink_metadata() {
            Ok(_) => saved_text::read_toml(&path, FORMAT)?,
            Err(_) => Table::default(),
        };
        Ok(Self {
            built_in,
            own,
            path,
        })
    }

    /// The name of the site that a problem's link leads to.
    pub fn of_link(&self, link: &str) -> Option<&str> {
        let address = link.split_once("://").map_or(link, |(_, address)| address);
        let host = format!(
            ".{}",
            address.split(['/', ':', '?', '#']).next()?.to_lowercase()
        );
        let is_at = |known: &String| host.ends_with(&format!(".{known}"));
        let mut entries = self.own.sites.iter().chain(&self.built_in.sites);
        let (name, _) = entries.find(|(_, entry)| entry.hosts.iter().flatten().any(is_at))?;
        Some(name.get_ref())
    }

    pub fn find(&self, name: &str) -> Result<Site> {
        let Self {
            built_in,
            own,
            path,
        } = self;
        let (base, amended) = (built_in.sites.get(name), own.sites.get_key_value(name));
        if base.is_none() && amended.is_none() {
            let known = built_in.sites.keys().chain(own.sites.keys());
            let known: std::collections::BTreeSet<&str> =
                known.map(|name| name.get_ref().as_str()).collect();
            let hint = printable::suggestion(name, known.iter().copied());
            bail!(
                "there is no site {name:?}{hint}\nThe sites are {}. Add your own in {FILE_NAME}.",
                Vec::from_iter(known).join(", ")
            );
        }
        let base = base.cloned().unwrap_or_default();
        let entry = amended.map(|(_, entry)| entry.clone()).unwrap_or_default();
        let (Some(edition), Some(size_limit)) = (
            entry.edition.or(base.edition),
            entry.size_limit.or(base.size_limit),
        ) else {
            let line =
                saved_text::line_in_settings(path, amended.map_or(0, |(key, _)| key.span().start))?;
            bail!(
                "{}, line {line}: a new site needs `edition` and `size_limit`",
                path.display()
            );
        };
        let versioned = |entry: &String| match entry.split_once('@') {
            Some((name, version)) => (name.to_owned(), Some(version.to_owned())),
            None => (entry.clone(), None),
        };
        let crates = entry.crates.or(base.crates).unwrap_or_default();
        Ok(Site {
            name: name.to_owned(),
            editions: edition.0,
            flags: entry
                .flags
                .or(base.flags)
                .unwrap_or_else(|| vec!["-O".to_owned()]),
            crates: crates.iter().map(versioned).collect(),
            size_limit: size_limit.get(),
        })
    }
}
