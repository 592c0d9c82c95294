//! Bringing a package into a problem: its cases, its settings and its programs.

use crate::cases::package::programs;
use crate::cases::store::{self, Stored};
use crate::cases::{Case, Package};
use crate::files::Version;
use crate::files::inspect::have_same_bytes;
use crate::files::staging::Staging;
use crate::judging::scoring::Scoring;
use crate::plan::{CaseArgs, own_tools};
use crate::settings::{self, Merger, Settings};
use crate::workspace::{Problem, Role};
use anyhow::{Context, Result};
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

const ROLES: [Role; 3] = [Role::Checker, Role::Interactor, Role::Validator];

pub struct Imported {
    pub package: Package,
    /// The name and the fate of each of its cases.
    pub stored: Vec<(String, Stored)>,
    /// The settings that went into `problem.toml`, and those that yielded to the user's own.
    pub settings: Merger,
}

pub fn import(problem: &Problem, path: &Path) -> Result<Imported> {
    let source = CaseArgs {
        cases: Some(path.to_owned()),
        ..CaseArgs::default()
    };
    let mut package = source.package(None)?;
    let version = Version::of(&problem.folder.join(settings::FILE_NAME)).ok();
    // What would stop the settings must stop the cases too, so it is found first.
    let own = if package.format.is_some() {
        problem.settings()?
    } else {
        Settings::default()
    };
    Scoring::new(&package.settings, &package.cases).context("cannot score the package")?;

    let stored = store::add_all(&problem.cases_folder, &package.cases)?;
    rename_cases(&mut package.settings, &package.cases, &stored);
    let mut merger = Merger::new(&own, own_tools(problem), &package.settings)?;
    let stated = toml::Table::try_from(&own)?;
    for role in ROLES {
        let (offered, own_path) = (program_in(&merger.left, role), program_in(&stated, role));
        if offered
            .zip(own_path)
            .is_some_and(|(offered, own)| is_copy(&problem.folder.join(own), &offered))
        {
            merger.left.remove(role.name());
        }
    }
    if !merger.taken.is_empty() {
        let mut staging = Staging::new(&problem.folder)?;
        for role in ROLES {
            let Some(program) = program_in(&merger.taken, role) else {
                continue;
            };
            let copy = copy_program(&staging, problem, role, &program)?;
            package.remarks.extend(obstacle(role, &program, &copy));
            merger.taken.insert(
                role.name().to_owned(),
                copy.to_string_lossy().as_ref().into(),
            );
        }
        settings::add_to_file(&mut staging, &problem.folder, version, &merger.taken)?;
        staging.commit()?;
    }
    package.remark_on_time_limit(&merger.apply(own)?);
    Ok(Imported {
        package,
        stored,
        settings: merger,
    })
}

fn program_in(settings: &toml::Table, role: Role) -> Option<PathBuf> {
    settings.get(role.name())?.as_str().map(PathBuf::from)
}

/// A case whose name was taken is known by another from now on.
fn rename_cases(settings: &mut Settings, cases: &[Case], stored: &[(String, Stored)]) {
    let names: HashMap<&String, &String> = cases
        .iter()
        .zip(stored)
        .map(|(case, stored)| (&case.name, &stored.0))
        .collect();
    let rename = |name: String| names.get(&name).map_or(name.clone(), |new| (*new).clone());
    fn rename_keys<T>(map: &mut BTreeMap<String, T>, rename: impl Fn(String) -> String) {
        *map = std::mem::take(map)
            .into_iter()
            .map(|(name, value)| (rename(name), value))
            .collect();
    }
    rename_keys(&mut settings.cases, rename);
    for subtask in &mut settings.subtasks {
        subtask.cases = subtask.cases.drain(..).map(rename).collect();
        rename_keys(&mut subtask.case_points, rename);
    }
}

/// Copies `program` to a new folder in `tools/`, and returns its path from the problem's folder.
fn copy_program(
    staging: &Staging,
    problem: &Problem,
    role: Role,
    program: &Path,
) -> Result<PathBuf> {
    let (mut home, mut number) = (Path::new("tools").join(role.name()), 1);
    while problem.folder.join(&home).symlink_metadata().is_ok() {
        number += 1;
        home.set_file_name(format!("{}-{number}", role.name()));
    }
    let (folder, files) = programs::files_of(program)?;
    for file in files {
        staging.add_copy(home.join(&file), &folder.join(file))?;
    }
    Ok(home.iter().chain(program.strip_prefix(folder)?).collect())
}

/// Whether an earlier import has brought `program` already.
fn is_copy(copy: &Path, program: &Path) -> bool {
    let (Ok((folder, files)), Ok((home, _))) =
        (programs::files_of(program), programs::files_of(copy))
    else {
        return false;
    };
    files
        .iter()
        .all(|file| have_same_bytes(&folder.join(file), &home.join(file)).unwrap_or(false))
}

/// What will keep the `copy` of `program` from running.
fn obstacle(role: Role, program: &Path, copy: &Path) -> Option<String> {
    let name = format!("the {} ({})", role.name(), copy.display());
    match programs::start_of(program) {
        Err(cause) => Some(format!("{name} cannot be run: {cause}")),
        Ok(_) => programs::lacks_testlib(program)
            .then(|| format!("{name} needs testlib. {}", programs::TESTLIB_ADVICE)),
    }
}
