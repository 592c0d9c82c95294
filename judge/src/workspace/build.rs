//! Building binaries with Cargo, so that one that fails stops no other.

use super::problem::Binary;
use super::root::Workspace;
use super::shortcut::Shortcut;
use super::vendored;
use crate::files::{turn, user_folders};
use crate::process::{Program, cleanup, disk};
use crate::terminal::{printable, progress};
use anyhow::{Context, Result, bail};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{CompilerMessage, Message};
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Profile {
    #[default]
    Release,
    /// Release with overflow checks and debug assertions.
    Checked,
}

/// Programs that stay as they were built, whatever is rebuilt later.
#[derive(Default)]
pub struct Built {
    /// Each binary as a program, or the compiler's message.
    pub programs: HashMap<Binary, Result<Program, String>>,
    pub profile: Profile,
}

impl Built {
    /// For a plan that has no workspace.
    pub fn nothing(profile: Profile) -> Self {
        Self {
            programs: HashMap::new(),
            profile,
        }
    }
}

/// Fails only if Cargo does for a reason that is no compile error.
pub fn build(workspace: &Workspace, binaries: &[&Binary], profile: Profile) -> Result<Built> {
    // One call of Cargo is the quickest way to build more than a solution and its helpers.
    const MOST_BUILT_ALONE: usize = 4;
    let (mut built, mut together) = (Built::nothing(profile), Vec::new());
    for &binary in binaries {
        let shortcut =
            (binaries.len() <= MOST_BUILT_ALONE).then(|| Shortcut::find(workspace, binary));
        if let Some(shortcut) = shortcut.transpose()?.flatten() {
            let program = alone(workspace, &shortcut.folder, binary, profile)?;
            if !program
                .as_ref()
                .is_err_and(|errors| shortcut.may_have_caused(errors))
            {
                built.programs.insert(binary.clone(), program);
                continue;
            }
        }
        together.push(binary);
    }
    if together.is_empty() {
        return Ok(built);
    }
    let mut arguments = vec!["--keep-going"];
    // With `--workspace` a library has the same features whichever binaries are asked for.
    // Other programs are left out, since checking their dependencies delays the first verdict.
    arguments.push("--workspace");
    let problems = workspace.root.join("problems");
    for package in &workspace.metadata.packages {
        if !package.manifest_path.starts_with(&problems)
            && package.targets.iter().any(|target| target.is_bin())
        {
            arguments.extend(["--exclude", &package.name]);
        }
    }
    arguments.extend(together.iter().flat_map(|binary| ["--bin", &binary.name]));
    built
        .programs
        .extend(compile(workspace, "build", &arguments, &together, profile)?);
    Ok(built)
}

/// Builds the [slim](super::slim) package in `folder`, with the settings of `workspace`.
pub(super) fn alone(
    workspace: &Workspace,
    folder: &Path,
    binary: &Binary,
    profile: Profile,
) -> Result<Result<Program, String>> {
    let manifest = format!("--manifest-path={}/Cargo.toml", folder.display());
    let target = format!("--target-dir={}", workspace.metadata.target_directory);
    // Messages and panics name the file as its owner would.
    let home = binary
        .source
        .ancestors()
        .find(|folder| folder.join("Cargo.toml").exists());
    let home = Some(&*workspace.root)
        .filter(|root| binary.source.starts_with(root))
        .or(home)
        .or(binary.source.parent());
    let shorten = format!("--remap-path-prefix={}=", home.unwrap_or(folder).display());
    let arguments = [&manifest, &target, "--bin", &binary.name, "--", &shorten];
    // Cargo goes by a file's time, and so would miss an older file that has taken its place.
    let (record, now) = (
        folder.join("built-from"),
        user_folders::key(fs::read(&binary.source)?),
    );
    if fs::read_to_string(&record).is_ok_and(|before| before != now) {
        let time = |file: &Path| file.metadata()?.modified();
        if time(&binary.source)? <= time(&record)? {
            let _turn = turn::take(workspace.metadata.target_directory.as_ref());
            let package = workspace
                .target_of(binary)
                .map_or(&workspace.metadata.packages[0], |found| found.0);
            let clean = [
                "clean",
                "--release",
                &manifest,
                &target,
                "--package",
                &package.name,
            ];
            workspace.cargo().args(clean).output()?;
        }
    }
    let mut programs = compile(workspace, "rustc", &arguments, &[binary], profile)?;
    fs::write(record, now)?;
    Ok(programs.remove(binary).expect("it was asked for"))
}

