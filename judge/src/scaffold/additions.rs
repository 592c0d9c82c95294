//! Adding a problem, a variant or a tool to a workspace.

use super::names::Names;
use crate::files::staging::Staging;
use crate::files::{Version, saved_text};
use crate::settings::{self, FileName, Limit};
use crate::workspace::vendored::ASSETS;
use crate::workspace::{Problem, Role, Workspace, package_name};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::iter::zip;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

pub(super) const LARGEST_TEMPLATE: u64 = 1 << 20;

/// What a new `problem.toml` says.
#[derive(Default)]
pub struct Statement {
    pub title: String,
    pub url: String,
    pub site: String,
    pub time_limit: Option<Limit>,
    pub memory_limit: Option<Limit>,
    pub input_file: Option<FileName>,
    pub output_file: Option<FileName>,
}

pub struct Added {
    /// The files that the user will want to edit.
    pub files: Vec<PathBuf>,
    /// If the problem is new.
    pub cases_folder: Option<PathBuf>,
}

/// Adds the problem or the variant called `name`, and `tools` to its problem.
pub fn add(name: &str, tools: &[Role]) -> Result<Added> {
    ensure!(
        !name.is_empty() || !tools.is_empty(),
        "name the problem: judge new NAME"
    );
    let (name, variant) = match name.split_once(':') {
        Some((name, variant)) => (name, Some(variant)),
        None => (name, None),
    };

    let workspace = Workspace::find()?;
    let mut scaffold = Scaffold::new(&workspace)?;
    // A name that merely starts another's is a new one. In a contest's folder, it is the contest's.
    let is_taken = workspace.problem_named(name).is_some();
    let is_short = !is_taken && !name.is_empty() && !name.contains('/') && variant.is_none();
    let sibling = workspace.contest("").pop().filter(|_| is_short);
    let name = &match sibling.and_then(|sibling| sibling.name.split_once('/')) {
        Some((contest, _)) => format!("{contest}/{name}"),
        None => name.to_owned(),
    };
    let is_new = !is_taken && !name.is_empty() && variant.is_none();
    if is_new {
        scaffold.add_problem(name, &Statement::default(), tools)?;
    } else {
        let problem = workspace.problem(name)?;
        ensure!(
            variant.is_some() || !tools.is_empty(),
            "the problem {name} already exists; `judge new {name}:VARIANT` starts a variant"
        );
        if let Some(variant) = variant {
            scaffold.add_variant(problem, variant)?;
        }
        if !tools.is_empty() {
            scaffold.add_tools(problem, tools)?;
        }
    }
    Ok(Added {
        files: scaffold.commit()?,
        cases_folder: is_new.then(|| workspace.root.join("testcases").join(name)),
    })
}

/// Additions to a workspace. Nothing is written until [`Self::commit`].
pub struct Scaffold<'a> {
    workspace: &'a Workspace,
    names: Names,
    staging: Staging,
    /// The files that the user will want to edit, from the workspace's root.
    to_edit: Vec<PathBuf>,
}

impl<'a> Scaffold<'a> {
    pub fn new(workspace: &'a Workspace) -> Result<Self> {
        Ok(Self {
            workspace,
            names: Names::of(workspace),
            staging: Staging::new(&workspace.root)?,
            to_edit: Vec::new(),
        })
    }

    pub fn add_problem(&mut self, name: &str, statement: &Statement, tools: &[Role]) -> Result<()> {
        let package = package_name(name);
        if let Some((contest, short)) = name.split_once('/') {
            self.names
                .check_in_contest(contest, short)
                .with_context(|| format!("cannot name a problem {name:?}"))?;
            super::contests::admit(self.workspace, &mut self.staging, contest)?;
        }
        self.names.check(&package).with_context(|| {
            let other = self.names.for_title(name, |_| true);
            format!("cannot name a problem {name:?} ({other} would do)")
        })?;
        let folder = Path::new("problems").join(name);
        let solution = match (&statement.input_file, &statement.output_file) {
            _ if tools.contains(&Role::Interactor) => self.template("interactive.rs")?,
            (None, None) => self.template("main.rs")?,
            _ => statement.with_streams(&self.template("files.rs")?),
        };
        self.add_source(folder.join("src/main.rs"), &solution)?;

        let mut manifest = self
            .template("manifest.toml")?
            .replace("{{name}}", &package);
        for &role in tools {
            manifest += &self.add_tool(name, role)?;
        }
        // A broken manifest would stop Cargo for every problem.
        let table: toml::Table = manifest
            .parse()
            .context("template/manifest.toml is broken")?;
        ensure!(
            table
                .get("package")
                .and_then(|package| package.get("name")?.as_str())
                == Some(&package),
            "template/manifest.toml needs name = \"{{{{name}}}}\" under [package]"
        );
        self.staging
            .add_file(folder.join("Cargo.toml"), manifest.as_bytes())?;
        self.staging.add_file(
            folder.join(settings::FILE_NAME),
            statement.to_toml().as_bytes(),
        )?;
        self.staging.add_folder(Path::new("testcases").join(name))
    }

    /// Adds a file to the cases of a problem that is being added.
    pub fn add_case_file(&self, problem: &str, file: &str, text: &str) -> Result<()> {
        self.staging
            .add_file(format!("testcases/{problem}/{file}"), text.as_bytes())
    }

