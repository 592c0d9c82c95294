//! A package that the judge writes around one Rust binary, with only the crates that it names.
//!
//! It serves a lone file, which has no package; a binary of an ordinary package, whose folder
//! must not change and whose manifest often lists sixty crates; and a solution that should not
//! wait for a library that it does not use.

use super::mentions::Mentions;
use crate::files::user_folders;
use crate::process::cleanup;
use anyhow::{Context, Result};
use cargo_metadata::{Dependency, DependencyKind, Metadata, Package, Target};
use std::fs;
use std::path::{Path, PathBuf};
use toml::{Table, Value};

const ATCODER_CRATES: &str = include_str!("../../assets/atcoder-crates.toml");
/// AtCoder's crates, as the `[dependencies]` of a manifest.
pub fn atcoder_crates() -> Table {
    ATCODER_CRATES.parse().expect("the table is valid")
}

pub struct Slim {
    manifest: Table,
    /// The lock file whose versions it keeps.
    lock: Option<PathBuf>,
    source: PathBuf,
}

impl Slim {
    fn new(package: &str, binary: &str, source: &Path, edition: &str) -> Self {
        let path = source.to_string_lossy().into_owned();
        let manifest = toml::toml! {
            [package]
            name = package
            edition = edition
            [[bin]]
            name = binary
            path = path
            [workspace]
            resolver = "3"
        };
        Self {
            manifest,
            lock: None,
            source: source.to_owned(),
        }
    }

    /// For a file that belongs to no package, with the AtCoder crates that it names.
    pub fn lone(source: &Path, edition: &str) -> Self {
        let (mut crates, mentions) = (atcoder_crates(), Mentions::of(source));
        crates.retain(|name, _| mentions.names_crate(name));
        // Packages of one name would take each other's place in the target folder.
        let package = format!("solution-{}", user_folders::key((source, edition)));
        let mut slim = Self::new(&package, "solution", source, edition);
        slim.manifest.insert("dependencies".into(), crates.into());
        slim
    }

    /// For `binary` of `package`, with the dependencies that it names and those that `keep` wants.
    pub fn of(
        metadata: &Metadata,
        package: &Package,
        binary: &Target,
        keep: impl Fn(&Dependency) -> bool,
    ) -> Result<Self> {
        let source = binary.src_path.as_std_path();
        let mut slim = Self::new(&package.name, &binary.name, source, binary.edition.as_str());
        slim.set(&["package", "version"], package.version.to_string());
        slim.set(&["features"], Value::try_from(&package.features)?);
        let mut mentions = Mentions::of(source);
        for target in &package.targets {
            if target.is_lib() && mentions.names_crate(&target.name) {
                mentions.add_crate(target.src_path.as_std_path());
                slim.set(&["lib", "name"], target.name.as_str());
                slim.set(&["lib", "path"], target.src_path.as_str());
            } else if target.is_custom_build() {
                slim.set(&["package", "build"], target.src_path.as_str());
            }
        }
        for dependency in &package.dependencies {
            let name = dependency.rename.as_ref().unwrap_or(&dependency.name);
            let is_in_feature = package
                .features
                .values()
                .flatten()
                .any(|part| part.contains(name));
            let section = match dependency.kind {
                DependencyKind::Build => "build-dependencies",
                DependencyKind::Normal
                    if is_in_feature || keep(dependency) || mentions.names_crate(name) =>
                {
                    "dependencies"
                }
                _ => continue,
            };
            match dependency.target.as_ref().map(ToString::to_string) {
                Some(platform) => {
                    slim.set(&["target", &platform, section, name], entry(dependency))
                }
                None => slim.set(&[section, name], entry(dependency)),
            }
        }
        slim.inherit(metadata.workspace_root.as_std_path())?;
        Ok(slim)
    }

    /// Takes over the profiles, the patches and the locked versions of the workspace at `root`.
    fn inherit(&mut self, root: &Path) -> Result<()> {
        let mut original: Table = fs::read_to_string(root.join("Cargo.toml"))?.parse()?;
        let registries = original.get_mut("patch").and_then(Value::as_table_mut);
        for (_, patches) in registries.into_iter().flatten() {
            for (_, patch) in patches.as_table_mut().into_iter().flatten() {
                if let Some(Value::String(path)) = patch.get_mut("path") {
                    *path = root.join(&path).to_string_lossy().into_owned();
                }
            }
        }
        let sections =
            ["profile", "patch"].map(|name| Some((name.to_owned(), original.remove(name)?)));
        self.manifest.extend(sections.into_iter().flatten());
        self.lock = Some(root.join("Cargo.lock")).filter(|lock| lock.exists());
        Ok(())
    }

    fn set(&mut self, keys: &[&str], value: impl Into<Value>) {
        let (last, tables) = keys.split_last().expect("there is a key");
        let table = tables.iter().fold(&mut self.manifest, |table, &key| {
            let inner = table.entry(key).or_insert_with(|| Table::new().into());
            inner.as_table_mut().expect("only tables lead to a key")
        });
        table.insert((*last).to_owned(), value.into());
    }

    /// Writes it in `shelf`, unless it is there, and returns its folder. Whatever changes the
    /// package changes the folder too, so no judge rewrites what another is building.
    pub fn write(&self, shelf: &Path) -> Result<PathBuf> {
        let (manifest, lock) = (
            self.manifest.to_string(),
            self.lock.as_ref().map(fs::read).transpose()?,
        );
        let folder = shelf.join(user_folders::key((&manifest, &lock)));
        let write = || -> Result<()> {
            fs::create_dir_all(shelf)?;
            user_folders::evict(shelf);
            let scratch = cleanup::scratch_folder_in(shelf)?;
            fs::write(scratch.path().join("Cargo.toml"), &manifest)?;
            if let Some(lock) = &lock {
                fs::write(scratch.path().join("Cargo.lock"), lock)?;
            }
            let _ = fs::rename(scratch.path(), &folder);
            Ok(())
        };
        if !folder.exists() {
            write().with_context(|| format!("cannot prepare to build {:?}", self.source))?;
        }
        user_folders::mark_used(&folder);
        Ok(folder)
    }
}

/// `dependency` as a manifest states it, from any folder.
fn entry(dependency: &Dependency) -> Table {
    let Dependency {
        name,
        features,
        optional,
        uses_default_features,
        ..
    } = dependency.clone();
    let mut entry = toml::toml! {
        package = name
        features = features
        optional = optional
        default-features = uses_default_features
    };
    let mut add = |key: &str, value: &str| entry.insert(key.to_owned(), value.into());
    let git = dependency
        .source
        .as_deref()
        .and_then(|source| source.strip_prefix("git+"));
    match (&dependency.path, git) {
        (Some(path), _) => add("path", path.as_str()),
        (_, Some(url)) => {
            let (url, reference) = url.split_once('?').unwrap_or((url, ""));
            if let Some((kind, name)) = reference.split_once('=') {
                add(kind, &name.replace("%2F", "/"));
            }
            add("git", url)
        }
        _ => add("version", &dependency.req.to_string()),
    };
    if let Some(index) = &dependency.registry {
        add("registry-index", index);
    }
    entry
}