fn compile(
    workspace: &Workspace,
    verb: &str,
    arguments: &[&str],
    binaries: &[&Binary],
    profile: Profile,
) -> Result<HashMap<Binary, Result<Program, String>>> {
    let call = |settings: &[String]| {
        let mut cargo = workspace.cargo();
        cargo.args([verb, "--release", "--quiet", "--message-format=json"]);
        cargo.args(settings).args(arguments);
        cargo
    };
    // No other judge may rebuild a program before it has been copied.
    let target = workspace.metadata.target_directory.as_std_path();
    let _turn = turn::take(target);
    if profile == Profile::Release {
        return run(call(&[]), binaries, target);
    }
    let programs = run(call(&checks(workspace, binaries)), binaries, target);
    // Scripts expect the plain programs in `target/release`.
    let _ = call(&[]).output();
    programs
}

/// Cargo's flags for checks in the user's own code. Crates and the library as it is shipped keep
/// their release builds, which saves most of a minute.
fn checks(workspace: &Workspace, binaries: &[&Binary]) -> Vec<String> {
    let is_shipped = |name: &str| name == "shared" && vendored::is_as_shipped(&workspace.root);
    let owners = binaries
        .iter()
        .filter_map(|binary| workspace.target_of(binary));
    let mut packages: Vec<&String> = owners.map(|(package, _)| &package.name).collect();
    let libraries = workspace
        .metadata
        .packages
        .iter()
        .flat_map(|package| &package.dependencies);
    let libraries =
        libraries.filter(|library| library.path.is_some() && !is_shipped(&library.name));
    packages.extend(libraries.map(|library| &library.name));
    packages.sort();
    packages.dedup();
    let flags = |name: &&String| {
        ["overflow-checks", "debug-assertions"]
            .map(|check| format!("--config=profile.release.package.{name}.{check}=true"))
    };
    packages.iter().flat_map(flags).collect()
}

fn run(
    mut cargo: Command,
    binaries: &[&Binary],
    target: &Path,
) -> Result<HashMap<Binary, Result<Program, String>>> {
    let spinner = progress::spinner("Building");
    let output = cargo.output().context("cannot run `cargo`")?;
    drop(spinner);
    cleanup::wait_if_interrupted();

    let mut executables: HashMap<PathBuf, PathBuf> = HashMap::new();
    let mut errors: Vec<CompilerMessage> = Vec::new();
    for message in Message::parse_stream(output.stdout.as_slice()) {
        match message? {
            Message::CompilerArtifact(artifact) => {
                executables.extend(
                    artifact
                        .executable
                        .map(|file| (artifact.target.src_path.into(), file.into())),
                );
            }
            Message::CompilerMessage(error) if error.message.level == DiagnosticLevel::Error => {
                errors.push(error);
            }
            _ => {}
        }
    }
    if !output.status.success() {
        disk::check_room(target)?;
    }
    let mut built = HashMap::new();
    for &binary in binaries {
        let result = match executables.get(&binary.source) {
            Some(file) => Ok(Program::copy_of(file)?),
            None => Err(compile_errors(binary, &errors, &output.stderr)?),
        };
        built.insert(binary.clone(), result);
    }
    Ok(built)
}

/// The errors in `binary` itself, or else those in the libraries.
fn compile_errors(binary: &Binary, errors: &[CompilerMessage], stderr: &[u8]) -> Result<String> {
    let rendered = |wanted: &dyn Fn(&CompilerMessage) -> bool| -> String {
        let errors = errors.iter().filter(|error| wanted(error));
        errors
            .filter_map(|error| error.message.rendered.as_deref())
            .collect()
    };
    let mut text = rendered(&|error| error.target.src_path == binary.source);
    if text.is_empty() {
        text = rendered(&|error| !error.target.is_bin());
    }
    if text.is_empty() {
        bail!(
            "Cargo could not build {}:\n{}",
            binary.name,
            String::from_utf8_lossy(stderr).trim()
        );
    }
    if let Some(line) = text
        .lines()
        .next()
        .filter(|line| line.starts_with("error: linker `"))
    {
        bail!("Rust needs a C compiler to link {}: {line}", binary.name);
    }
    Ok(printable::first_lines(&text, 60))
}
