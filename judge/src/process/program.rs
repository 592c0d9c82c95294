//! A command line to run, with no shell.

use super::cleanup;
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::ffi::{OsStr, OsString};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use tempfile::TempDir;

/// The variable that tells a solution where to report its search effort.
const COUNTERS_VARIABLE: &str = "JUDGE_COUNTERS";
/// The one that tells it which pruning rules are switched off, parted by commas.
pub const OFF_VARIABLE: &str = "JUDGE_OFF";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Program {
    executable: OsString,
    arguments: Vec<OsString>,
    /// Where it runs, if not in the judge's own folder.
    folder: Option<OsString>,
    /// Whether it runs in an empty folder, unless it is given one.
    #[serde(skip)]
    is_apart: bool,
    /// What it gets in its environment besides the judge's own.
    variables: Vec<(String, OsString)>,
    /// Whether it gets only those.
    is_bare: bool,
    /// If the executable is a private copy: its original, and the folder that keeps it in being.
    #[serde(skip)]
    copied_from: Option<Arc<(PathBuf, TempDir)>>,
    /// Other folders that it needs for as long as it may run.
    #[serde(skip)]
    kept: Vec<Arc<TempDir>>,
}

impl Program {
    pub fn new(executable: impl AsRef<OsStr>) -> Self {
        Self {
            executable: executable.as_ref().to_owned(),
            ..Self::default()
        }
    }

    /// Runs a private copy of `executable`, which stays as it is when that is rebuilt.
    pub fn copy_of(executable: &Path) -> Result<Self> {
        // Beside the original, since TMPDIR may forbid running programs.
        let folder = cleanup::scratch_folder_in(executable.parent().unwrap_or(executable))?;
        let copy = folder
            .path()
            .join(executable.file_name().unwrap_or_default());
        std::fs::copy(executable, &copy).with_context(|| format!("cannot copy {executable:?}"))?;
        Ok(Self {
            copied_from: Some(Arc::new((executable.to_owned(), folder))),
            ..Self::new(copy)
        })
    }

    /// Splits `command` into words as a shell would. An executable that does not exist is an
    /// error now rather than on every case.
    pub fn parse(command: &str) -> Result<Self> {
        let words = shlex::split(command)
            .with_context(|| format!("the command {command:?} has an unclosed quote"))?;
        Self::from_words(&words)
    }

    /// As [`Self::parse`], for a command that is already split.
    pub fn from_words(words: &[impl AsRef<OsStr>]) -> Result<Self> {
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
        self.with_variable(COUNTERS_VARIABLE, file)
    }

    /// The same program, asked to run without these pruning rules and with all others.
    pub fn with_rules_off(&self, rules: &[String]) -> Self {
        self.with_variable(OFF_VARIABLE, rules.join(","))
    }

    pub fn without_environment(self) -> Self {
        Self {
            is_bare: true,
            ..self
        }
    }

    pub fn with_variable(&self, name: &str, value: impl AsRef<OsStr>) -> Self {
        let mut program = self.clone();
        program.variables.push((name.into(), value.as_ref().into()));
        program
    }

    /// The same program, run in `folder`. Words that name files here still lead to them, apart
    /// from those in `local`, which it is meant to find there.
    pub fn in_folder(&self, folder: &Path, local: &[&str]) -> Self {
        let anchor = |word: &mut OsString| {
            let is_here = Path::new(word).exists() && !local.iter().any(|name| word == name);
            if let (true, Ok(path)) = (is_here, std::path::absolute(&word)) {
                *word = path.into();
            }
        };
        let mut program = self.clone();
        if self.executable().components().count() > 1 {
            anchor(&mut program.executable);
        }
        program.arguments.iter_mut().for_each(anchor);
        program.folder = Some(folder.into());
        program
    }

    /// The same program, run where it finds none of the user's files, as on a site.
    pub fn apart(self) -> Self {
        Self {
            is_apart: true,
            ..self
        }
    }

    /// The program to start. If it runs [apart](Self::apart), `folder` is emptied for it.
    pub(super) fn placed(&self, folder: &Path) -> Result<Self> {
        if !self.is_apart || self.folder.is_some() {
            return Ok(self.clone());
        }
        if !folder.read_dir().is_ok_and(|mut it| it.next().is_none()) {
            let _ = std::fs::remove_dir_all(folder);
            std::fs::create_dir(folder).context("cannot make a folder for the solution")?;
        }
        Ok(self.in_folder(folder, &[]))
    }

    /// Whether a run that is cut short leaves nothing behind that the judge would read.
    pub(super) fn can_start_again(&self) -> bool {
        self.folder.is_none()
            && self
                .variables
                .iter()
                .all(|(name, _)| name != COUNTERS_VARIABLE)
    }

    /// Removes and returns the arguments after the first `count`.
    pub fn split_off_arguments(&mut self, count: usize) -> Vec<OsString> {
        self.arguments.split_off(count)
    }

    /// The program that `file` is, once it has been allowed to run. A zip loses that right.
    pub fn permit(file: &Path) -> Result<Self> {
        std::fs::set_permissions(file, PermissionsExt::from_mode(0o700))
            .with_context(|| format!("cannot run {file:?}"))?;
        Ok(Self::new(file))
    }

    /// The same program, which keeps `folder` in being for as long as it may run.
    pub fn keeping(mut self, folder: TempDir) -> Self {
        self.kept.push(Arc::new(folder));
        self
    }

    pub fn executable(&self) -> &Path {
        Path::new(&self.executable)
    }

    /// Its executable and its arguments, as the user can run them once the judge has ended.
    pub fn words(&self) -> impl Iterator<Item = &OsStr> {
        let original = self.copied_from.as_ref().map(|copy| copy.0.as_os_str());
        let arguments = self.arguments.iter().map(OsString::as_os_str);
        [original.unwrap_or(&self.executable)]
            .into_iter()
            .chain(arguments)
    }

    /// The same program, with each placeholder such as `{input}` in its arguments replaced.
    pub fn filled(&self, values: &[(&str, &OsStr)]) -> Self {
        let fill = |word: &OsString| {
            word.to_str()
                .map_or(word.clone(), |text| fill(text, values))
        };
        Self {
            arguments: self.arguments.iter().map(fill).collect(),
            ..self.clone()
        }
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.executable);
        command.args(&self.arguments);
        if self.is_bare {
            command.env_clear();
        }
        if let Some(folder) = &self.folder {
            command.current_dir(folder).env("PWD", folder);
        }
        command.envs(self.variables.iter().cloned());
        command
    }

    /// Keeps the judge's own environment from changing what a program reports or costs.
    pub(super) fn clean_environment(command: &mut Command) {
        command
            .env_remove(COUNTERS_VARIABLE)
            .env_remove(OFF_VARIABLE)
            .env_remove("RUST_BACKTRACE");
    }
}

/// `word` with each placeholder replaced. One that a value brings with it stays as it is.
pub fn fill(word: &str, values: &[(&str, &OsStr)]) -> OsString {
    let mut result = OsString::new();
    for piece in word.split_inclusive('}') {
        let found = values
            .iter()
            .find_map(|(name, value)| Some((piece.strip_suffix(name)?, *value)));
        let (text, value) = found.unwrap_or((piece, "".as_ref()));
        result.extend([text.as_ref(), value]);
    }
    result
}
