//! Bringing a package into a problem: its cases, its settings and its programs.

use crate::cases::package::programs;
use crate::cases::store::{self, CaseStore, Stored};
use crate::cases::{Case, Package};
use crate::files::Version;
use crate::files::inspect::have_same_bytes;
use crate::files::staging::Staging;
use crate::judging::scoring::Scoring;
use crate::plan::{CaseArgs, left_unscored, with_own_tools};
use crate::settings::{self, Merged, Settings};
use crate::terminal::{printable, progress};
use crate::workspace::Problem;
use anyhow::{Context, Result};
use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::iter::zip;
use std::path::{Path, PathBuf};
use toml::Table;

const PROGRAMS: [&str; 3] = ["checker", "interactor", "validator"];

/// The name and the fate of each of a package's cases.
pub type Fates = Vec<(String, Stored)>;

#[derive(Default)]
pub struct Imported {
    pub package: Package,
    pub stored: Fates,
    /// The settings that went into `problem.toml`.
    pub taken: Table,
    /// Those that yielded to the user's own.
    pub left: Table,
}

/// The package's programs come along only with `trust`.
pub fn import(problem: &Problem, path: &Path, trust: bool) -> Result<Imported> {
    let source = CaseArgs {
        cases: Some(path.to_owned()),
        ..CaseArgs::default()
    };
    let mut package = source.package(None)?;
    let version = Version::of(&problem.folder.join(settings::FILE_NAME)).ok();
    if package.format.is_none() && package.settings.unread.is_none() {
        let stored = store::add_all(&problem.cases_folder, &package.cases)?;
        return Ok(Imported {
            package,
            stored,
            ..Imported::default()
        });
    }
    // What would stop the settings must stop the cases too, so it is found first.
    let before = problem.settings()?;
    let own = package.leaves_of(&before)?;
    let layer = with_own_tools(own.clone(), problem)?;
    Scoring::new(&package.settings, &package.cases).context("cannot score the package")?;

    let (stored, digests) = add_cases(problem, &mut package, &before)?;
    let mut offered = package.settings.clone();
    let names =
        zip(&package.cases, &stored).map(|(case, stored)| (case.name.clone(), stored.0.clone()));
    offered.rename_cases(&names.collect());
    let mut staging = Staging::new(&problem.folder)?;
    let has_copy = |stated: &Option<PathBuf>, program: &Option<PathBuf>| match (stated, program) {
        (Some(stated), Some(program)) => is_copy(&problem.folder.join(stated), program),
        (_, program) => program.is_none(),
    };
    let is_known = has_copy(&before.checker, &offered.checker)
        && has_copy(&before.interactor, &offered.interactor)
        && has_copy(&before.validator, &offered.validator);
    if !trust && !is_known {
        if let Some(name) = offered
            .validator
            .as_ref()
            .and_then(|program| program.file_name())
        {
            package.left.push(format!(
                "the validator {}, which needs --trust",
                name.display()
            ));
        }
        offered.withhold_programs();
    }

    let Merged {
        mut taken,
        mut overruled,
        ..
    } = Merged::new(&offered, &layer, &Settings::default())?;
    overruled.retain(|key, _| !(is_known && PROGRAMS.contains(&key)));
    let mut cases = package.cases.clone();
    zip(&mut cases, &stored).for_each(|(case, stored)| case.name.clone_from(&stored.0));
    let differing = stored
        .iter()
        .find(|stored| stored.1 == Stored::AnswerDiffers);
    let differing =
        differing.map(|(name, _)| format!("your answer to {name} is not the package's"));
    let left_out = left_unscored(&own, &offered, &cases).unwrap_or_default();
    taken.unscored = taken
        .unscored
        .or(left_out)
        .or(differing)
        .filter(|_| own.unscored.is_none());
    for (what, path) in taken.paths_mut() {
        let copy = copy_program(&staging, problem, &what, path)?;
        package.remarks.extend(obstacle(&what, path, &copy));
        *path = copy;
    }
    let taken = settings::record_import(
        &mut staging,
        &problem.folder,
        version,
        [&before, &own, &taken],
        digests,
    )?;
    staging.commit()?;
    Ok(Imported {
        package,
        stored,
        taken,
        left: overruled,
    })
}

