//! Calling Cargo as the user would: in the package's folder, with its configuration and toolchain.

use super::lock::Lock;
use super::options::BuildArgs;
use super::root::{Workspace, cargo_executable};
use crate::process::cleanup;
use crate::toolchain::{Metadata, Package, Target};
use anyhow::{Context, Result, ensure};
use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::{LazyLock, Mutex, PoisonError};

pub const TOOLCHAIN_FILES: [&str; 2] = ["rust-toolchain", "rust-toolchain.toml"];
/// They say where Cargo builds.
pub const FOLDER_VARIABLES: [&str; 2] = ["CARGO_TARGET_DIR", "CARGO_BUILD_BUILD_DIR"];

/// What `--package` takes. An old Cargo's identifier is no such thing, but starts with the name.
pub fn choice(package_id: &str) -> String {
    let name = package_id.split(' ').next().unwrap_or_default();
    format!("--package={name}")
}

pub fn target_flag(program: &Target) -> String {
    let kind = if program.is_bin() { "bin" } else { "example" };
    format!("--{kind}={}", program.name)
}

/// `program`, to run in an ordinary package's `folder`. An old archive often asks for a toolchain
/// that is no longer installed, and then gets the default one, not a download.
pub fn command_in(program: impl AsRef<OsStr>, folder: &Path) -> Command {
    static DEFAULTS: LazyLock<Mutex<HashMap<PathBuf, Option<String>>>> =
        LazyLock::new(Mutex::default);
    let default_if_missing = || {
        let rustup = |arguments: &[&str]| {
            let mut rustup = Command::new("rustup");
            rustup.env("RUSTUP_AUTO_INSTALL", "0").current_dir(folder);
            rustup.args(arguments).output().ok()
        };
        rustup(&["which", "cargo"]).filter(|found| !found.status.success())?;
        let default = String::from_utf8(rustup(&["default"])?.stdout).ok()?;
        Some(default.split_whitespace().next()?.to_owned())
    };
    let mut command = Command::new(program);
    command.current_dir(folder);
    let is_pinned = |folder: &Path| TOOLCHAIN_FILES.iter().any(|it| folder.join(it).exists());
    if folder.ancestors().any(is_pinned) {
        let mut defaults = DEFAULTS.lock().unwrap_or_else(PoisonError::into_inner);
        let default = defaults
            .entry(folder.to_owned())
            .or_insert_with(default_if_missing);
        command.envs(default.iter().map(|name| ("RUSTUP_TOOLCHAIN", name)));
    }
    command
}

impl Workspace {
    /// `program`, set to use this workspace's toolchain.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        self.command_at(self.default_folder(), program)
    }

    pub(super) fn command_at(&self, folder: &Path, program: impl AsRef<OsStr>) -> Command {
        if self.guest.is_none() {
            let mut command = Command::new(program);
            command.current_dir(folder);
            return command;
        }
        let (mut command, target) = (command_in(program, folder), &self.metadata.target_directory);
        command.envs(FOLDER_VARIABLES.map(|name| (name, target)));
        command
    }

    fn default_folder(&self) -> &Path {
        self.guest.as_ref().map_or(&self.root, |it| &it.package)
    }

    /// Runs `cargo VERB`, with what `prepare` adds.
    pub(super) fn cargo(&self, verb: &str, prepare: impl Fn(&mut Command)) -> Result<Output> {
        self.cargo_at(self.default_folder(), verb, prepare)
    }

    pub(super) fn cargo_at(
        &self,
        folder: &Path,
        verb: &str,
        prepare: impl Fn(&mut Command),
    ) -> Result<Output> {
        let call = |flag: Option<&str>| {
            let mut cargo = self.command_at(folder, cargo_executable());
            prepare(cargo.arg(verb).args(flag));
            output(cargo)
        };
        let Some(lock) = self.users_lock() else {
            return call(None);
        };
        if lock.may_do_as_it_is() {
            let output = call(Some("--locked"))?;
            if output.status.success() || !output.stdout.is_empty() {
                return Ok(output);
            }
        }
        lock.lend(|| call(None))?
    }

    fn users_lock(&self) -> Option<Lock> {
        Some(Lock::new(&self.root, self.guest.as_ref()?.home.as_ref()?))
    }

    /// The lock file that Cargo builds with, if there is one yet.
    pub(super) fn settled_lock(&self) -> Option<PathBuf> {
        match self.users_lock() {
            Some(lock) => lock.settled(),
            None => Some(self.root.join("Cargo.lock")).filter(|lock| lock.exists()),
        }
    }

    /// What `cargo VERB` prints in the folder of `package`.
    pub(super) fn ask(
        &self,
        package: &Package,
        verb: &str,
        arguments: &[&str],
        flags: &BuildArgs,
    ) -> Result<String> {
        let output = self.cargo_at(package.folder(), verb, |cargo| {
            cargo.args(arguments).args(flags.for_cargo());
        })?;
        ensure!(
            output.status.success(),
            "Cargo cannot resolve the crates of {}:\n{}",
            package.name,
            String::from_utf8_lossy(&output.stderr).trim()
        );
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }

    /// The workspace with all the crates that the program in `source` may use on the target `host`.
    pub fn resolve(
        &self,
        source: &Path,
        host: Option<&str>,
        flags: &BuildArgs,
    ) -> Result<Metadata> {
        // Unfiltered, Cargo would download the crates of every other platform first.
        let mut arguments = vec!["--format-version=1"];
        arguments.extend(host.iter().flat_map(|host| ["--filter-platform", host]));
        let package = self.metadata.program_at(source)?.0;
        let text = self.ask(package, "metadata", &arguments, flags)?;
        Ok(serde_json::from_str(&text)?)
    }

    /// Lines of `NAME vVERSION (SOURCE) |FEATURE,FEATURE|` for the build of the program in `source`.
    /// The metadata would add the features that only tests and other packages ask for.
    pub fn features(&self, source: &Path, flags: &BuildArgs) -> Result<String> {
        let (package, target) = self.metadata.program_at(source)?;
        let edges = match target.is_example() {
            true => "--edges=normal,dev,no-proc-macro",
            false => "--edges=normal,no-proc-macro",
        };
        let layout = ["--prefix=none", "--color=never", "--format={p} |{f}|"];
        let chosen = choice(&package.id);
        let arguments = [&[edges, &chosen], &layout[..]].concat();
        self.ask(package, "tree", &arguments, flags)
    }
}

pub fn output(mut cargo: Command) -> Result<Output> {
    let output = cargo.output();
    cleanup::wait_if_interrupted();
    output.context("cannot run `cargo`; is Rust installed?")
}
