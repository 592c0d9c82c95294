//! Building a workspace's programs, each as `cargo build --release` would in its package.

use super::cargo::{TOOLCHAIN_FILES, folder_of};
use super::compile::{Job, Outcome};
use super::inputs;
pub use super::options::Profile;
use super::options::{BuildArgs, ONLINE_JUDGE};
use super::problem::Binary;
use super::root::Workspace;
use super::trimmed::with_needed_crates;
use crate::files::user_folders;
use crate::process::Program;
use anyhow::Result;
use cargo_metadata::{Package, Target};
use std::collections::HashMap;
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
