//! The problems of a Cargo workspace, as Cargo's metadata describes them.

use super::problem::{Binary, Problem, Solution};
use crate::cases::natural_key;
use crate::terminal::printable;
use anyhow::{Context, Result, anyhow};
use cargo_metadata::{Metadata, MetadataCommand, Package, Target};
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Workspace {
    pub root: PathBuf,
    /// In order of name.
    pub problems: Vec<Problem>,
    /// Of the workspace's own packages only.
    pub metadata: Metadata,
}

impl Workspace {
    /// The workspace that holds the current folder.
    pub fn find() -> Result<Self> {
        let here = std::env::current_dir().context("cannot tell the current folder")?;
        let root = here
            .ancestors()
            .find(|folder| Self::is_root(folder))
            .context(
                "this folder is in no workspace (a folder with Cargo.toml and problems/): \
             make one with `judge init DIR`",
            )?;
        Self::open(root)
    }

    pub fn is_root(folder: &Path) -> bool {
        folder.join("Cargo.toml").is_file() && folder.join("problems").is_dir()
    }

    pub fn open(root: &Path) -> Result<Self> {
        let metadata = MetadataCommand::new().current_dir(root).no_deps().exec();
        let metadata = metadata.map_err(|error| explain_failure(root, error))?;
        let problems = metadata
            .packages
            .iter()
            .filter_map(|package| Problem::new(root, package));
        let mut problems: Vec<Problem> = problems.collect();
        problems.sort_by(|a, b| natural_key(&a.name).cmp(&natural_key(&b.name)));
        Ok(Self {
            root: root.to_owned(),
            problems,
            metadata,
        })
    }

    /// Cargo, set to work in this workspace.
    pub fn cargo(&self) -> Command {
        let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        command.current_dir(&self.root);
        command
    }

    /// What Cargo says of `binary`.
    pub(super) fn target_of(&self, binary: &Binary) -> Option<(&Package, &Target)> {
        self.metadata.packages.iter().find_map(|package| {
            let is_it = |target: &&Target| target.is_bin() && target.src_path == binary.source;
            Some((package, package.targets.iter().find(is_it)?))
        })
    }

    /// The problem whose folder, or whose folder of cases, holds the current folder.
    pub fn current_problem(&self) -> Option<&Problem> {
        let here = std::env::current_dir().ok()?;
        let holds = |problem: &&Problem| {
            here.starts_with(&problem.folder) || here.starts_with(&problem.cases_folder)
        };
        self.problems.iter().find(holds)
    }

    /// The problem called `name`. Inside a problem's folder the name may be empty.
    pub fn problem(&self, name: &str) -> Result<&Problem> {
        if name.is_empty() {
            let advice = "name a problem, or go to its folder; `judge list` shows them";
            return self.current_problem().context(advice);
        }
        let found = self.problems.iter().find(|problem| problem.name == name);
        found.with_context(|| {
            let known = self.problems.iter().map(|problem| problem.name.as_str());
            format!(
                "there is no problem {name:?}{}",
                printable::suggestion(name, known)
            )
        })
    }

    /// The solution called `PROBLEM` or `PROBLEM:VARIANT`, where `PROBLEM` is as for
    /// [`Self::problem`].
    pub fn solution(&self, name: &str) -> Result<(&Problem, &Solution)> {
        let (problem, variant) = name.split_once(':').unwrap_or((name, ""));
        let problem = self.problem(problem)?;
        Ok((problem, problem.solution(variant)?))
    }
}

/// Cargo stops for the whole workspace when one member is broken, so say which and what to do.
fn explain_failure(root: &Path, error: cargo_metadata::Error) -> anyhow::Error {
    let cargo_metadata::Error::CargoMetadata { stderr } = error else {
        return anyhow!(error).context("cannot run `cargo`; is Rust installed?");
    };
    let entries = root.join("problems").read_dir().into_iter().flatten();
    let folders: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    let is_named = |folder: &&PathBuf| {
        let path = folder.to_string_lossy();
        stderr.contains(&format!("`{path}`")) || stderr.contains(&format!("{path}/Cargo.toml"))
    };
    let (said, root) = (stderr.trim(), root.to_string_lossy());
    match folders.iter().find(is_named) {
        None if folders.is_empty() => anyhow!(
            "an empty problems/ stops Cargo. Put any file in it: touch {}",
            printable::shell_word(&format!("{root}/problems/.gitkeep"))
        ),
        None => anyhow!("Cargo cannot read {root}/Cargo.toml:\n{said}"),
        Some(folder) if folder.join("Cargo.toml").exists() => anyhow!(
            "{}/Cargo.toml stops Cargo for every problem. Mend it, or move its folder out of \
             problems/.\n{said}",
            folder.display()
        ),
        Some(folder) => anyhow!(
            "{} has no Cargo.toml, which stops Cargo for every problem. Move the folder out of \
             problems/; `judge new NAME` makes a problem.",
            folder.display()
        ),
    }
}
