//! The folders under `data/`, each with its cases and its settings.

use super::constants::Constants;
use crate::cases::package::contents::{Contents, LARGEST_FILE};
use crate::cases::package::document::Node;
use crate::cases::package::yaml;
use crate::files::saved_text;
use anyhow::{Result, ensure};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub const LEGACY_FILE: &str = "testdata.yaml";
pub const MODERN_FILE: &str = "test_group.yaml";
pub const GROUP_FILES: [&str; 2] = [MODERN_FILE, LEGACY_FILE];
/// BAPCtools generates `data/` from this, the groups' files included.
const RECIPE: &str = "generators/generators.yaml";
/// The format has a dozen, and every folder below searches them.
const MOST_KEYS: usize = 100;

/// The keys that a case's file may have, and so may a group's.
pub const CASE_KEYS: &str = "args output_validator_args input_validator_args input_visualizer_args \
    output_visualizer_args answer_validator_args test_case_visualizer_args full_feedback hint description";
const GROUP_KEYS: &str =
    "output_validator_flags input_validator_flags static_validator_args grading on_reject";
const LEGACY_SCORING: &str = "grader_flags accept_score reject_score range";
const MODERN_SCORING: &str = "max_score score_aggregation require_pass";
const UNSUPPORTED_SCORING: &str = "scoring static_validation_score";

/// By path from `data/`, whose own path is empty. Only folders with cases below them are here.
pub struct Tree(pub BTreeMap<PathBuf, Folder>);

#[derive(Default)]
pub struct Folder {
    /// With the name of their file.
    pub settings: Option<(&'static str, Node)>,
    /// Each case's name, and its input from `data/`.
    pub cases: Vec<(String, PathBuf)>,
    pub children: Vec<PathBuf>,
}

impl Tree {
    pub fn read(contents: &mut Contents, constants: &Constants) -> Result<Self> {
        // Only a package that has not been generated needs it, so a fault in it stops nothing.
        let recipe = contents.yaml(RECIPE).unwrap_or_else(|error| {
            contents.remark(format!("the generators' settings are not used: {error:#}"));
            None
        });
        let (data, mut folders) = (
            contents.root.join("data"),
            BTreeMap::<PathBuf, Folder>::new(),
        );
        for case in &contents.listing.cases {
            let Ok(input) = case.input.strip_prefix(&data) else {
                continue;
            };
            contents.listed.insert(case.name.clone());
            for path in input.ancestors().skip(1) {
                folders.entry(path.to_owned()).or_default();
            }
            let folder = folders
                .entry(input.parent().unwrap_or(input).to_owned())
                .or_default();
            folder.cases.push((case.name.clone(), input.to_owned()));
        }
        for path in folders.keys().cloned().collect::<Vec<_>>() {
            if let Some(parent) = path.parent() {
                folders
                    .entry(parent.to_owned())
                    .or_default()
                    .children
                    .push(path.clone());
            }
            let settings = read_settings(contents, constants, &path)?
                .or_else(|| planned_settings(recipe.as_ref()?, &path));
            if let Some((_, settings)) = &settings {
                ensure!(
                    settings.entries()?.len() <= MOST_KEYS,
                    settings.error(format!("it has more than {MOST_KEYS} keys"))
                );
                let known = [
                    CASE_KEYS,
                    GROUP_KEYS,
                    LEGACY_SCORING,
                    MODERN_SCORING,
                    UNSUPPORTED_SCORING,
                ];
                contents.package.know(settings, &known.join(" "));
            }
            folders.entry(path).or_default().settings = settings;
        }
        if recipe.is_some() && !folders.contains_key(Path::new("secret")) {
            let reason =
                format!("there are no secret cases, and those in {RECIPE} are not generated");
            contents.remark(&reason);
            contents.unscored(reason);
        }
        Ok(Self(folders))
    }

    /// Names a key that bears on the score, but that the package's version has no place for.
    pub fn unapplied_scoring(&self, problem: &Node, is_legacy: bool) -> Option<String> {
        let named = |node: &Node, keys: &str| {
            let (key, value) = keys
                .split(' ')
                .find_map(|key| Some((key, node.get(key)?)))?;
            Some(
                value
                    .error(format!("`{key}` is not supported here"))
                    .to_string(),
            )
        };
        let in_groups = self.0.keys().find_map(|path| {
            let is_group = path.starts_with("secret") && path.iter().count() <= 2
                || path == Path::new("sample");
            let keys = match (is_legacy, is_group) {
                (true, _) => [UNSUPPORTED_SCORING, MODERN_SCORING].join(" "),
                (false, true) => [UNSUPPORTED_SCORING, LEGACY_SCORING].join(" "),
                (false, false) => [UNSUPPORTED_SCORING, LEGACY_SCORING, MODERN_SCORING].join(" "),
            };
            named(self.own(path)?, &keys)
        });
        in_groups.or_else(|| {
            named(
                problem.get("grading").or(problem.get("scoring"))?,
                "accept_score reject_score on_reject custom_scoring",
            )
        })
    }

    fn files(&self) -> impl Iterator<Item = &(&'static str, Node)> {
        self.0
            .values()
            .filter_map(|folder| folder.settings.as_ref())
    }

    pub fn has_file(&self, name: &str) -> bool {
        self.files().any(|file| file.0 == name)
    }

    pub fn has_key(&self, key: &str) -> bool {
        self.files().any(|file| file.1.get(key).is_some())
    }

    /// The folder's own settings.
    pub fn own(&self, folder: &Path) -> Option<&Node> {
        self.0.get(folder)?.settings.as_ref().map(|file| &file.1)
    }

    /// The nearest settings, of `folder` or of one above it, that have `key`.
    pub fn stating(&self, folder: &Path, key: &str) -> Option<&Node> {
        let mut above = folder.ancestors().filter_map(|folder| self.own(folder));
        above.find(|settings| settings.get(key).is_some())
    }

    pub fn text(&self, folder: &Path, key: &str) -> Result<Option<&str>> {
        self.stating(folder, key)
            .map_or(Ok(None), |settings| settings.text_at(key))
    }

    /// The names of the cases in `folder` and below it.
    pub fn cases_under(&self, folder: &Path) -> Vec<String> {
        let below = self
            .0
            .range(folder.to_owned()..)
            .take_while(|(path, _)| path.starts_with(folder));
        below
            .flat_map(|(_, folder)| folder.cases.iter().map(|case| case.0.clone()))
            .collect()
    }
}

fn read_settings(
    contents: &Contents,
    constants: &Constants,
    folder: &Path,
) -> Result<Option<(&'static str, Node)>> {
    let folder = Path::new("data").join(folder);
    let Some(name) = GROUP_FILES
        .into_iter()
        .find(|name| contents.has(folder.join(name)))
    else {
        return Ok(None);
    };
    let file = folder.join(name);
    let text = constants.fill_in(&saved_text::read_lossy(
        &contents.root.join(&file),
        LARGEST_FILE,
    )?)?;
    Ok(Some((
        name,
        yaml::parse(&text, &file.to_string_lossy(), LARGEST_FILE)?,
    )))
}

/// The settings that generating the package would give `folder`.
fn planned_settings(recipe: &Node, folder: &Path) -> Option<(&'static str, Node)> {
    let mut group = recipe;
    for name in folder {
        group = group.get("data")?.get(name.to_str()?)?;
    }
    GROUP_FILES
        .into_iter()
        .find_map(|name| Some((name, group.get(name)?.clone())))
}
