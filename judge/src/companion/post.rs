//! Problems as the Competitive Companion browser extension sends them.

use crate::cases::Case;
use crate::cases::store::{self, Stored};
use crate::process::cleanup;
use crate::scaffold::{Lone, Scaffold, Statement, Template, name_for};
use crate::settings::sites::Sites;
use crate::settings::{FileName, Limit, Settings};
use crate::workspace::{Problem, Role, Workspace};
use anyhow::Result;
use serde::Deserialize;
use std::fs;
use std::path::Path;

/// Of a title or a link, in characters.
const LONGEST_TEXT: usize = 2000;

/// The fields of a post that the judge uses.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Post {
    #[serde(rename = "name")]
    pub title: String,
    url: Option<String>,
    interactive: Option<bool>,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In what the sites call MB.
    memory_limit: Option<f64>,
    input: Option<Stream>,
    output: Option<Stream>,
    pub tests: Vec<Sample>,
    pub batch: Option<Batch>,
}

/// Where the solution reads or writes. Only the type `file` has a name.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    #[serde(rename = "type")]
    kind: Option<String>,
    file_name: Option<String>,
}

#[derive(Deserialize)]
pub struct Sample {
    input: String,
    output: String,
}

/// A contest is `size` posts with one `id`.
#[derive(Deserialize)]
pub struct Batch {
    pub id: String,
    pub size: usize,
}

/// What a post did. A name is one that `judge run` takes.
pub enum Received {
    New {
        name: String,
    },
    /// The problem was there. Each sample has the name of its case.
    Again {
        name: String,
        samples: Vec<(String, Stored)>,
    },
}

impl Post {
    pub fn is_interactive(&self) -> bool {
        self.interactive == Some(true)
    }

    pub fn add_to(&self, workspace: &Workspace) -> Result<Received> {
        let statement = self.statement(&workspace.root)?;
        let is_this = |problem: &&Problem| {
            problem
                .settings()
                .is_ok_and(|settings| is_same(&statement, settings))
        };
        match workspace.problems.iter().find(is_this) {
            Some(problem) => self.add_missing_samples(problem.name.clone(), &problem.cases_folder),
            None => self.add_problem(workspace, &statement),
        }
    }

    /// Outside a workspace, it gets a folder of its own in `home`.
    pub fn add_in(&self, home: &Path, template: &Template) -> Result<Received> {
        let statement = self.statement(home)?;
        let is_this = |settings| is_same(&statement, settings);
        let lone = Lone::place(home, &statement, self.is_in_contest(), template, is_this);
        if !lone.is_new {
            return self.add_missing_samples(
                lone.folder.display().to_string(),
                &home.join(lone.cases_folder()),
            );
        }
        lone.write(
            home,
            &statement,
            self.is_interactive(),
            template,
            &self.sample_files(),
        )?;
        Ok(Received::New {
            name: lone.source.display().to_string(),
        })
    }

    fn is_in_contest(&self) -> bool {
        self.batch.as_ref().is_some_and(|batch| batch.size > 1)
    }

    /// A limit that the extension could not read is left at the default.
    fn statement(&self, root: &Path) -> Result<Statement> {
        let limit = |value: Option<f64>, unit: f64| Limit::try_from(value? / unit).ok();
        // As the settings will read back, or the problem would not be known when it comes again.
        let tidy = |text: &str| -> String {
            let start: String = text.chars().take(LONGEST_TEXT).collect();
            start.replace('\u{a0}', " ")
        };
        let file = |stream: &Option<Stream>| -> Result<Option<FileName>> {
            let stream = stream
                .as_ref()
                .filter(|stream| stream.kind.as_deref() == Some("file") && !self.is_interactive());
            let name = stream.and_then(|stream| stream.file_name.as_deref());
            name.map(str::parse).transpose().map_err(anyhow::Error::msg)
        };
        let link = self.url.as_deref().unwrap_or("");
        // A broken sites.toml is reported by `bundle`, and need not stop a contest from arriving.
        let sites = Sites::read(root).ok();
        let site = sites.as_ref().and_then(|sites| sites.of_link(link));
        Ok(Statement {
            input_file: file(&self.input)?,
            output_file: file(&self.output)?,
            title: tidy(&self.title),
            url: tidy(link),
            site: site.unwrap_or_default().to_owned(),
            time_limit: limit(self.time_limit, 1000.0),
            memory_limit: limit(self.memory_limit, 1.0),
        })
    }

    fn samples(&self) -> impl Iterator<Item = (String, &Sample)> {
        (1..)
            .map(|number| format!("sample-{number}"))
            .zip(&self.tests)
    }

    fn sample_files(&self) -> Vec<(String, &str)> {
        let files = self.samples().map(|(case, sample)| {
            [
                (format!("{case}.in"), &*sample.input),
                (format!("{case}.out"), &*sample.output),
            ]
        });
        files.flatten().collect()
    }

    fn add_problem(&self, workspace: &Workspace, statement: &Statement) -> Result<Received> {
        let name = name_for(
            workspace,
            &statement.title,
            &statement.url,
            self.is_in_contest(),
        );
        let mut scaffold = Scaffold::new(workspace)?;
        let interactor = self.is_interactive().then_some(Role::Interactor);
        scaffold.add_problem(&name, statement, interactor.as_slice())?;
        for (file, text) in self.sample_files() {
            scaffold.add_case_file(&name, &file, text)?;
        }
        scaffold.commit()?;
        Ok(Received::New { name })
    }

    fn add_missing_samples(&self, name: String, folder: &Path) -> Result<Received> {
        let (scratch, mut cases) = (cleanup::scratch_folder()?, Vec::new());
        for (case, sample) in self.samples() {
            let [input, answer] =
                ["in", "out"].map(|kind| scratch.path().join(&case).with_extension(kind));
            fs::write(&input, &sample.input)?;
            fs::write(&answer, &sample.output)?;
            cases.push(Case::new(case, input, Some(answer)));
        }
        let samples = store::add_all(folder, &cases)?;
        Ok(Received::Again { name, samples })
    }
}

/// Some sites show all of a contest's problems at one address, and titles recur.
fn is_same(statement: &Statement, settings: Settings) -> bool {
    let is_anonymous = statement.title.is_empty() && statement.url.is_empty();
    !is_anonymous
        && settings.title.unwrap_or_default() == statement.title
        && settings.url.unwrap_or_default() == statement.url
}
