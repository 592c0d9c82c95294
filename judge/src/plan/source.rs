//! Where a program comes from. Nothing outside the plan needs to know.

use crate::process::Program;
use crate::terminal::printable;
use crate::workspace::build::Built;
use crate::workspace::{Binary, Problem, Role, Solution};
use anyhow::Result;
use std::path::{Path, PathBuf};

/// A program that may still have to be built.
#[derive(Clone)]
pub struct Source {
    /// The name or the command by which the user knows it.
    pub name: String,
    /// Which of its problem's variants it is.
    pub variant: Option<String>,
    origin: Origin,
}

#[derive(Clone)]
enum Origin {
    Workspace(Binary),
    Command(String),
    Compiled(Program),
}

impl Source {
    fn new(name: &str, origin: Origin) -> Self {
        Self {
            name: name.to_owned(),
            variant: None,
            origin,
        }
    }

    pub fn solution(solution: &Solution) -> Self {
        Self {
            variant: solution.variant.clone(),
            ..Self::new(&solution.name, Origin::Workspace(solution.binary.clone()))
        }
    }

    pub fn command(name: &str, command: &str) -> Self {
        Self::new(name, Origin::Command(command.to_owned()))
    }

    /// The command that a flag gives for `role`, or else the problem's own tool.
    pub fn tool(role: Role, flag: Option<&str>, problem: Option<&Problem>) -> Result<Option<Self>> {
        if let Some(command) = flag {
            return Ok(Some(Self::command(command, command)));
        }
        let own = problem.map_or(Ok(None), |problem| problem.tool(role))?;
        Ok(own.map(|binary| Self::new(&binary.name, Origin::Workspace(binary.clone()))))
    }

    /// The same solution, as another compiler has built it.
    pub fn compiled_as(&self, program: Program) -> Self {
        Self {
            origin: Origin::Compiled(program),
            ..self.clone()
        }
    }

    /// What Cargo must build for it.
    pub(super) fn binary(&self) -> Option<&Binary> {
        match &self.origin {
            Origin::Workspace(binary) => Some(binary),
            _ => None,
        }
    }

    /// The file that the judge builds it from.
    pub fn file(&self) -> Option<&Path> {
        self.binary().map(|binary| binary.source.as_path())
    }

    /// The files outside its problem's folder that it may be made of.
    pub(super) fn outside_files(&self) -> Vec<PathBuf> {
        let Origin::Command(command) = &self.origin else {
            return Vec::new();
        };
        // Any word may name its script.
        let words = shlex::split(command).into_iter().flatten();
        words
            .map(PathBuf::from)
            .filter(|word| word.is_file())
            .collect()
    }

    /// How the user would run it, given the `program` that it became.
    pub(super) fn as_typed(&self, program: &Program) -> String {
        match &self.origin {
            Origin::Command(command) => printable::line(command),
            _ => printable::path(program.executable()),
        }
    }

    /// The inner error is the compiler's message.
    pub(super) fn program(&self, built: &Built) -> Result<Result<Program, String>> {
        Ok(match &self.origin {
            Origin::Workspace(binary) => built[binary].clone(),
            Origin::Command(command) => Ok(Program::parse(command)?),
            Origin::Compiled(program) => Ok(program.clone()),
        })
    }
}
