//! Where a program comes from. Nothing outside the plan needs to know.

use crate::cases::is_zip;
use crate::files::inspect;
use crate::process::Program;
use crate::workspace::build::Built;
use crate::workspace::{
    Binary, Language, Problem, Role, SiteMarks, Solution, file_build, rust_file,
};
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

/// A program that may still have to be built.
#[derive(Clone)]
pub struct Source {
    /// The name or the command by which the user knows it.
    pub name: String,
    /// Which of its problem's variants it is.
    pub variant: Option<String>,
    origin: Origin,
    marks: SiteMarks,
}

#[derive(Clone)]
enum Origin {
    Workspace(Binary),
    /// A source file, and arguments for its program.
    File(PathBuf, Vec<String>),
    Command(String),
    Compiled(Program),
}

impl Source {
    fn new(name: &str, origin: Origin) -> Self {
        Self {
            name: name.to_owned(),
            variant: None,
            origin,
            marks: SiteMarks::default(),
        }
    }

    pub fn solution(solution: &Solution) -> Self {
        Self {
            variant: solution.variant.clone(),
            ..Self::new(&solution.name, Origin::Workspace(solution.binary.clone()))
        }
    }

    /// A source file in Rust or in a [`Language`].
    pub fn from_file(file: &Path) -> Self {
        Self::new(
            &file.to_string_lossy(),
            Origin::File(file.to_owned(), Vec::new()),
        )
    }

    /// A command, which may start with a source file in place of an executable.
    pub fn command(name: &str, command: &str) -> Self {
        let words = shlex::split(command).unwrap_or_default();
        let origin = match words.split_first() {
            _ if needs_building(Path::new(command)) => Origin::File(command.into(), Vec::new()),
            Some((file, arguments)) if needs_building(Path::new(file)) => {
                Origin::File(file.into(), arguments.to_vec())
            }
            _ => Origin::Command(command.to_owned()),
        };
        Self::new(name, origin)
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

    /// The same solution, from a copy of its file.
    pub(super) fn moved_to(&self, copy: &Path) -> Self {
        let mut moved = self.clone();
        if let Origin::File(file, _) = &mut moved.origin {
            copy.clone_into(file);
        }
        moved
    }

    /// The usual extension of its language, if a file of its own or in its command shows that.
    pub(super) fn extension(&self) -> Option<String> {
        let script = || {
            self.outside_files()
                .into_iter()
                .find(|word| is_source(word))
        };
        let file = self.file().map(Path::to_owned).or_else(script)?;
        Some(match file.extension()?.to_str()? {
            "cc" | "cxx" | "c++" | "C" => "cpp".to_owned(),
            other => other.to_owned(),
        })
    }

    pub(super) fn set_marks(&mut self, marks: &SiteMarks) {
        self.marks = marks.clone();
        if let Origin::Workspace(binary) = &mut self.origin {
            binary.marks = marks.clone();
        }
    }

    /// Lets one call of Cargo build this tool together with a solution that has these `marks`. A
    /// second call might clean their package, and so take the solution out of `target/release`.
    pub(super) fn build_beside(&mut self, marks: &SiteMarks) {
        if let Origin::Workspace(binary) = &mut self.origin {
            binary.marks.variable.clone_from(&marks.variable);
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
        match &self.origin {
            Origin::Workspace(binary) => Some(&binary.source),
            Origin::File(file, _) => Some(file),
            _ => None,
        }
    }

    /// The files outside its problem's folder that it may be made of.
    pub(super) fn outside_files(&self) -> Vec<PathBuf> {
        let command = match &self.origin {
            Origin::Command(command) => command,
            Origin::File(file, _) => return with_headers(file),
            _ => return Vec::new(),
        };
        // Any word may name its script.
        let words = shlex::split(command).into_iter().flatten();
        words
            .map(PathBuf::from)
            .filter(|word| word.is_file())
            .collect()
    }

    /// As [`Self::program`]. What the judge has built runs apart from the user's files.
    pub(super) fn contestant(&self, built: &Built) -> Result<Result<Program, String>> {
        let program = self.program(built)?;
        Ok(match self.origin {
            Origin::Command(_) => program,
            _ => program.map(Program::apart),
        })
    }

    /// The inner error is the compiler's message.
    pub(super) fn program(&self, built: &Built) -> Result<Result<Program, String>> {
        let flags = &built.flags.on_site(&self.marks);
        let program = match &self.origin {
            Origin::Workspace(binary) => built.programs[binary].clone(),
            Origin::File(file, arguments) => {
                let program = match Language::of(file)? {
                    Some(language) => file_build::build(file, &language, built.profile, flags)?,
                    None if is_rust(file) => rust_file::build(file, built.profile, flags)?,
                    None if is_zip(file) => {
                        bail!("{file:?} is not a solution: put --cases before it")
                    }
                    None => bail!(
                        "{file:?} is in no language that the judge knows: add one to languages.toml"
                    ),
                };
                program.map(|program| program.with_arguments(arguments))
            }
            Origin::Command(command) => Ok(Program::parse(command)?),
            Origin::Compiled(program) => Ok(program.clone()),
        };
        Ok(program.map(|program| flags.marked(program)))
    }
}

/// `file`, and the files beside it whose names it has, as in `#include "tree.h"` or `mod tree;`.
fn with_headers(file: &Path) -> Vec<PathBuf> {
    let text = inspect::text(file, 1 << 20);
    let brings_in = |line: &&str| {
        ["#include \"", "mod ", "import ", "from "]
            .iter()
            .any(|word| line.starts_with(word))
    };
    let names = text
        .lines()
        .filter(brings_in)
        .filter_map(|line| line.split_whitespace().nth(1));
    let paths = names.map(|name| {
        file.with_file_name("")
            .join(name.trim_matches(['"', ';', ',']))
    });
    let files = paths.flat_map(|path| {
        [
            path.with_extension(file.extension().unwrap_or_default()),
            path,
        ]
    });
    files
        .filter(|path| path.is_file())
        .chain([file.to_owned()])
        .collect()
}

pub(super) fn is_rust(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "rs")
}

/// Whether `word` has the extension of a source file. A broken table of languages is reported
/// when the file is built.
pub(super) fn is_source(word: &Path) -> bool {
    is_rust(word) || !matches!(Language::of(word), Ok(None))
}

/// An executable script with a `#!` line is a command as it stands.
fn needs_building(word: &Path) -> bool {
    let is_script = || {
        inspect::start_of(word, 3) != b"#!["
            && inspect::start_of(word, 2) == b"#!"
            && Program::from_words(&[word]).is_ok()
    };
    word.is_file() && is_source(word) && !is_script()
}