    /// Copies the main solution. One with modules becomes a folder, so that they are its own.
    fn add_variant(&mut self, problem: &Problem, variant: &str) -> Result<()> {
        let binary = format!("{}-{variant}", package_name(&problem.name));
        let check = || {
            ensure!(!variant.is_empty(), "its name is empty");
            ensure!(
                Role::TOOLS
                    .iter()
                    .all(|role| !role.name().eq_ignore_ascii_case(variant)),
                "that is a tool, which --{} adds",
                variant.to_lowercase()
            );
            self.names.check(&binary)
        };
        check().with_context(|| format!("cannot add the variant {variant:?}"))?;

        let main = &problem.solution("")?.binary.source;
        let sources = problem.folder.join("src");
        let is_part = |path: &Path| {
            let is_hidden = path
                .file_name()
                .is_some_and(|name| name.as_encoded_bytes()[0] == b'.');
            !is_hidden
                && path != main
                && path != sources.join("bin")
                && path != sources.join("lib.rs")
        };
        let mut parts = Vec::new();
        let walk = WalkDir::new(&sources).follow_links(true).into_iter();
        for entry in walk.filter_entry(|entry| is_part(entry.path())) {
            let entry = entry?;
            parts.extend(entry.file_type().is_file().then(|| entry.into_path()));
        }
        let home = PathBuf::from(format!("problems/{}/src/bin/{binary}", problem.name));
        for part in &parts {
            self.staging
                .add_copy(home.join(part.strip_prefix(&sources)?), part)?;
        }
        let file = if parts.is_empty() {
            home.with_extension("rs")
        } else {
            home.join("main.rs")
        };
        self.staging.add_copy(&file, main)?;
        self.to_edit.push(file);
        Ok(())
    }

    /// Gives tools to a problem that exists.
    fn add_tools(&mut self, problem: &Problem, tools: &[Role]) -> Result<()> {
        let path = Path::new("problems").join(&problem.name).join("Cargo.toml");
        let file = self.workspace.root.join(&path);
        let (version, mut manifest) = (Version::of(&file)?, fs::read_to_string(&file)?);
        for &role in tools {
            ensure!(
                !matches!(problem.tool(role), Ok(Some(_))),
                "{} already has its {}",
                problem.name,
                role.name()
            );
            manifest += &self.add_tool(&problem.name, role)?;
        }
        (manifest.parse::<toml::Table>())
            .with_context(|| format!("cannot add a [[bin]] table to {}", path.display()))?;
        self.staging.edit_file(path, version, manifest.as_bytes())
    }

    /// Returns the tool's entry for the manifest. A file that the user has put there stays.
    fn add_tool(&mut self, problem: &str, role: Role) -> Result<String> {
        let role = role.name();
        let binary = format!("{}-{role}", package_name(problem));
        self.names
            .check(&binary)
            .with_context(|| format!("cannot add the {role}"))?;
        let file = PathBuf::from(format!("problems/{problem}/tools/{role}.rs"));
        if self.workspace.root.join(&file).exists() {
            self.to_edit.push(file);
        } else {
            self.add_source(file, &self.template(&format!("{role}.rs"))?)?;
        }
        Ok(format!(
            "\n[[bin]]\nname = \"{binary}\"\npath = \"tools/{role}.rs\"\n\
             test = false\ndoc = false\n"
        ))
    }

    fn add_source(&mut self, file: PathBuf, text: &str) -> Result<()> {
        self.staging.add_file(&file, text.as_bytes())?;
        self.to_edit.push(file);
        Ok(())
    }

    /// The workspace's own template, or else the one that `judge init` writes.
    fn template(&self, name: &str) -> Result<String> {
        let own = self.workspace.root.join("template").join(name);
        if own.symlink_metadata().is_ok() {
            return saved_text::read(&own, LARGEST_TEMPLATE);
        }
        Ok(shipped_template(name))
    }

    /// Returns the files that the user will want to edit.
    pub fn commit(self) -> Result<Vec<PathBuf>> {
        self.staging.commit()?;
        Ok(self
            .to_edit
            .iter()
            .map(|file| self.workspace.root.join(file))
            .collect())
    }
}

pub(super) fn shipped_template(name: &str) -> String {
    let asset = ASSETS
        .iter()
        .find(|it| it.0.strip_prefix("template/") == Some(name));
    String::from_utf8_lossy(asset.expect("it is embedded").1).into_owned()
}

impl Statement {
    pub(super) fn to_toml(&self) -> String {
        let mut text = format!("format = {}\n", settings::FORMAT);
        let [input, output] = [&self.input_file, &self.output_file]
            .map(|file| file.as_ref().map_or("", |name| &name.0));
        let keys = ["title", "url", "site", "input_file", "output_file"];
        for (key, value) in zip(keys, [&*self.title, &self.url, &self.site, input, output]) {
            if !value.is_empty() {
                text += &format!("{key} = {}\n", toml::Value::from(value));
            }
        }
        let time = self.time_limit.unwrap_or(settings::DEFAULT_TIME_LIMIT);
        let memory = self.memory_limit.unwrap_or(settings::DEFAULT_MEMORY_LIMIT);
        text + &settings::limit_lines(time, memory)
    }

    /// `template`, with `{{input}}` and `{{output}}` as expressions that open the solution's streams.
    pub(super) fn with_streams(&self, template: &str) -> String {
        let stream = |file: &Option<FileName>, verb: &str, standard: &str| match file {
            // Escaped braces keep a name from being taken for the other placeholder.
            Some(FileName(name)) => {
                format!("std::fs::File::{verb}({name:?}).unwrap()").replace("{{", "\\x7b\\x7b")
            }
            None => format!("std::io::{standard}()"),
        };
        template
            .replace("{{input}}", &stream(&self.input_file, "open", "stdin"))
            .replace("{{output}}", &stream(&self.output_file, "create", "stdout"))
    }
}
