//! Building a workspace's programs, each as `cargo build --release` would in its package.

use super::cargo::TOOLCHAIN_FILES;
use super::compile::{Job, Outcome};
use super::on_site;
use super::options::BuildArgs;
pub use super::options::Profile;
use super::problem::Binary;
use super::root::Workspace;
use super::trimmed::with_needed_crates;
use crate::files::user_folders;
use crate::process::Program;
use crate::toolchain::{Package, Target};
use anyhow::Result;
use std::collections::HashMap;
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
        wrapper: None,
    };
    let mut groups: Vec<Group> = Vec::new();
    for &binary in binaries {
        let program = workspace.target_of(binary)?;
        let programs = &[program];
        let flags = flags.on_site(&binary.marks);
        let wrapper = on_site::wrapper(workspace, &binary.source, &flags)?;
        let asks =
            wrapper.is_some() || on_site::is_tested_in(&binary.source.with_file_name(""), &flags);
        let rustc_flags = Vec::from_iter(on_site::rustc_flags(&flags).filter(|_| asks));
        let alone = Job {
            programs,
            flags: &flags,
            rustc_flags: &rustc_flags,
            wrapper: wrapper.as_deref(),
            ..job
        };
        if binaries.len() <= MOST_BUILT_ALONE
            && let Some(outcome) = with_needed_crates(alone)
        {
            add(binary, outcome)?;
            continue;
        }
        if asks {
            add(binary, alone.run()?.remove(0))?;
            continue;
        }
        let likeness = likeness(program.0, &flags);
        let fits = |it: &Group| it.likeness == likeness && it.has_room_for(program.0);
        let at = groups.iter().position(fits).unwrap_or(groups.len());
        if at == groups.len() {
            groups.push(Group {
                likeness,
                flags,
                ..Group::default()
            });
        }
        groups[at].add(binary, program);
    }
    for group in groups {
        let (programs, flags) = (&group.programs, &group.flags);
        let job = Job {
            programs,
            flags,
            ..job
        };
        for (binary, outcome) in group.binaries.iter().zip(job.run()?) {
            add(binary, outcome)?;
        }
    }
    Ok(built)
}

/// Programs that one call of Cargo builds just as it would build each of them.
#[derive(Default)]
struct Group<'a> {
    likeness: String,
    flags: BuildArgs,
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
        package.folder().ancestors().find(has_settings),
        has_features.then_some(&package.id),
        &flags.marks.variable,
    ))
}