/// Stores the package's cases. Its answers replace those that the import `before` wrote and the
/// user has not changed. Also returns the digests by which the next import will know them.
fn add_cases(
    problem: &Problem,
    package: &mut Package,
    before: &Settings,
) -> Result<(Fates, Vec<String>)> {
    let earlier: HashSet<&str> = before.imported_cases().collect();
    let mut store = CaseStore::open(&problem.cases_folder)?;
    drop_stale_cases(&mut store, package, &earlier)?;
    let (mut stored, mut digests, mut replaced) = (Vec::new(), Vec::new(), 0);
    for case in progress::bar("Saving", package.cases.len()).wrap_iter(package.cases.iter()) {
        let (name, mut fate) = store.add(case)?;
        let mut is_ours = fate == Stored::Added;
        if let (false, Some(old)) = (is_ours || earlier.is_empty(), store.case(&name)) {
            is_ours = earlier.contains(&*digest(package, &name, old)?);
        }
        if is_ours && fate == Stored::AnswerDiffers {
            store.replace_answer(&Case::new(&name, case.input.clone(), case.answer.clone()))?;
            (fate, replaced) = (Stored::AlreadyThere, replaced + 1);
        }
        if is_ours {
            digests.push(digest(package, &name, case)?);
        }
        stored.push((name, fate));
    }
    store.commit()?;
    if replaced > 0 {
        let answers = printable::counted(replaced, "answer");
        package.remarks.push(format!(
            "the package has replaced {answers} of an earlier import"
        ));
    }
    Ok((stored, digests))
}

/// Sets aside the cases that an `earlier` import wrote, the user has not changed, and `package`
/// no longer has.
fn drop_stale_cases(
    store: &mut CaseStore,
    package: &mut Package,
    earlier: &HashSet<&str>,
) -> Result<()> {
    if earlier.is_empty() || !package.has_all_cases() {
        return Ok(());
    }
    let offered = package.cases.iter();
    let offered = offered.map(|case| (store::file_name(&case.name), &case.input));
    let offered: HashMap<String, &PathBuf> = offered.collect();
    let mut stale = Vec::new();
    for case in store.cases() {
        // One whose name was taken has a number after it.
        let names = [
            &*case.name,
            case.name.rsplit_once('-').unwrap_or_default().0,
        ];
        let mut inputs = names.into_iter().filter_map(|name| offered.get(name));
        let is_offered = inputs.any(|input| have_same_bytes(input, &case.input).unwrap_or(true));
        if !is_offered
            && !case.is_temporary()
            && earlier.contains(&*digest(package, &case.name, case)?)
        {
            stale.push(case.clone());
        }
    }
    if !stale.is_empty() {
        package.remarks.push(format!(
            "the package no longer has {} of an earlier import, now in {}",
            printable::counted(stale.len(), "case"),
            printable::path(&store.set_aside(&stale)?)
        ));
    }
    Ok(())
}

/// Another Rust may hash otherwise, and another format does. The case then passes for the user's, and stays.
fn digest(package: &Package, name: &str, case: &Case) -> Result<String> {
    let mut hasher = DefaultHasher::new();
    for file in case.files() {
        let bytes = std::fs::read(file).with_context(|| format!("cannot read {file:?}"))?;
        (package.format, name, bytes).hash(&mut hasher);
    }
    Ok(format!("{:x}", hasher.finish()))
}

/// Copies `program` to a folder in `tools/`, unless one has it already, and returns its path from
/// the problem's folder.
fn copy_program(
    staging: &Staging,
    problem: &Problem,
    what: &str,
    program: &Path,
) -> Result<PathBuf> {
    let (folder, files) = programs::files_of(program)?;
    let entry = program.strip_prefix(folder)?;
    let (mut home, mut number) = (Path::new("tools").join(what), 1);
    loop {
        let copy: PathBuf = home.iter().chain(entry).collect();
        if problem.folder.join(&home).symlink_metadata().is_err() {
            staging.add_folder(&home)?;
            for file in files {
                staging.add_copy(home.join(&file), &folder.join(file))?;
            }
            return Ok(copy);
        }
        if is_copy(&problem.folder.join(&copy), program) {
            return Ok(copy);
        }
        number += 1;
        home.set_file_name(format!("{what}-{number}"));
    }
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
fn obstacle(what: &str, program: &Path, copy: &Path) -> Option<String> {
    if !PROGRAMS.contains(&what) {
        return None;
    }
    let name = format!("the {what} ({})", copy.display());
    match programs::start_of(program) {
        Err(cause) => Some(format!("{name} cannot be run: {cause}")),
        Ok(_) => programs::lacks_testlib(program)
            .then(|| format!("{name} needs testlib. {}", programs::TESTLIB_ADVICE)),
    }
}
