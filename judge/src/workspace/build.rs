//! Building a workspace's programs, each as `cargo build --release` would in its package.

use super::cargo::{TOOLCHAIN_FILES, choice, folder_of};
use super::compile::{Job, Outcome};
use super::inputs;
use super::needs::Needs;
pub use super::options::Profile;
use super::options::{BuildArgs, ONLINE_JUDGE};
use super::problem::Binary;
use super::root::Workspace;
use super::solvers::Solvers;
use super::vendored::LIBRARY;
use super::view;
use crate::files::mirror::Mirror;
use crate::files::user_folders;
use crate::process::Program;
use anyhow::Result;
use cargo_metadata::{Dependency, DependencyKind, Package, Target};
use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::Path;

/// More programs than a solution and its helpers are built sooner together, with every crate.
const MOST_BUILT_ALONE: usize = 4;

/// Programs that stay as they were built, whatever is rebuilt later.
#[derive(Default)]
pub struct Built {
    /// Each binary as a program, or the compiler's message.
    pub programs: HashMap<Binary, Result<Program, String>>,
    pub profile: Profile,
    pub flags: BuildArgs,
}

/// Fails only if Cargo does for a reason that is no compile error.
pub fn build(
    workspace: Option<&Workspace>,
    binaries: &[&Binary],
    profile: Profile,
    flags: &BuildArgs,
) -> Result<Built> {
    let mut built = Built {
        programs: HashMap::new(),
        profile,
        flags: flags.clone(),
    };
    let Some(workspace) = workspace else {
        return Ok(built);
    };
    let mut add = |binary: &Binary, outcome: Outcome| -> Result<()> {
        let program = match outcome {
            Ok(program) => Ok(program),
            Err(failure) => Err(failure.message(&binary.name)?),
        };
        built.programs.insert(binary.clone(), program);
        Ok(())
    };
    let job = Job {
        workspace,
        programs: &[],
        profile,
        flags,
        view: None,
        rustc_flags: &[],
    };
    let mut groups: Vec<Group> = Vec::new();
    for &binary in binaries {
        let program = workspace.target_of(binary)?;
        let programs = &[program];
        if binary.is_on_site && !flags.local && asks_if_on_site(&binary.source) {
            let rustc_flags = &[ONLINE_JUDGE.to_owned()];
            add(
                binary,
                Job {
                    programs,
                    rustc_flags,
                    ..job
                }
                .run()?
                .remove(0),
            )?;
            continue;
        }
        if binaries.len() <= MOST_BUILT_ALONE
            && let Some(outcome) = with_needed_crates(Job { programs, ..job })
        {
            add(binary, outcome)?;
            continue;
        }
        let likeness = likeness(program.0, flags);
        let mut fitting = groups.iter_mut().filter(|it| it.likeness == likeness);
        match fitting.find(|group| group.has_room_for(program.0)) {
            Some(group) => group.add(binary, program),
            None => {
                let mut group = Group {
                    likeness,
                    ..Group::default()
                };
                group.add(binary, program);
                groups.push(group);
            }
        }
    }
    for group in groups {
        let programs = &group.programs;
        for (binary, outcome) in group.binaries.iter().zip(Job { programs, ..job }.run()?) {
            add(binary, outcome)?;
        }
    }
    Ok(built)
}

/// Whether any code at or below the folder of `source` names `ONLINE_JUDGE`. Few programs do, and
/// the rest can be built together.
fn asks_if_on_site(source: &Path) -> bool {
    let asks = |text: Vec<u8>| memchr::memmem::find(&text, b"ONLINE_JUDGE").is_some();
    inputs::rust_files(&source.with_file_name("")).any(|file| fs::read(file).is_ok_and(asks))
}

/// Programs that one call of Cargo builds just as it would build each of them.
#[derive(Default)]
struct Group<'a> {
    likeness: String,
    binaries: Vec<&'a Binary>,
    programs: Vec<(&'a Package, &'a Target)>,
    /// The package of each binary's name. Two of one name would be written to the same file.
    owners: HashMap<&'a str, &'a str>,
}

