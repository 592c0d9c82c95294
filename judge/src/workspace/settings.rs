//! A problem's `problem.toml`.

use crate::check::Mode;
use crate::check::tool::Protocol;
use crate::saved_text;
use anyhow::Result;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::Path;
use std::str::FromStr;
use toml::Spanned;

pub const FILE_NAME: &str = "problem.toml";
/// The newest version of the file that this judge reads.
pub const FORMAT: i64 = 1;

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

/// Defines a number that is checked alike in a settings file and on the command line.
macro_rules! bounded_number {
    ($name:ident, $range:expr, $complaint:literal) => {
        #[derive(Clone, Copy, Debug, Deserialize)]
        #[serde(try_from = "f64")]
        pub struct $name(pub f64);

        impl TryFrom<f64> for $name {
            type Error = &'static str;

            fn try_from(value: f64) -> Result<Self, Self::Error> {
                $range
                    .contains(&value)
                    .then_some(Self(value))
                    .ok_or($complaint)
            }
        }

        impl FromStr for $name {
            type Err = &'static str;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                text.parse::<f64>().map_err(|_| $complaint)?.try_into()
            }
        }
    };
}

bounded_number!(
    Limit,
    0.001..=1e6,
    "a limit is a number from 0.001 to 1000000"
);
bounded_number!(Tolerance, 0.0..=1.0, "a tolerance is a number from 0 to 1");
