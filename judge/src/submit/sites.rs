//! How each online judge compiles Rust: our table, amended by the workspace's `sites.toml`.

use crate::files::saved_text;
use crate::terminal::printable;
use anyhow::{Context, Result, bail};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::Path;
use toml::Spanned;

const BUILT_IN: &str = include_str!("../../assets/bundle/sites.toml");
const FILE_NAME: &str = "sites.toml";
/// The newest version of the file that this judge reads.
const FORMAT: i64 = 1;

pub struct Site {
    pub name: String,
    pub edition: u16,
    /// For `rustc`.
    pub flags: Vec<String>,
    /// The packages that the site has, which are not inlined.
    pub crates: Vec<String>,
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
    edition: Option<Edition>,
    flags: Option<Vec<String>>,
    crates: Option<Vec<String>>,
    size_limit: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "toml::Value")]
struct Edition(u16);

impl TryFrom<toml::Value> for Edition {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        let written = value
            .as_str()
            .map_or_else(|| value.to_string(), str::to_owned);
        let known = [2018, 2021, 2024]
            .into_iter()
            .find(|known| known.to_string() == written);
        known
            .map(Self)
            .ok_or_else(|| format!("the edition is 2018, 2021 or 2024, not {value}"))
    }
}

impl Site {
    /// The site called `name`, as the workspace in the folder `workspace` knows it.
    pub fn find(name: &str, workspace: &Path) -> Result<Self> {
        let built_in: Table = toml::from_str(BUILT_IN).context("the built-in sites are broken")?;
        let path = workspace.join(FILE_NAME);
        let own: Table = match path.symlink_metadata() {
            Ok(_) => saved_text::read_toml(&path, FORMAT)?,
            Err(_) => Table::default(),
        };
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
            let line = saved_text::line_in_settings(
                &path,
                amended.map_or(0, |(key, _)| key.span().start),
            )?;
            bail!(
                "{}, line {line}: a new site needs `edition` and `size_limit`",
                path.display()
            );
        };
        Ok(Self {
            name: name.to_owned(),
            edition: edition.0,
            flags: entry
                .flags
                .or(base.flags)
                .unwrap_or_else(|| vec!["-O".to_owned()]),
            crates: entry.crates.or(base.crates).unwrap_or_default(),
            size_limit: size_limit.get(),
        })
    }
}
