//! What names mean in the current folder.

use super::draft::Draft;
use super::source::{Source, is_source};
use crate::terminal::printable;
use crate::workspace::outside::{self, Outsider};
use crate::workspace::{Problem, Workspace};
use anyhow::{Result, anyhow, bail, ensure};
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub enum Home {
    Workspace(Rc<Workspace>),
    /// The binaries of an ordinary Cargo package.
    Package(Vec<Outsider>),
    /// Only a source file can be named here, for this reason.
    Nowhere(String),
}

impl Home {
    pub fn find() -> Self {
        let here = std::env::current_dir().unwrap_or_default();
        let package =
            || outside::binaries_around(&here).map(|binaries| binaries.map(Self::Package));
        let found = match Workspace::find() {
            // An ordinary package may have a folder called `problems` too.
            Ok(workspace)
                if workspace.problems.is_empty() && workspace.root.join("src").is_dir() =>
            {
                package().expect("it has a manifest")
            }
            Ok(workspace) => Ok(Self::Workspace(Rc::new(workspace))),
            Err(error) if Workspace::root_around(&here).is_some() => Err(error),
            Err(error) => package().unwrap_or(Err(anyhow!(
                "{error}, or name a source file or a Cargo package's folder, as in \
                 `judge run a.cpp` or `judge run abc300`"
            ))),
        };
        found.unwrap_or_else(|error| Self::Nowhere(format!("{error:#}")))
    }

    /// The ordinary package in `folder`, as in an archive of contests.
    fn below(&self, folder: &str) -> Option<Result<Self>> {
        let folder = Path::new(folder).canonicalize().ok()?;
        let is_one = folder.join("Cargo.toml").is_file() && !matches!(self, Self::Workspace(_));
        is_one.then(|| Some(outside::binaries_around(&folder)?.map(Self::Package)))?
    }

    pub fn problems(&self) -> Result<Vec<&Problem>> {
        match self {
            Self::Workspace(workspace) => Ok(workspace.problems.iter().collect()),
            Self::Package(binaries) => Ok(binaries.iter().map(|binary| &binary.problem).collect()),
            Self::Nowhere(reason) => Err(anyhow!("{reason}")),
        }
    }

    /// The workspace's problem called `name`. None if the name is a source file's, or if there is
    /// no workspace.
    pub fn own_problem(&self, name: &str) -> Result<Option<&Problem>> {
        let here = std::env::current_dir().unwrap_or_default();
        match self {
            Self::Workspace(workspace) if !self.means_file(name) => {
                workspace.problem(name).map(Some)
            }
            Self::Nowhere(reason) if Workspace::root_around(&here).is_some() => bail!("{reason}"),
            _ => Ok(None),
        }
    }

    /// Where the cases of the solution called `name` are looked for.
    pub fn cases_folder(&self, name: &str) -> Option<PathBuf> {
        Some(self.draft(name).ok()?.problem?.cases_folder)
    }

    /// For the problem whose folder this is.
    pub(super) fn current(&self) -> Result<Option<Draft>> {
        match self {
            Self::Workspace(workspace) if workspace.current_problem().is_some() => {
                Draft::of(workspace, "").map(Some)
            }
            _ => Ok(None),
        }
    }

    /// For a source file or the solution called `name`. An empty name means the current one.
    pub(super) fn draft(&self, name: &str) -> Result<Draft> {
        if self.means_file(name) {
            return self.draft_of_file(name);
        }
        if let Some((folder, binary)) = name.rsplit_once('/')
            && let Some(package) = self.below(folder)
        {
            return Ok(package?.draft(binary)?.below(folder));
        }
        let binaries = match self {
            Self::Workspace(workspace) => return Draft::of(workspace, name),
            Self::Package(binaries) => binaries,
            Self::Nowhere(_) if Path::new(name).is_file() => return self.draft_of_file(name),
            Self::Nowhere(reason) => bail!("{reason}"),
        };
        let known = binaries.iter().map(|binary| binary.problem.name.as_str());
        let mut fitting: Vec<&Outsider> = binaries
            .iter()
            .filter(|binary| binary.is_called(name))
            .collect();
        if fitting.is_empty() {
            fitting.extend(
                binaries
                    .iter()
                    .filter(|binary| binary.problem.name.starts_with(name)),
            );
        }
        match fitting[..] {
            [binary] => Ok(Draft::of_outsider(binary.clone())),
            [] => bail!(
                "this package has no binary {name:?}{}",
                printable::suggestion(name, known)
            ),
            _ => bail!("name one of this package's binaries; `judge list` shows them"),
        }
    }

    fn means_file(&self, name: &str) -> bool {
        let has_problem =
            matches!(self, Self::Workspace(workspace) if workspace.problem_named(name).is_some());
        is_source(Path::new(name)) && (Path::new(name).exists() || !has_problem)
    }

    /// A file with no cases of its own takes those of the problem that it, or the user, is in.
    fn draft_of_file(&self, name: &str) -> Result<Draft> {
        ensure!(Path::new(name).is_file(), "there is no file {name:?}");
        let outsider = Outsider::of_file(name)?;
        let Self::Workspace(workspace) = self else {
            return Ok(Draft::of_outsider(outsider));
        };
        let mut solutions = workspace
            .problems
            .iter()
            .flat_map(|problem| &problem.solutions);
        if let Some(own) = solutions.find(|solution| solution.binary.source == outsider.file) {
            return Draft::of(workspace, &own.name);
        }
        let current = workspace
            .current_problem()
            .filter(|_| !outsider.problem.may_have_cases());
        Ok(match workspace.problem_at(&outsider.file).or(current) {
            Some(problem) => Draft {
                solutions: vec![Source::from_file(Path::new(name))],
                ..Draft::of(workspace, &problem.name)?
            },
            None => Draft::of_outsider(outsider),
        })
    }

    /// As [`Self::draft`], but a contest's name brings all its problems. An empty name brings all
    /// that there are, if no problem or contest is current.
    pub(super) fn drafts(&self, name: &str) -> Result<Vec<Draft>> {
        if let Some(package) = self.below(name) {
            let drafts = package?.drafts("")?.into_iter();
            return Ok(drafts.map(|draft| draft.below(name)).collect());
        }
        let mut problems = match self {
            Self::Workspace(workspace)
                if name.is_empty() && workspace.current_problem().is_some() =>
            {
                return Ok(vec![self.draft(name)?]);
            }
            Self::Workspace(workspace) => workspace.contest(name),
            _ => Vec::new(),
        };
        if problems.is_empty() {
            if !name.is_empty() {
                return Ok(vec![self.draft(name)?]);
            }
            problems = self.problems()?;
        }
        ensure!(
            !problems.is_empty(),
            "there are no problems yet: add one with `judge new NAME`"
        );
        problems
            .iter()
            .map(|problem| self.draft(&problem.name))
            .collect()
    }
}
