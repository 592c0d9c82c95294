//! The problems of a Cargo workspace, as Cargo's metadata describes them.

pub mod build;
pub mod settings;

use crate::printable;
use anyhow::{Context, Result, anyhow, bail, ensure};
use cargo_metadata::{Metadata, MetadataCommand, Package};
use settings::Settings;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Workspace {
    pub root: PathBuf,
    /// In order of name.
    pub problems: Vec<Problem>,
    /// Of the workspace's own packages only.
    pub metadata: Metadata,
}

/// A package in `problems/`.
pub struct Problem {
    /// The name of its folder.
    pub name: String,
    pub folder: PathBuf,
    /// `testcases/NAME`, which need not exist.
    pub cases_folder: PathBuf,
    /// The main solution first, then the variants in order of name.
    pub solutions: Vec<Solution>,
    tools: Vec<(Role, Binary)>,
}

pub struct Solution {
    /// `PROBLEM` or `PROBLEM:VARIANT`.
    pub name: String,
    pub variant: Option<String>,
    pub binary: Binary,
}

/// A binary target of Cargo's.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Binary {
    pub name: String,
    pub source: PathBuf,
}

/// What a binary in a problem's `tools/` is for. Its file's name says which.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Checker,
    Interactor,
    Generator,
    Validator,
}

impl Role {
    pub const ALL: [Self; 4] = [
        Self::Checker,
        Self::Interactor,
        Self::Generator,
        Self::Validator,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Checker => "checker",
            Self::Interactor => "interactor",
            Self::Generator => "generator",
            Self::Validator => "validator",
        }
    }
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
        problems.sort_by(|a, b| {
            crate::cases::natural_key(&a.name).cmp(&crate::cases::natural_key(&b.name))
        });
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

impl Problem {
    fn new(root: &Path, package: &Package) -> Option<Self> {
        let folder = package.manifest_path.parent()?;
        (folder.parent()? == root.join("problems")).then_some(())?;
        let name = folder.file_name()?;
        let (mut solutions, mut tools) = (Vec::new(), Vec::new());
        for target in package.targets.iter().filter(|target| target.is_bin()) {
            let binary = Binary {
                name: target.name.clone(),
                source: target.src_path.clone().into(),
            };
            if target.src_path.starts_with(folder.join("tools")) {
                let role = Role::ALL
                    .into_iter()
                    .find(|role| target.src_path.file_stem() == Some(role.name()));
                tools.extend(role.map(|role| (role, binary)));
                continue;
            }
            let is_main = target.src_path == folder.join("src/main.rs") || target.name == name;
            let variant = target
                .name
                .strip_prefix(&format!("{name}-"))
                .unwrap_or(&target.name);
            solutions.push(Solution {
                name: if is_main {
                    name.to_owned()
                } else {
                    format!("{name}:{variant}")
                },
                variant: (!is_main).then(|| variant.to_owned()),
                binary,
            });
        }
        solutions.sort_by(|a, b| a.variant.cmp(&b.variant));
        Some(Self {
            name: name.to_owned(),
            folder: folder.into(),
            cases_folder: root.join("testcases").join(name),
            solutions,
            tools,
        })
    }

    /// The variant called `variant`, or the main solution if that is empty.
    pub fn solution(&self, variant: &str) -> Result<&Solution> {
        let is_it = |solution: &&Solution| solution.variant.as_deref().unwrap_or("") == variant;
        self.solutions
            .iter()
            .find(is_it)
            .with_context(|| match variant {
                "" => format!("{} has no src/main.rs", self.folder.display()),
                _ => self.no_such_variant(variant),
            })
    }

    pub fn variants(&self) -> impl Iterator<Item = &str> {
        self.solutions
            .iter()
            .filter_map(|solution| solution.variant.as_deref())
    }

    fn no_such_variant(&self, variant: &str) -> String {
        let hint = printable::suggestion(variant, self.variants());
        format!("{} has no variant {variant:?}{hint}", self.name)
    }

    /// Fails if the tool's file is there but Cargo does not know of it, since judging
    /// without it would give wrong verdicts.
    pub fn tool(&self, role: Role) -> Result<Option<&Binary>> {
        let found = self
            .tools
            .iter()
            .find(|tool| tool.0 == role)
            .map(|tool| &tool.1);
        let (problem, role) = (&self.name, role.name());
        ensure!(
            found.is_some() || !self.folder.join(format!("tools/{role}.rs")).exists(),
            "problems/{problem}/tools/{role}.rs is not built. Add this to the problem's Cargo.toml:\n\
             [[bin]]\nname = \"{problem}-{role}\"\npath = \"tools/{role}.rs\""
        );
        Ok(found)
    }

    /// Read on demand, so that one problem's mistake stops no other problem.
    pub fn settings(&self) -> Result<Settings> {
        let settings = Settings::read(&self.folder)?;
        for variant in settings.variants.keys() {
            if self.variants().all(|known| known != variant.get_ref()) {
                let file = self.folder.join(settings::FILE_NAME);
                let line = crate::saved_text::line_in_settings(&file, variant.span().start)?;
                bail!(
                    "{}, line {line}: {}",
                    file.display(),
                    self.no_such_variant(variant.get_ref())
                );
            }
        }
        Ok(settings)
    }
}

/// Cargo stops for the whole workspace when one member is broken, so say which and what to do.
fn explain_failure(root: &Path, error: cargo_metadata::Error) -> anyhow::Error {
    let cargo_metadata::Error::CargoMetadata { stderr } = error else {
        return anyhow!(error).context("cannot run `cargo`; is Rust installed?");
    };
    if root
        .join("problems")
        .read_dir()
        .is_ok_and(|mut entries| entries.next().is_none())
    {
        return anyhow!(
            "an empty problems/ stops Cargo. Put any file in it: touch {}",
            printable::shell_word(&root.join("problems/.gitkeep").to_string_lossy())
        );
    }
    let entries = root
        .join("problems")
        .read_dir()
        .into_iter()
        .flatten()
        .flatten();
    let named = |folder: &PathBuf| {
        let path = folder.to_string_lossy();
        stderr.contains(&format!("`{path}`")) || stderr.contains(&format!("{path}/Cargo.toml"))
    };
    let Some(folder) = entries.map(|entry| entry.path()).find(named) else {
        return anyhow!(
            "Cargo cannot read {}:\n{}",
            root.join("Cargo.toml").display(),
            stderr.trim()
        );
    };
    if folder.join("Cargo.toml").exists() {
        anyhow!(
            "{} stops Cargo for every problem. Mend it, or move its folder out of problems/.\n{}",
            folder.join("Cargo.toml").display(),
            stderr.trim()
        )
    } else {
        anyhow!(
            "{} has no Cargo.toml, which stops Cargo for every problem. Move the folder out of \
             problems/; `judge new NAME` makes a problem.",
            folder.display()
        )
    }
}
