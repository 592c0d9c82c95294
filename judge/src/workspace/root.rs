//! The problems of a Cargo workspace, as Cargo's metadata describes them.

use super::problem::{Binary, Problem, Solution};
use crate::cases::natural_key;
use crate::files::mirror::Mirror;
use crate::files::user_folders;
use crate::sort;
use crate::terminal::printable;
use crate::toolchain::{Metadata, Package, Target};
use anyhow::{Context, Result, anyhow, bail};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use walkdir::{DirEntry, WalkDir};

pub struct Workspace {
    pub root: PathBuf,
    /// In order of name.
    pub problems: Vec<Problem>,
    /// Of the workspace's own packages only.
    pub metadata: Metadata,
    /// None for a workspace of ours, which is built in its own `target/`.
    pub(super) guest: Option<Guest>,
    /// Keeps `root` in being, if that is a view.
    pub(super) _view: Option<Mirror>,
}

/// An ordinary package or a lone file's, which is built in the cache.
pub(super) struct Guest {
    pub package: PathBuf,
    /// The folder of the user's `Cargo.lock`, which must stay as it is.
    pub home: Option<PathBuf>,
}

impl Workspace {
    /// The workspace that holds the current folder.
    pub fn find() -> Result<Self> {
        let here = std::env::current_dir().context("cannot tell the current folder")?;
        let root = Self::root_around(&here).context(
            "this folder is in no workspace (a folder with Cargo.toml and problems/): \
             make one with `judge init DIR`",
        )?;
        Self::open(root)
    }

    pub fn root_around(path: &Path) -> Option<&Path> {
        path.ancestors().find(|folder| Self::is_root(folder))
    }

    pub fn is_root(folder: &Path) -> bool {
        folder.join("Cargo.toml").is_file() && folder.join("problems").is_dir()
    }

    pub fn open(root: &Path) -> Result<Self> {
        let mut cargo = Command::new(cargo_executable());
        cargo.args(["metadata", "--format-version=1", "--no-deps"]);
        let output = cargo.current_dir(root).output();
        let output = output.context("cannot run `cargo`; is Rust installed?")?;
        if !output.status.success() {
            return Err(explain_failure(
                root,
                &String::from_utf8_lossy(&output.stderr),
            ));
        }
        let metadata: Metadata = serde_json::from_str(str::from_utf8(&output.stdout)?)?;
        let problems = metadata
            .packages
            .iter()
            .filter_map(|package| Problem::new(root, package));
        let mut problems: Vec<Problem> = problems.collect();
        sort::by(&mut problems, |a, b| {
            natural_key(&a.name).cmp(&natural_key(&b.name))
        });
        Ok(Self {
            root: root.to_owned(),
            problems,
            metadata,
            guest: None,
            _view: None,
        })
    }

    /// All guests share one folder of builds, so a crate is compiled once.
    pub(super) fn built_in_cache(mut self, package: &Path, home: Option<PathBuf>) -> Result<Self> {
        let target = user_folders::cache("rust")?.join("target");
        user_folders::empty_if_spent(&target);
        self.metadata.target_directory = target;
        let package = package.to_owned();
        self.guest = Some(Guest { package, home });
        Ok(self)
    }

    /// What Cargo says of `binary`.
    pub(super) fn target_of(&self, binary: &Binary) -> Result<(&Package, &Target)> {
        let mut programs = self.metadata.programs();
        let found = programs.find(|(_, it)| it.name == binary.name && it.src_path == binary.source);
        found.with_context(|| format!("Cargo knows no binary {}", binary.name))
    }

    /// The problem whose folder, or whose folder of cases, holds `path`.
    pub fn problem_at(&self, path: &Path) -> Option<&Problem> {
        let holds = |problem: &&Problem| {
            path.starts_with(&problem.folder) || path.starts_with(&problem.cases_folder)
        };
        self.problems.iter().find(holds)
    }

    pub fn current_problem(&self) -> Option<&Problem> {
        self.problem_at(&std::env::current_dir().ok()?)
    }

