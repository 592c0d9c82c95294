//! What a command wants judged, before anything is read or built.

use super::cases::CaseArgs;
use super::rules::RuleArgs;
use super::source::{Source, is_rust};
use crate::cases::Case;
use crate::settings;
use crate::workspace::outside::Outsider;
use crate::workspace::{BuildArgs, Problem, Role, Workspace, rust_file};
use anyhow::{Context, Result};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// Solutions of one problem, or outside programs that need none.
#[derive(Clone, Default)]
pub struct Draft {
    pub workspace: Option<Rc<Workspace>>,
    pub problem: Option<Problem>,
    pub solutions: Vec<Source>,
    /// The plan adds the checker and the interactor, as the rules choose them.
    pub helpers: HashMap<Role, Source>,
    /// None for a command that brings inputs of its own.
    pub cases: Option<CaseArgs>,
    pub rules: RuleArgs,
    pub build: BuildArgs,
    /// The pruning rules that the solutions run without.
    pub off: Vec<String>,
    /// Whether the plan needs the validator, as it does for any generated input.
    pub validates: bool,
}

impl Draft {
    /// For the solution called `name`, as [`Workspace::solution`] reads it.
    pub fn of(workspace: &Rc<Workspace>, name: &str) -> Result<Self> {
        let (problem, solution) = workspace.solution(name)?;
        Ok(Self {
            workspace: Some(Rc::clone(workspace)),
            problem: Some(problem.clone()),
            solutions: vec![Source::solution(solution)],
            ..Self::default()
        })
    }

    pub(super) fn of_outsider(outsider: Outsider) -> Self {
        let mut source = Source::from_file(&outsider.file);
        source.name.clone_from(&outsider.problem.name);
        Self {
            problem: Some(outsider.problem),
            solutions: vec![source],
            ..Self::default()
        }
    }

    /// For a binary of the package in `folder`, under the name that it has from here.
    pub(super) fn below(mut self, folder: &str) -> Self {
        let problem = self.problem.iter_mut().map(|problem| &mut problem.name);
        for name in problem.chain([&mut self.solutions[0].name]) {
            *name = format!("{}/{name}", folder.trim_end_matches('/'));
        }
        self
    }

    /// The Cargo workspace that builds its solution, and that solution's file there.
    pub fn rust_solution(&self) -> Result<(Rc<Workspace>, PathBuf)> {
        let file = self.solutions[0].file().filter(|file| is_rust(file));
        let file = file.context("only a Rust solution can be bundled")?;
        match &self.workspace {
            Some(workspace) if self.solutions[0].binary().is_some() => {
                Ok((Rc::clone(workspace), file.to_owned()))
            }
            _ => rust_file::package(file, &self.build)
                .map(|(workspace, file)| (Rc::new(workspace), file)),
        }
    }

    /// Where the paths of its settings start.
    pub(super) fn folder(&self) -> &Path {
        (self.problem.as_ref()).map_or(Path::new(""), |problem| &problem.folder)
    }

    /// If it names a main solution, for that one's variants too.
    pub(super) fn with_variants(mut self) -> Self {
        if let (Some(problem), [main]) = (&self.problem, &*self.solutions)
            && main.variant.is_none()
            && main.binary().is_some()
        {
            self.solutions = problem.solutions.iter().map(Source::solution).collect();
        }
        self
    }

    /// An outside `command`, if there is one, takes the solution's place, slow cases and all.
    pub(super) fn replace_solution(&mut self, command: Option<&str>) {
        if let Some(mut source) = command.map(|command| Source::command(command, command)) {
            source.variant = self.solutions.pop().and_then(|own| own.variant);
            self.solutions.push(source);
        }
    }

    pub fn judged_on(self, cases: Option<&CaseArgs>, rules: &RuleArgs) -> Self {
        Self {
            cases: cases.cloned(),
            rules: rules.clone(),
            ..self
        }
    }

    pub fn built_with(self, flags: &BuildArgs) -> Self {
        Self {
            build: flags.clone(),
            ..self
        }
    }

    /// The files and folders that its results depend on.
    pub fn paths(&self) -> Vec<PathBuf> {
        let commands = self.rules.checker.iter().chain(&self.rules.interactor);
        let tools = Vec::from_iter(commands.map(|command| Source::command(command, command)));
        let sources = tools.iter().chain(&self.solutions);
        let mut paths: Vec<PathBuf> = sources.flat_map(Source::outside_files).collect();
        paths.extend(self.cases.iter().filter_map(|flags| flags.cases.clone()));
        if let Some(problem) = &self.problem {
            let parts = ["src", "tools", "Cargo.toml", settings::FILE_NAME];
            paths.extend(parts.map(|part| problem.folder.join(part)));
            paths.push(problem.cases_folder.clone());
            paths.extend(problem.case_list.clone());
            paths.extend(problem.named_cases.iter().flat_map(Case::files).cloned());
        }
        paths
    }
}
