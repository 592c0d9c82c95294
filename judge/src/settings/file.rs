//! A problem's `problem.toml`.

use super::subtasks::Subtask;
use super::values::{FileName, Limit, Mode, Objective, Protocol, Tolerance};
use crate::files::saved_text::{self, LARGEST_SETTINGS_FILE};
use crate::sort;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use toml::Spanned;

pub const FILE_NAME: &str = "problem.toml";
/// The keys that the last import wrote, by which the user's own are told from them.
pub const RECORD_NAME: &str = ".imported.toml";
/// The one key of that file that is no setting.
pub const DIGESTS_KEY: &str = "digests";
/// The newest version of the file that this judge reads.
pub const FORMAT: i64 = 1;

pub const DEFAULT_TIME_LIMIT: Limit = Limit(2.0);
pub const DEFAULT_MEMORY_LIMIT: Limit = Limit(256.0);
pub const DEFAULT_OUTPUT_LIMIT: Limit = Limit(256.0);
pub const DEFAULT_TOLERANCE: Tolerance = Tolerance(1e-6);
pub const DEFAULT_PASSES: usize = 20;

/// Every key may be left out, and so may the file. A package's files and the flags are translated
/// to it too.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Checked while the file is read.
    pub format: Option<i64>,
    pub title: Option<String>,
    pub url: Option<String>,
    /// What `judge bundle` makes its file for.
    pub site: Option<String>,
    /// In seconds.
    pub time_limit: Option<Limit>,
    /// In MiB.
    pub memory_limit: Option<Limit>,
    /// In MiB.
    pub output_limit: Option<Limit>,
    pub input_file: Option<FileName>,
    pub output_file: Option<FileName>,
    pub compare: Option<Mode>,
    pub ignore_case: Option<bool>,
    pub tolerance: Option<Tolerance>,
    /// A file or a folder, from the problem's folder. So are the next two.
    pub checker: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
    pub validator: Option<PathBuf>,
    /// The name of a package's checker that the user has not agreed to run.
    pub untrusted_checker: Option<String>,
    pub untrusted_interactor: Option<String>,
    /// The checker and the interactor run in a copy of this folder.
    pub checker_folder: Option<PathBuf>,
    /// Whether the checker is meant to accept whatever is printed.
    pub any_output: Option<bool>,
    pub protocol: Option<Protocol>,
    pub checker_args: Option<Vec<String>>,
    pub validator_args: Option<Vec<String>>,
    /// How often a Kattis validator may have the solution run on one case.
    pub passes: Option<usize>,
    /// Why the problem cannot be judged as its package says.
    pub unsupported: Option<String>,
    /// Why the contest's score cannot be known.
    pub unscored: Option<String>,
    /// The files of another judge's settings that came with the cases.
    pub unread: Option<String>,
    /// Whether the contest only accepts or rejects, so that to fail a case is to earn nothing.
    pub pass_fail: Option<bool>,
    pub objective: Option<Objective>,
    /// Whether testlib's `points X` is out of the case's worth, rather than a share of it.
    pub absolute_points: Option<bool>,
    /// Whether it is a percentage however small it is, and caps the subtasks that need the case.
    pub percent_points: Option<bool>,
    /// Whether a partly right case's points are rounded down.
    pub whole_points: Option<bool>,
    pub assumed: Option<Assumed>,
    /// By a language's extension, what the site may multiply the limits by.
    #[serde(skip_serializing_if = "HashMap::is_empty")]
    pub time_factors: HashMap<String, Vec<Limit>>,
    #[serde(skip_serializing_if = "HashMap::is_empty")]
    pub memory_factors: HashMap<String, Vec<Limit>>,
    /// By a language's extension or `default`, a folder whose files lie beside the solution.
    #[serde(skip_serializing_if = "HashMap::is_empty")]
    pub include: HashMap<String, PathBuf>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub subtasks: Vec<Subtask>,
    /// By name or pattern.
    #[serde(skip_serializing_if = "HashMap::is_empty")]
    pub cases: HashMap<String, CaseSettings>,

    /// Patterns for the cases that a submission need not pass.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub local_cases: Vec<String>,
    #[serde(skip_serializing)]
    pub variants: HashMap<Spanned<String>, VariantSettings>,
    /// What [`RECORD_NAME`] holds.
    #[serde(skip)]
    pub imported: toml::Table,
}

/// The limits that are taken where a package states none.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Assumed {
    pub time_limit: Option<Limit>,
    pub memory_limit: Option<Limit>,
    /// If the site works its time limit out, the least that it can come to.
    pub least_time_limit: Option<Limit>,
}