    /// The contest whose folder holds the current folder.
    fn current_contest(&self) -> Option<String> {
        let here = std::env::current_dir().ok()?;
        let below = ["problems", "testcases"].map(|part| here.strip_prefix(self.root.join(part)));
        let first = below.into_iter().flatten().next()?.iter().next()?;
        Some(first.to_str()?.to_owned())
    }

    /// The problems of the contest called `name`, or of the current one if that is empty.
    pub fn contest(&self, name: &str) -> Vec<&Problem> {
        let name = match name.trim_end_matches('/') {
            "" => self.current_contest().unwrap_or_default(),
            name => name.to_owned(),
        };
        let is_in = |problem: &&Problem| {
            problem
                .name
                .split_once('/')
                .is_some_and(|(contest, _)| contest == name)
        };
        self.problems.iter().filter(is_in).collect()
    }

    /// The current contest's problem called `name`, or else the one whose whole name that is.
    pub fn problem_named(&self, name: &str) -> Option<&Problem> {
        let find = |name: &str| self.problems.iter().find(|problem| problem.name == name);
        let in_contest = |contest: String| find(&format!("{contest}/{name}"));
        self.current_contest().and_then(in_contest).or(find(name))
    }

    /// The problem called `name`, or the only one whose name starts so. Inside a problem's folder
    /// the name may be empty.
    pub fn problem(&self, name: &str) -> Result<&Problem> {
        if name.is_empty() {
            let advice = "name a problem, or go to its folder; `judge list` shows them";
            return self.current_problem().context(advice);
        }
        let name = name.trim_end_matches('/');
        if let Some(problem) = self.problem_named(name) {
            return Ok(problem);
        }
        let known = self.problems.iter().map(|problem| problem.name.as_str());
        let fitting: Vec<&str> = known
            .clone()
            .filter(|known| known.starts_with(name))
            .collect();
        match fitting[..] {
            [] => bail!(
                "there is no problem {name:?}{}",
                printable::suggestion(name, known)
            ),
            [only] => self.problem(only),
            _ => bail!(
                "{name:?} could mean {}",
                printable::short_line(&fitting.join(", "), 200)
            ),
        }
    }

    /// The solution called `PROBLEM` or `PROBLEM:VARIANT`, where `PROBLEM` is as for
    /// [`Self::problem`].
    pub fn solution(&self, name: &str) -> Result<(&Problem, &Solution)> {
        let (problem, variant) = name.split_once(':').unwrap_or((name, ""));
        let problem = self.problem(problem)?;
        Ok((problem, problem.solution(variant)?))
    }
}

pub(super) fn cargo_executable() -> OsString {
    std::env::var_os("CARGO").unwrap_or("cargo".into())
}

/// Cargo stops for the whole workspace when one member is broken, so say which and what to do.
fn explain_failure(root: &Path, stderr: &str) -> anyhow::Error {
    // Those in a contest's folder come before that folder.
    let entries = WalkDir::new(root.join("problems"))
        .min_depth(1)
        .max_depth(2)
        .contents_first(true);
    let folders: Vec<PathBuf> = entries
        .into_iter()
        .flatten()
        .map(DirEntry::into_path)
        .collect();
    let is_named = |folder: &&PathBuf| {
        let path = folder.to_string_lossy();
        folder.is_dir()
            && (stderr.contains(&format!("`{path}`"))
                || stderr.contains(&format!("{path}/Cargo.toml")))
    };
    let (said, root) = (stderr.trim(), root.to_string_lossy());
    match folders.iter().find(is_named) {
        None if folders.is_empty() => anyhow!(
            "an empty problems/ stops Cargo. Put any file in it: touch {}",
            printable::shell_word(&format!("{root}/problems/.gitkeep"))
        ),
        None if stderr.contains("/*`") => anyhow!(
            "a contest's folder is empty or gone: take it out of `members` in {root}/Cargo.toml\n{said}"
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
