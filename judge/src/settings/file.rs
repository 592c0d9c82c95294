//! A problem's `problem.toml`.

use super::subtasks::Subtask;
use super::values::{FileName, Limit, Mode, Objective, Protocol, Tolerance};
use crate::files::saved_text::{self, LARGEST_SETTINGS_FILE};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use toml::Spanned;

pub const FILE_NAME: &str = "problem.toml";
/// The newest version of the file that this judge reads.
pub const FORMAT: i64 = 1;

pub const DEFAULT_TIME_LIMIT: Limit = Limit(2.0);
pub const DEFAULT_MEMORY_LIMIT: Limit = Limit(256.0);
pub const DEFAULT_OUTPUT_LIMIT: Limit = Limit(256.0);
pub const DEFAULT_TOLERANCE: Tolerance = Tolerance(1e-6);
pub const DEFAULT_PASSES: usize = 20;

/// Every key may be left out, and so may the file. A package's own files are translated to it.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Checked while the file is read.
    #[serde(rename = "format")]
    _format: Option<i64>,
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
    pub protocol: Option<Protocol>,
    pub checker_args: Option<Vec<String>>,
    pub validator_args: Option<Vec<String>>,
    /// How often a Kattis validator may have the solution run on one case.
    pub passes: Option<usize>,
    /// Why the problem cannot be judged as its package says.
    pub unsupported: Option<String>,
    pub objective: Option<Objective>,
    /// Whether testlib's `points X` is out of the case's worth, rather than a share of it.
    pub absolute_points: Option<bool>,
    /// Whether a partly right case's points are rounded down.
    pub whole_points: Option<bool>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub subtasks: Vec<Subtask>,
    /// By name or pattern.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub cases: BTreeMap<String, CaseSettings>,

    /// Patterns for the cases that a submission need not pass.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub local_cases: Vec<String>,
    #[serde(skip_serializing)]
    pub variants: BTreeMap<Spanned<String>, VariantSettings>,
}

/// Where a case differs from its subtask and its problem.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct CaseSettings {
    pub time_limit: Option<Limit>,
    pub memory_limit: Option<Limit>,
    pub checker_args: Option<Vec<String>>,
}

impl CaseSettings {
    pub fn is_empty(&self) -> bool {
        self.time_limit.is_none() && self.memory_limit.is_none() && self.checker_args.is_none()
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct VariantSettings {
    /// Patterns for the problem's own cases on which it is known to be too slow.
    pub slow: Vec<String>,
}

impl Settings {
    pub fn read(problem_folder: &Path) -> Result<Self> {
        let path = problem_folder.join(FILE_NAME);
        if path.symlink_metadata().is_err() {
            return Ok(Self::default());
        }
        let mut settings: Self = saved_text::read_toml(&path, FORMAT)?;
        // Nobody chose the defaults that `judge new` wrote, so a package's limits may replace them.
        let text = saved_text::read(&path, LARGEST_SETTINGS_FILE)?;
        let untouched = limit_lines(DEFAULT_TIME_LIMIT, DEFAULT_MEMORY_LIMIT);
        let limits = [&mut settings.time_limit, &mut settings.memory_limit];
        for (limit, untouched) in limits.into_iter().zip(untouched.lines()) {
            let mut top_lines = text.lines().take_while(|line| !line.starts_with('['));
            limit.take_if(|_| top_lines.any(|line| line == untouched));
        }
        Ok(settings)
    }

    /// Removes the limits of subtasks and cases, which would outrank the one that the user chose.
    pub fn drop_narrower_limits(&mut self, of_time: bool, of_memory: bool) {
        let subtasks = self
            .subtasks
            .iter_mut()
            .map(|subtask| (&mut subtask.time_limit, &mut subtask.memory_limit));
        let cases = self
            .cases
            .values_mut()
            .map(|case| (&mut case.time_limit, &mut case.memory_limit));
        for (time, memory) in subtasks.chain(cases) {
            time.take_if(|_| of_time);
            memory.take_if(|_| of_memory);
        }
    }
}

/// The limits, as a new file states them.
pub fn limit_lines(Limit(seconds): Limit, Limit(mib): Limit) -> String {
    format!(
        "time_limit = {seconds} # seconds\nmemory_limit = {} # MiB\n",
        mib.ceil()
    )
}