impl<'a> Group<'a> {
    fn has_room_for(&self, package: &Package) -> bool {
        let mut owners = names(package).filter_map(|name| self.owners.get(name));
        owners.all(|owner| *owner == package.name)
    }

    fn add(&mut self, binary: &'a Binary, program: (&'a Package, &'a Target)) {
        if !self.binaries.contains(&binary) {
            self.binaries.push(binary);
            self.programs.push(program);
            let owned = names(program.0).map(|name| (name, &*program.0.name));
            self.owners.extend(owned);
        }
    }
}

fn names(package: &Package) -> impl Iterator<Item = &str> {
    let binaries = package.targets.iter().filter(|target| target.is_bin());
    binaries.map(|target| &*target.name)
}

/// Cargo gives a crate the features that any package in the call asks for. So packages are alike
/// if they ask for the same, under the same configuration.
fn likeness(package: &Package, flags: &BuildArgs) -> String {
    let has_settings = |folder: &&Path| {
        let mut files = TOOLCHAIN_FILES.iter().chain(&[".cargo"]);
        files.any(|file| folder.join(file).exists())
    };
    let has_features = !package.features.is_empty() || !flags.for_cargo().is_empty();
    user_folders::key((
        &package.dependencies,
        folder_of(package).ancestors().find(has_settings),
        has_features.then_some(&package.id),
    ))
}

/// Builds the job's only program with no more crates than it [needs](super::needs). None wherever
/// that is not sure to give the result of the whole build.
fn with_needed_crates(job: Job) -> Option<Outcome> {
    let (workspace, (package, target)) = (job.workspace, job.programs[0]);
    // A build script learns from every crate, and an example has further ones.
    let is_plain = target.is_bin() && !package.targets.iter().any(Target::is_custom_build);
    // A package at the root is a member of any view, and would add its features.
    let is_apart = (workspace.metadata.packages.iter())
        .all(|other| other.id == package.id || folder_of(other) != workspace.root);
    if !is_plain || !is_apart || removable(package).next().is_none() {
        return None;
    }
    let identity = (&target.src_path, &package.dependencies, &package.features);
    let identity = (identity, job.flags);
    let recalled = Needs::recall(identity).filter(|_| workspace.settled_lock().is_some());
    let mut needs = recalled.or_else(|| crates_of(job).map(Needs::none_of))?;
    let library = removable(package).find(|it| key(it) == LIBRARY && it.features.is_empty());
    let library = library.and_then(|library| Some(library.path.as_ref()?.as_std_path()));
    loop {
        let is_needed = |dependency: &&Dependency| !needs.unused.contains_key(key(dependency));
        let solvers = library.filter(|_| !needs.has_solvers && !needs.unused.contains_key(LIBRARY));
        let solvers = solvers.and_then(Solvers::of);
        // In a view a member is none, so Cargo would build it a second time.
        let is_member = |dependency: &Dependency| {
            let mut members = workspace.metadata.packages.iter().map(folder_of);
            members.any(|folder| dependency.path.as_ref().is_some_and(|path| path == folder))
                && (key(dependency) != LIBRARY || solvers.is_none())
        };
        let mut needed = (package.dependencies.iter().filter(is_needed))
            .filter(|dependency| dependency.kind == DependencyKind::Normal);
        if needed.any(is_member) || (needs.unused.is_empty() && solvers.is_none()) {
            needs.remember(identity);
            return None;
        }
        let view = view::without(workspace, package, &needs.unused, solvers.is_some()).ok()?;
        let view_job = Job {
            view: Some(&view.folder),
            ..job
        };
        let outcome = view_job.run().ok()?.pop()?;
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
        dependency.kind == DependencyKind::Normal
            && dependency.target.is_none()
            && !dependency.optional
            && !parts.any(|part| part.split(['/', '?']).next() == Some(key(dependency)))
    })
}

/// The removable dependencies of the job's package, each with its name in code. Asking Cargo also
/// settles the lock file.
fn crates_of(job: Job) -> Option<BTreeMap<String, String>> {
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
