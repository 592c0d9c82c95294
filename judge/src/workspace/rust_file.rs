//! A Rust file outside a workspace of ours: a lone one, or a program of an ordinary Cargo package.
//! It is built in the cache, so its folder stays as it is.

use super::build;
use super::compile::Job;
use super::lone;
use super::manifest;
use super::options::{BuildArgs, Profile};
use super::problem::Binary;
use super::root::Workspace;
use crate::process::Program;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

/// The inner error is the compiler's message.
pub fn build(file: &Path, profile: Profile, flags: &BuildArgs) -> Result<Result<Program, String>> {
    let file = &real(file)?;
    if let Some((workspace, binary)) = owner(file, flags)? {
        let mut built = build::build(Some(&workspace), &[&binary], profile, flags)?;
        return Ok(built.programs.remove(&binary).expect("it was asked for"));
    }
    let build = |job: Job| Ok(job.run()?.remove(0));
    Ok(match lone::compile(file, profile, flags, build)?.1 {
        Ok(program) => Ok(program),
        Err(failure) => Err(failure.message(&file.to_string_lossy())?),
    })
}

/// The package of `file`, and the path by which that knows it.
pub fn package(file: &Path, flags: &BuildArgs) -> Result<(Workspace, PathBuf)> {
    let file = real(file)?;
    Ok(match owner(&file, flags)? {
        Some((workspace, binary)) => (workspace, binary.source),
        None => {
            let checked = lone::compile(&file, Profile::Release, flags, |job| job.check())?;
            (checked.0, file)
        }
    })
}

fn real(file: &Path) -> Result<PathBuf> {
    (file.canonicalize()).with_context(|| format!("cannot read {file:?}"))
}

fn owner(file: &Path, flags: &BuildArgs) -> Result<Option<(Workspace, Binary)>> {
    // Another package's broken manifest is nothing to a file that merely lies below it.
    let Some(Ok(enclosing)) = manifest::enclosing_package(file) else {
        return Ok(None);
    };
    let is_it = |source: &Path| real(source).is_ok_and(|it| it == file);
    let found = enclosing
        .metadata
        .programs()
        .find(|(_, it)| is_it(&it.src_path));
    let Some((package, target)) = found else {
        return Ok(None);
    };
    let binary = Binary {
        name: target.name.clone(),
        source: target.src_path.clone(),
        marks: flags.marks.clone(),
    };
    let folder = package.folder().to_owned();
    Ok(Some((enclosing.into_workspace(&folder)?, binary)))
}
