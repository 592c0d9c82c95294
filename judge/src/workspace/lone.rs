//! A Rust file of no package. It gets one in the cache, with the library and those of AtCoder's
//! crates that it [needs](super::needs).

use super::compile::{Failure, Job};
use super::needs::Needs;
use super::on_site;
use super::options::{BuildArgs, Profile};
use super::root::Workspace;
use super::solvers::Solvers;
use super::vendored::{ASSETS, LIBRARY, shelve};
use crate::files::user_folders;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use toml::{Table, Value};

const ATCODER_CRATES: &str = include_str!("../../assets/atcoder-crates.toml");
/// A lone file states no edition. These are tried in turn, since older code may use `gen`.
const EDITIONS: [&str; 2] = ["2024", "2021"];

/// Does `work` in each package that `file` might have. Returns the first in which it compiles, or
/// else the first in which it lacks no crate.
pub fn compile<T>(
    file: &Path,
    profile: Profile,
    flags: &BuildArgs,
    work: impl Fn(Job) -> Result<Result<T, Failure>>,
) -> Result<(Workspace, Result<T, Failure>)> {
    let crates: Table = ATCODER_CRATES.parse()?;
    let mut needs = Needs::recall(file).unwrap_or_else(|| {
        let names = crates.keys().map(String::as_str).chain([LIBRARY]);
        Needs::none_of(names.map(|it| (it.to_owned(), name_in_code(it))).collect())
    });
    // Messages and panics name the file as its owner would.
    let folder = file.parent().unwrap_or(file).display();
    let mut rustc_flags = vec![format!("--remap-path-prefix={folder}=")];
    rustc_flags.extend(on_site::rustc_flags(flags));
    let mut attempt = |edition: &str| -> Result<(Workspace, Result<T, Failure>)> {
        loop {
            let mut needed = crates.clone();
            needed.retain(|name, _| !needs.unused.contains_key(name));
            let mut solvers = None;
            if !needs.unused.contains_key(LIBRARY) {
                let library = library_for(file)?;
                solvers = (!needs.has_solvers)
                    .then(|| Solvers::of(&library))
                    .flatten();
                let (path, is_whole) = (library.to_string_lossy().into_owned(), solvers.is_none());
                let entry = toml::toml! { path = path default-features = is_whole };
                needed.insert(LIBRARY.into(), entry.into());
            }
            let workspace = package(file, edition, needed, flags)?;
            let wrapper = on_site::wrapper(&workspace, file, flags)?;
            let job = Job {
                workspace: &workspace,
                programs: &[workspace.metadata.program_at(file)?],
                profile,
                flags,
                view: None,
                rustc_flags: &rustc_flags,
                wrapper: wrapper.as_deref(),
            };
            let outcome = work(job)?;
            match &outcome {
                Ok(_) => needs.remember(file),
                Err(failure) if needs.learn(failure, solvers.as_ref()) => continue,
                Err(_) => {}
            }
            return Ok((workspace, outcome));
        }
    };
    let [newer, older] = EDITIONS;
    let first = attempt(newer)?;
    if first.1.is_ok() {
        return Ok(first);
    }
    let second = attempt(older)?;
    Ok(if second.1.is_ok() { second } else { first })
}

fn name_in_code(package: &str) -> String {
    match package {
        "ac-library-rs" => "ac_library".to_owned(),
        _ => package.replace('-', "_"),
    }
}

/// The library of the workspace that `file` lies in, or else the one that the judge carries.
fn library_for(file: &Path) -> Result<PathBuf> {
    let own = Workspace::root_around(file).map(|root| root.join(LIBRARY));
    if let Some(own) = own.filter(|library| library.join("Cargo.toml").is_file()) {
        return Ok(own);
    }
    // The library's manifest inherits from the workspace's.
    let is_part = |path: &str| path == "Cargo.toml" || path.starts_with("shared/");
    let files = ASSETS.iter().copied().filter(|(path, _)| is_part(path));
    Ok(shelve(&Vec::from_iter(files))?.join(LIBRARY))
}

fn package(file: &Path, edition: &str, crates: Table, flags: &BuildArgs) -> Result<Workspace> {
    // Packages of one name would take each other's place in the folder of builds.
    let name = format!("solution-{}", user_folders::key((file, edition)));
    let path = file.to_string_lossy().into_owned();
    let mut manifest = toml::toml! {
        [package]
        name = name
        edition = edition
        [[bin]]
        name = "solution"
        path = path
        [workspace]
        resolver = "3"
    };
    let declare = |feature: &str| (feature.to_owned(), Value::Array(Vec::new()));
    let features = flags.features().filter(|name| !name.contains('/'));
    let features = Table::from_iter(features.map(declare));
    manifest.insert("features".into(), features.into());
    manifest.insert("dependencies".into(), crates.into());
    let folder = shelve(&[("Cargo.toml", manifest.to_string().as_bytes())])
        .with_context(|| format!("cannot prepare to build {file:?}"))?;
    let workspace = Workspace::open(&folder)?.built_in_cache(&folder, None)?;
    if workspace.settled_lock().is_none() {
        // Crates that are already here need no network. If any is not, the build fetches it.
        workspace.cargo("generate-lockfile", |cargo| {
            cargo.arg("--offline");
        })?;
    }
    Ok(workspace)
}
