//! A problem outside any workspace: a folder with one source file, its settings and `test/`.

use super::additions::{LARGEST_TEMPLATE, Statement, shipped_template};
use super::names::slug;
use super::naming::short_names;
use crate::files::staging::Staging;
use crate::files::{inspect, saved_text, user_folders};
use crate::settings::{self, Settings};
use crate::workspace::Language;
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};

/// Where `judge run` looks first.
const CASES_FOLDER: &str = "test";

/// What a new source file starts from.
pub struct Template {
    /// The user's own, if they have one.
    pub file: Option<PathBuf>,
    pub extension: String,
}

impl Template {
    /// `named`, or else the `template.*` in `home` or in the user's settings. `language` is an
    /// extension, and chooses among several.
    pub fn find(home: &Path, named: Option<&Path>, language: Option<&str>) -> Result<Self> {
        let is_source = |file: &Path| {
            file.extension().is_some_and(|kind| kind == "rs")
                || matches!(Language::of(file), Ok(Some(_)))
        };
        let language = language.map(|extension| extension.trim_start_matches('.'));
        let fits = |file: &PathBuf| {
            file.file_stem().is_some_and(|stem| stem == "template")
                && is_source(file)
                && language
                    .is_none_or(|language| file.extension().is_some_and(|kind| kind == language))
        };
        let folders = [Some(home.to_owned()), user_folders::settings_file("")]
            .into_iter()
            .flatten();
        let mut found =
            folders.map(|it| Vec::from_iter(inspect::entries(&it).into_iter().filter(fits)));
        let file = match (
            named,
            &found.find(|files| !files.is_empty()).unwrap_or_default()[..],
        ) {
            (Some(file), _) => Some(file.to_owned()),
            (None, []) => None,
            (None, [file]) => Some(file.clone()),
            (None, [one, other, ..]) => {
                bail!("there are both {one:?} and {other:?}: choose with --language")
            }
        };
        let extension = match &file {
            Some(file) => file
                .extension()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
            None => language.unwrap_or("rs").to_owned(),
        };
        ensure!(
            extension.chars().all(|c| c != '/') && is_source(format!("a.{extension}").as_ref()),
            "the judge knows no language with the extension {extension:?}: try cpp, py or rs"
        );
        let template = Self { file, extension };
        // It is read anew for each problem, but a fault in it should show before the first.
        template.text(&Statement::default()).map(|_| template)
    }

    fn text(&self, statement: &Statement) -> Result<String> {
        let has_files = statement.input_file.is_some() || statement.output_file.is_some();
        let ours = if has_files { "files.rs" } else { "main.rs" };
        match &self.file {
            Some(file) => saved_text::read(file, LARGEST_TEMPLATE),
            None if self.extension == "rs" => Ok(statement.with_streams(&shipped_template(ours))),
            None => Ok(String::new()),
        }
    }
}

/// The files of one problem, from the folder that holds the user's problems.
pub struct Lone {
    pub folder: PathBuf,
    pub source: PathBuf,
    pub is_new: bool,
}

impl Lone {
    /// The folder in `home` whose settings `is_this` problem's, or else a free one. It is in a
    /// contest's folder as a workspace's problem would be.
    pub fn place(
        home: &Path,
        statement: &Statement,
        with_contest: bool,
        template: &Template,
        is_this: impl Fn(Settings) -> bool,
    ) -> Self {
        let alone = (String::new(), slug(&statement.title));
        let in_contest = short_names(&statement.url, &statement.title);
        let walk = |(parent, stem): &(String, String)| {
            let names = (1..).map(|number| {
                if number == 1 {
                    stem.clone()
                } else {
                    format!("{stem}-{number}")
                }
            });
            let mut places = names.map(|name| {
                let folder = Path::new(parent).join(&name);
                let source = folder.join(format!("{name}.{}", template.extension));
                let is_new = home.join(&folder).symlink_metadata().is_err();
                Self {
                    folder,
                    source,
                    is_new,
                }
            });
            let fits = |place: &Self| {
                place.is_new || Settings::read(&home.join(&place.folder)).is_ok_and(&is_this)
            };
            places.find(fits).expect("the names never end")
        };
        let own = walk(&alone);
        let in_contest = in_contest
            .filter(|(contest, _)| own.is_new && (with_contest || home.join(contest).is_dir()));
        in_contest.map_or(own, |names| walk(&names))
    }

    pub fn cases_folder(&self) -> PathBuf {
        self.folder.join(CASES_FOLDER)
    }

    /// Writes it all or nothing. `cases` has the name and the text of each file of its cases.
    pub fn write(
        &self,
        home: &Path,
        statement: &Statement,
        is_interactive: bool,
        template: &Template,
        cases: &[(String, &str)],
    ) -> Result<()> {
        let (staging, mut settings) = (Staging::new(home)?, statement.to_toml());
        if is_interactive {
            settings +=
                "unsupported = \"the problem is interactive, and no interactor came with it\"\n";
        }
        staging.add_file(self.folder.join(settings::FILE_NAME), settings.as_bytes())?;
        staging.add_file(&self.source, template.text(statement)?.as_bytes())?;
        for (name, text) in cases {
            staging.add_file(self.cases_folder().join(name), text.as_bytes())?;
        }
        staging.commit()
    }
}
