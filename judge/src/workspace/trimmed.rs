//! Building one program of a package in a [view], with only the crates that it needs.

use super::cargo::choice;
use super::compile::{Job, Outcome};
use super::needs::Needs;
use super::solvers::Solvers;
use super::vendored::LIBRARY;
use super::view;
use crate::files::mirror::Mirror;
use crate::sort;
use crate::toolchain::{Dependency, Package, Target};
use std::collections::HashMap;
use std::fs;

/// Builds the job's only program with no more crates than it [needs](super::needs). None wherever
/// that is not sure to give the result of the whole build.
pub fn with_needed_crates(job: Job) -> Option<Outcome> {
    let (workspace, (package, target)) = (job.workspace, job.programs[0]);
    // A build script learns from every crate, and an example has further ones.
    let is_plain = target.is_bin() && !package.targets.iter().any(Target::is_custom_build);
    // A package at the root is a member of any view, and would add its features.
    let is_apart = (workspace.metadata.packages.iter())
        .all(|other| other.id == package.id || other.folder() != workspace.root);
    if !is_plain || !is_apart || removable(package).next().is_none() {
        return None;
    }
    let source = target.src_path.canonicalize().ok()?;
    let features = sort::entries(&package.features);
    let identity = (&source, &package.dependencies, &features);
    let identity = (identity, job.flags);
    let recalled = Needs::recall(identity).filter(|_| workspace.settled_lock().is_some());
    let mut needs = recalled.or_else(|| crates_of(job).map(Needs::none_of))?;
    let library = removable(package).find(|it| key(it) == LIBRARY && it.features.is_empty());
    let library = library.and_then(|library| library.path.as_deref());
    loop {
        let is_needed = |dependency: &&Dependency| !needs.unused.contains_key(key(dependency));
        let solvers = library.filter(|_| !needs.has_solvers && !needs.unused.contains_key(LIBRARY));
        let solvers = solvers.and_then(Solvers::of);
        // In a view a member is none, so Cargo would build it a second time.
        let is_member = |dependency: &Dependency| {
            let mut members = workspace.metadata.packages.iter().map(Package::folder);
            members.any(|folder| dependency.path.as_ref().is_some_and(|path| path == folder))
                && (key(dependency) != LIBRARY || solvers.is_none())
        };
        let mut needed = (package.dependencies.iter().filter(is_needed))
            .filter(|dependency| dependency.kind.is_none());
        if needed.any(is_member) || (needs.unused.is_empty() && solvers.is_none()) {
            needs.remember(identity);
            return None;
        }
        let view = view::without(workspace, package, &needs.unused, solvers.is_some()).ok()?;
        // Cargo would build again for sources at another path.
        let _turn = job.take_turn();
        let path = (view.lasting_path((&source, &workspace.metadata.target_directory))).ok()?;
        let outcomes = Job {
            view: Some(&path),
            ..job
        }
        .run();
        let _ = fs::remove_file(path);
        let outcome = outcomes.ok()?.pop()?;
        // The view ends with this build, so neither a program nor an error may rest on its place.
        match &outcome {
            Ok(program) if Mirror::is_named_in(&fs::read(program.executable()).ok()?) => {
                needs.unused.clear();
                needs.has_solvers = true;
            }
            Ok(_) => {
                needs.remember(identity);
                return Some(outcome);
            }
            Err(failure) if needs.learn(failure, solvers.as_ref()) => {}
            Err(failure) => {
                // A crate may have been given another name since it was last asked for.
                let mut names = crates_of(job)?;
                names.retain(|key, _| needs.unused.contains_key(key));
                if names != needs.unused {
                    needs.unused = names;
                    continue;
                }
                let is_in_code = failure.errors.iter().all(|error| {
                    let text = error.rendered.as_deref().unwrap_or_default();
                    !error.spans.is_empty() && !Mirror::is_named_in(text.as_bytes())
                });
                return (!failure.errors.is_empty() && is_in_code).then_some(outcome);
            }
        }
    }
}

/// What the manifest calls `dependency`.
fn key(dependency: &Dependency) -> &String {
    dependency.rename.as_ref().unwrap_or(&dependency.name)
}

/// The dependencies on which no feature or platform has a bearing.
fn removable(package: &Package) -> impl Iterator<Item = &Dependency> {
    package.dependencies.iter().filter(|dependency| {
        let mut parts = package.features.values().flatten();
        dependency.kind.is_none()
            && dependency.target.is_none()
            && !dependency.optional
            && !parts.any(|part| part.split(['/', '?']).next() == Some(key(dependency)))
    })
}

/// The removable dependencies of the job's package, each with its name in code. Asking Cargo also
/// settles the lock file.
fn crates_of(job: Job) -> Option<HashMap<String, String>> {
    let package = job.programs[0].0;
    let chosen = choice(&package.id);
    let layout = ["--prefix=none", "--color=never", "--format={lib} {p}"];
    let arguments = [&[&chosen, "--depth=1", "--edges=normal"], &layout[..]].concat();
    let tree = (job.workspace.ask(package, "tree", &arguments, job.flags)).ok()?;
    let name_in_code = |dependency: &Dependency| {
        let mut lines = tree.lines().skip(1).filter_map(|line| line.split_once(' '));
        let (library, _) = lines.find(|it| it.1.split(' ').next() == Some(&dependency.name))?;
        let name = dependency.rename.as_deref().unwrap_or(library);
        Some((key(dependency).clone(), name.replace('-', "_")))
    };
    // Cargo may not let a feature of the command line reach a crate that is listed for no platform.
    let is_plain = job.flags.features().all(|name| !name.contains('/'));
    is_plain.then(|| removable(package).filter_map(name_in_code).collect())
}
