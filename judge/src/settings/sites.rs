//! How each online judge compiles Rust: our table, amended by the workspace's `sites.toml`.

use crate::files::{inspect, saved_text};
use crate::sort;
use crate::terminal::printable;
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use std::collections::HashMap;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use toml::Spanned;

const BUILT_IN: &str = include_str!("../../assets/bundle/sites.toml");
const ATCODER_CRATES: &str = include_str!("../../assets/atcoder-crates.toml");
pub const DEFAULT_SITE: &str = "luogu";
/// The variable by which some sites tell a program that it runs there.
pub const ONLINE_JUDGE: &str = "ONLINE_JUDGE";
const FILE_NAME: &str = "sites.toml";
/// The newest version of the file that this judge reads.
const FORMAT: i64 = 1;

/// The compiler's flags that start no program and load no code, each with a value or without.
const PLAIN_FLAGS: [&str; 2] = ["-O", "-g"];
const VALUED_FLAGS: &str = "-A -D -F -W --allow --cap-lints --cfg --check-cfg --color \
    --deny --forbid --warn";
const CODEGEN_OPTIONS: &str = "code-model codegen-units debug-assertions debuginfo embed-bitcode \
    force-frame-pointers lto opt-level overflow-checks panic relocation-model strip target-cpu \
    target-feature";

pub struct Site {
    pub name: String,
    /// In rising order, and never empty.
    pub editions: Vec<u16>,
    /// For `rustc`.
    pub flags: Vec<String>,
    /// The packages that the site has, which are not inlined, and their versions where known.
    pub crates: HashMap<String, Option<String>>,
    /// In bytes.
    pub size_limit: usize,
    pub rust: Option<Release>,
    /// In bytes, if it is not the memory limit.
    pub stack_limit: Option<u64>,
    pub limits_reserved_memory: bool,
    /// The value of [`ONLINE_JUDGE`] there.
    pub online_judge: Option<String>,
}

/// A version of Rust, such as 1.88.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Release(u16, u16);

impl Release {
    /// The one that `text` begins with, as `1.88.0-x86_64` does.
    pub fn opening(text: &str) -> Option<Self> {
        let mut numbers = text.split(['.', '-', ' ']).map(|part| part.parse().ok());
        Some(Self(numbers.next()??, numbers.next()??))
    }
}

impl TryFrom<toml::Value> for Release {
    type Error = String;

    /// As a number, 1.70 would be 1.7.
    fn try_from(value: toml::Value) -> Result<Self, String> {
        let release = value.as_str().and_then(Self::opening);
        release
            .ok_or_else(|| format!("`rust` is a version in quotes, such as \"1.88\", not {value}"))
    }
}

impl std::fmt::Display for Release {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}.{}", self.0, self.1)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Table {
    #[serde(rename = "format")]
    _format: Option<i64>,
    sites: HashMap<Spanned<String>, Entry>,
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
    rust: Option<Release>,
    stack_limit: Option<NonZeroU64>,
    limits_reserved_memory: Option<bool>,
    online_judge: Option<String>,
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
        sort::ascending(&mut editions);
        Ok(Self(editions))
    }
}

impl Site {
    /// What its flags set with `--cfg`.
    pub fn conditions(&self) -> Vec<String> {
        let joined = self
            .flags
            .iter()
            .filter_map(|flag| flag.strip_prefix("--cfg="));
        let apart = self.flags.windows(2).filter(|pair| pair[0] == "--cfg");
        let conditions = joined.chain(apart.map(|pair| &*pair[1]));
        conditions.map(str::to_owned).collect()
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
            Ok(_) if inspect::is_another_users(&path) => {
                bail!(
                    "{path:?} belongs to another user, so it is not used: put a {FILE_NAME} of your own beside the solution"
                )
            }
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
        let mut entries = [&self.own.sites, &self.built_in.sites]
            .into_iter()
            .flat_map(sort::entries);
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
            let known = sort::distinct(known.map(|name| name.get_ref().as_str()));
            let hint = printable::suggestion(name, known.iter().copied());
            bail!(
                "there is no site {name:?}{hint}\nThe sites are {}. Add your own in {FILE_NAME}.",
                known.join(", ")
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
        let flags = (entry.flags.or(base.flags)).unwrap_or_else(|| vec!["-O".to_owned()]);
        check_flags(&flags).with_context(|| format!("in {}", path.display()))?;
        Ok(Site {
            name: name.to_owned(),
            editions: edition.0,
            flags,
            crates: crates.iter().map(versioned).collect(),
            size_limit: size_limit.get(),
            rust: entry.rust.or(base.rust),
            stack_limit: entry.stack_limit.or(base.stack_limit).map(NonZeroU64::get),
            limits_reserved_memory: entry.limits_reserved_memory.or(base.limits_reserved_memory)
                == Some(true),
            online_judge: entry.online_judge.or(base.online_judge),
        })
    }
}

/// A settings file may come with someone else's folder, so it must not name a linker or the like.
fn check_flags(flags: &[String]) -> Result<()> {
    let is_among = |word: &str, list: &str| list.split(' ').any(|known| known == word);
    let mut words = flags.iter().map(String::as_str);
    while let Some(word) = words.next() {
        if PLAIN_FLAGS.contains(&word) {
            continue;
        }
        let (flag, attached) = match word.starts_with("--") {
            true => word.split_once('=').unwrap_or((word, "")),
            false => word.split_at_checked(2).unwrap_or((word, "")),
        };
        let value = Some(attached)
            .filter(|it| !it.is_empty())
            .or_else(|| words.next());
        let value = value.unwrap_or("");
        let option = value.split('=').next().unwrap_or("").replace('_', "-");
        let is_harmless = match flag {
            "-C" | "--codegen" => is_among(&option, CODEGEN_OPTIONS),
            _ => is_among(flag, VALUED_FLAGS),
        };
        // The compiler reads more flags from `@FILE`.
        ensure!(
            is_harmless && !value.starts_with('@'),
            "a site's flags may only set conditions, lints and optimisation, since others can start a program. Take out {:?}",
            format!("{flag} {value}").trim_end()
        );
    }
    Ok(())
}
