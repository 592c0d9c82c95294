//! A Rust file outside a workspace of ours: a lone one, or a binary of an ordinary Cargo package.
//! It is built in the cache, so nothing in its folder changes.

use super::build::{self, Profile};
use super::manifest::enclosing_package;
use super::problem::Binary;
use super::root::Workspace;
use super::slim::Slim;
use crate::files::user_folders;
use crate::process::Program;
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};

/// A lone file states no edition. These are tried in turn, since older code may use `gen`.
const EDITIONS: [&str; 2] = ["2024", "2021"];

/// The inner error is the compiler's message.
pub fn build(file: &Path, profile: Profile) -> Result<Result<Program, String>> {
    Ok(build_in_package(file, profile)?.1)
}

/// The package in which `file` compiles, if any does, and the path by which that knows it.
pub fn package(file: &Path) -> Result<(Workspace, PathBuf)> {
    Ok((
        build_in_package(file, Profile::Release)?.0,
        file.canonicalize()?,
    ))
}

fn build_in_package(file: &Path, profile: Profile) -> Result<(Workspace, Result<Program, String>)> {
    let file = &file
        .canonicalize()
        .with_context(|| format!("cannot read {file:?}"))?;
    let attempt = |slim: Slim| -> Result<(Workspace, Result<Program, String>)> {
        let workspace = open(&slim)?;
        let targets = &workspace.metadata.packages[0].targets;
        let name = targets
            .iter()
            .find(|target| target.is_bin())
            .context("it has no binary")?
            .name
            .clone();
        let binary = Binary {
            name,
            source: file.clone(),
        };
        let program = build::alone(&workspace, &workspace.root, &binary, profile)?;
        Ok((workspace, program))
    };
    // Another package's broken manifest is nothing to a file that merely lies below it.
    if let Some(Ok(metadata)) = enclosing_package(file) {
        for package in &metadata.packages {
            let mut programs = package
                .targets
                .iter()
                .filter(|target| target.is_bin() || target.is_example());
            if let Some(target) = programs.find(|target| target.src_path == *file) {
                return attempt(Slim::of(&metadata, package, target, |_| false)?);
            }
        }
    }
    let [newer, older] = EDITIONS;
    let first = attempt(Slim::lone(file, newer))?;
    if first.1.is_ok() {
        return Ok(first);
    }
    Ok(Some(attempt(Slim::lone(file, older))?)
        .filter(|second| second.1.is_ok())
        .unwrap_or(first))
}

fn open(slim: &Slim) -> Result<Workspace> {
    // All share one target folder, so a crate is compiled once.
    let settings = user_folders::cache("rust/.cargo")?.join("config.toml");
    if !settings.exists() {
        fs::write(settings, "build.target-dir = 'target'\n")?;
    }
    let workspace = Workspace::open(&slim.write(&user_folders::cache("rust/packages")?)?)?;
    if !workspace.root.join("Cargo.lock").exists() {
        // Crates that are already here need no network. If any is not, the build fetches it.
        let _ = workspace
            .cargo()
            .args(["generate-lockfile", "--offline"])
            .output();
    }
    Ok(workspace)
}
