//! One problem: its solutions, its tools and its settings.

use super::options::SiteMarks;
use crate::cases::Case;
use crate::files::saved_text;
use crate::settings::{self, Settings};
use crate::sort;
use crate::terminal::printable;
use crate::toolchain::Package;
use anyhow::{Context, Result, bail, ensure};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// A package in `problems/`.
#[derive(Clone)]
pub struct Problem {
    /// Its folder, from `problems/`: `NAME` or `CONTEST/NAME`.
    pub name: String,
    pub folder: PathBuf,
    /// `testcases/NAME`, which need not exist.
    pub cases_folder: PathBuf,
    /// A file in which another tool lists further cases.
    pub case_list: Option<PathBuf>,
    /// Cases that lie elsewhere, under the name of its source file.
    pub named_cases: Vec<Case>,
    /// Its page, as another tool has recorded it.
    pub(super) link: Option<String>,
    /// The main solution first, then the variants in order of name.
    pub solutions: Vec<Solution>,
    tools: HashMap<Role, Binary>,
}

#[derive(Clone)]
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
    pub marks: SiteMarks,
}

/// What a program that helps to judge a solution is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Checker,
    Interactor,
    Generator,
    Validator,
    /// A solution that is trusted to give the answers.
    Reference,
}

impl Role {
    /// Those that a problem keeps in `tools/`, each in a file of its name.
    pub const TOOLS: [Self; 4] = [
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
            Self::Reference => "reference",
        }
    }
}

/// What Cargo calls the problem `name`, and what its binaries' names start with.
pub fn package_name(name: &str) -> String {
    name.replace('/', "-")
}

impl Problem {
    /// For a source file in no workspace. Its settings, if any, are in `folder`.
    pub(super) fn outside(
        name: &str,
        folder: &Path,
        cases_folder: PathBuf,
        case_list: Option<PathBuf>,
    ) -> Self {
        Self {
            name: name.to_owned(),
            folder: folder.to_owned(),
            cases_folder,
            case_list,
            named_cases: Vec::new(),
            link: None,
            solutions: Vec::new(),
            tools: HashMap::new(),
        }
    }

    pub(super) fn new(root: &Path, package: &Package) -> Option<Self> {
        let folder = package.folder();
        let name = folder.strip_prefix(root.join("problems")).ok()?.to_str()?;
        let is_in_contest = || !folder.with_file_name("Cargo.toml").exists();
        match name.matches('/').count() {
            0 if !name.is_empty() => {}
            1 if is_in_contest() => {}
            _ => return None,
        }
        let stem = package_name(name);
        let (mut solutions, mut tools) = (Vec::new(), HashMap::new());
        for target in package.targets.iter().filter(|target| target.is_bin()) {
            let binary = Binary {
                name: target.name.clone(),
                source: target.src_path.clone(),
                marks: SiteMarks::default(),
            };
            // A tool may be borrowed from another problem's folder.
            let is_tool = (target.src_path.parent()).is_some_and(|home| home.ends_with("tools"));
            if is_tool || target.src_path.starts_with(folder.join("tools")) {
                let role = Role::TOOLS
                    .into_iter()
                    .find(|role| target.src_path.file_stem() == Some(role.name().as_ref()));
                tools.extend(role.map(|role| (role, binary)));
                continue;
            }
            let is_main = target.src_path == folder.join("src/main.rs") || target.name == stem;
            let variant = target
                .name
                .strip_prefix(&format!("{stem}-"))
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
        sort::by(&mut solutions, |a, b| a.variant.cmp(&b.variant));
        Some(Self {
            name: name.to_owned(),
            folder: folder.into(),
            cases_folder: root.join("testcases").join(name),
            case_list: None,
            named_cases: Vec::new(),
            link: None,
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

    pub fn may_have_cases(&self) -> bool {
        self.case_list.is_some() || !self.named_cases.is_empty() || self.cases_folder.is_dir()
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
        let found = self.tools.get(&role);
        let (problem, role) = (&self.name, role.name());
        ensure!(
            found.is_some()
                || self.solutions.is_empty()
                || !self.folder.join(format!("tools/{role}.rs")).exists(),
            "problems/{problem}/tools/{role}.rs is not built. Add this to the problem's Cargo.toml:\n\
             [[bin]]\nname = \"{}-{role}\"\npath = \"tools/{role}.rs\"",
            package_name(problem)
        );
        Ok(found)
    }

    /// Read on demand, so that one problem's mistake stops no other problem.
    pub fn settings(&self) -> Result<Settings> {
        let mut settings = Settings::read(&self.folder)?;
        settings.url = settings.url.or(self.link.clone());
        for variant in sort::distinct(settings.variants.keys()) {
            if self.variants().all(|known| known != variant.get_ref()) {
                let file = self.folder.join(settings::FILE_NAME);
                let line = saved_text::line_in_settings(&file, variant.span().start)?;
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