/// Where a case differs from its subtask and its problem.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct CaseSettings {
    pub time_limit: Option<Limit>,
    pub memory_limit: Option<Limit>,
    pub checker_args: Option<Vec<String>>,
}

impl CaseSettings {
    pub fn limits(time_limit: Option<Limit>, memory_limit: Option<Limit>) -> Self {
        Self {
            time_limit,
            memory_limit,
            checker_args: None,
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct VariantSettings {
    /// Patterns for the problem's own cases on which it is known to be too slow.
    pub slow: Vec<String>,
    /// What it must get on some case, if it is wrong or slow on purpose.
    pub expect: Option<Expected>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Expected {
    Wa,
    Tle,
    Mle,
    Ole,
    Re,
}

impl Settings {
    pub fn read(problem_folder: &Path) -> Result<Self> {
        let path = problem_folder.join(FILE_NAME);
        if path.symlink_metadata().is_err() {
            return Ok(Self::default());
        }
        let mut settings: Self = saved_text::read_toml(&path, FORMAT)?;
        let record = problem_folder.join(RECORD_NAME);
        if record.exists() {
            settings.imported = saved_text::read_toml(&record, FORMAT)?;
            settings.imported.remove("format");
        }
        // Nobody chose the defaults that `judge new` wrote, so a package's limits may replace them.
        let text = saved_text::read(&path, LARGEST_SETTINGS_FILE)?;
        let untouched = limit_lines(DEFAULT_TIME_LIMIT, DEFAULT_MEMORY_LIMIT);
        let limits = [&mut settings.time_limit, &mut settings.memory_limit];
        for ((limit, key), untouched) in limits.into_iter().zip(LIMITS).zip(untouched.lines()) {
            let mut top_lines = text.lines().take_while(|line| !line.starts_with('['));
            let is_imported = settings.imported.contains_key(key);
            limit.take_if(|_| !is_imported && top_lines.any(|line| line == untouched));
        }
        Ok(settings)
    }

    /// The digests of the cases that the last import wrote.
    pub fn imported_cases(&self) -> impl Iterator<Item = &str> {
        let digests = self.imported.get(DIGESTS_KEY).and_then(toml::Value::as_str);
        digests.unwrap_or_default().split_whitespace()
    }

    /// Leaves only the names of the checker and the interactor, so that no program of its runs.
    pub fn withhold_programs(&mut self) {
        let name = |program: PathBuf| Some(program.file_name()?.to_string_lossy().into_owned());
        let checker = self.checker.take().and_then(name);
        self.untrusted_checker = checker.or(self.untrusted_checker.take());
        let interactor = self.interactor.take().and_then(name);
        self.untrusted_interactor = interactor.or(self.untrusted_interactor.take());
        (self.validator, self.validator_args) = (None, None);
        self.checker_folder = None;
    }

    /// Every file and folder that it names, with a word for what that is.
    pub fn paths_mut(&mut self) -> impl Iterator<Item = (String, &mut PathBuf)> {
        let single = [
            ("checker", &mut self.checker),
            ("interactor", &mut self.interactor),
            ("validator", &mut self.validator),
            ("checker-folder", &mut self.checker_folder),
        ];
        let single = single
            .into_iter()
            .filter_map(|(what, path)| Some((what.to_owned(), path.as_mut()?)));
        let by_language = sort::distinct(&mut self.include).into_iter();
        single.chain(by_language.map(|(language, path)| (format!("include-{language}"), path)))
    }

    /// `names` has the new name of each case that changes, by its old one.
    pub fn rename_cases(&mut self, names: &HashMap<String, String>) {
        let rename = |name: String| names.get(&name).cloned().unwrap_or(name);
        let cases = sort::entries(self.cases.drain()).into_iter();
        self.cases = cases.map(|(name, own)| (rename(name), own)).collect();
        for subtask in &mut self.subtasks {
            subtask.cases = subtask.cases.drain(..).map(rename).collect();
            for (name, points) in std::mem::take(&mut subtask.case_points) {
                subtask.case_points.insert(rename(name), points);
            }
        }
    }
}

/// The keys of [`limit_lines`].
pub const LIMITS: [&str; 2] = ["time_limit", "memory_limit"];

/// The limits, as a new file states them.
pub fn limit_lines(Limit(seconds): Limit, Limit(mib): Limit) -> String {
    format!(
        "time_limit = {seconds} # seconds\nmemory_limit = {} # MiB\n",
        mib.ceil()
    )
}
