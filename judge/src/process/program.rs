//! A command line to run, with no shell.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::ffi::{OsStr, OsString};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

/// The variable that tells a solution where to report its search effort.
const COUNTERS_VARIABLE: &str = "JUDGE_COUNTERS";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Program {
    executable: OsString,
    arguments: Vec<OsString>,
    counters_file: Option<OsString>,
}

impl Program {
    pub fn new(executable: impl AsRef<OsStr>) -> Self {
        Self {
            executable: executable.as_ref().to_owned(),
            arguments: Vec::new(),
            counters_file: None,
        }
    }

    /// Splits `command` into words as a shell would. An executable that does not exist is an
    /// error now rather than on every case.
    pub fn parse(command: &str) -> Result<Self> {
        let words = shlex::split(command)
            .with_context(|| format!("the command {command:?} has an unclosed quote"))?;
        let (executable, arguments) = words.split_first().context("the command is empty")?;
        let name = Path::new(executable);
        let runs = |path: &Path| {
            let metadata = path.metadata();
            metadata.is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
        };
        if name.components().count() > 1 {
            ensure!(name.exists(), "cannot run {name:?}: there is no such file");
            ensure!(
                runs(name),
                "cannot run {name:?}: it is not an executable file"
            );
        } else {
            let path = std::env::var_os("PATH").unwrap_or_default();
            ensure!(
                std::env::split_paths(&path).any(|folder| runs(&folder.join(name))),
                "cannot run {name:?}: it is not on PATH (a file in this folder needs ./ before it)"
            );
        }
        Ok(Self::new(executable).with_arguments(arguments))
    }

    pub fn with_arguments(&self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        let mut program = self.clone();
        let arguments = arguments.into_iter().map(|word| word.as_ref().to_owned());
        program.arguments.extend(arguments);
        program
    }

    /// The same program, asked to append its counters to `file`.
    pub fn with_counters(&self, file: &Path) -> Self {
        Self {
            counters_file: Some(file.into()),
            ..self.clone()
        }
    }

    pub fn executable(&self) -> &Path {
        Path::new(&self.executable)
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.executable);
        command.args(&self.arguments);
        if let Some(file) = &self.counters_file {
            command.env(COUNTERS_VARIABLE, file);
        }
        command
    }

    /// Keeps the judge's own environment from changing what a program reports or costs.
    pub(super) fn clean_environment(command: &mut Command) {
        command
            .env_remove(COUNTERS_VARIABLE)
            .env_remove("RUST_BACKTRACE");
    }
}
