//! A problem's `problem.toml`.

use super::values::{Limit, Mode, Protocol, Tolerance};
use crate::files::saved_text;
use anyhow::Result;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::Path;
use toml::Spanned;

pub const FILE_NAME: &str = "problem.toml";
/// The newest version of the file that this judge reads.
pub const FORMAT: i64 = 1;

pub const DEFAULT_TIME_LIMIT: Limit = Limit(2.0);
pub const DEFAULT_MEMORY_LIMIT: Limit = Limit(256.0);
pub const DEFAULT_OUTPUT_LIMIT: Limit = Limit(256.0);
pub const DEFAULT_TOLERANCE: Tolerance = Tolerance(1e-6);

/// Every key may be left out, and so may the file.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Checked while the file is read.
    #[serde(rename = "format")]
    _format: Option<i64>,
    pub title: Option<String>,
    pub url: Option<String>,
    /// In seconds.
    pub time_limit: Option<Limit>,
    /// In MiB.
    pub memory_limit: Option<Limit>,
    /// In MiB.
    pub output_limit: Option<Limit>,
    pub compare: Option<Mode>,
    pub tolerance: Option<Tolerance>,
    pub protocol: Option<Protocol>,

    /// Patterns for the cases that a submission need not pass.
    pub local_cases: Vec<String>,
    pub variants: BTreeMap<Spanned<String>, VariantSettings>,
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
        saved_text::read_toml(&path, FORMAT)
    }
}
