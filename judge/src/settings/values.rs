//! The values that a settings file and the command line share.

use serde::{Deserialize, Serialize};
use std::str::FromStr;

/// The ways to compare an output with an answer file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    /// The whole text, apart from carriage returns, spaces at line ends and blank lines at the end
    #[default]
    Default,
    /// Byte for byte
    Exact,
    /// The words between any white space
    Tokens,
    /// As tokens, with a tolerance where either number is written as a decimal
    Floats,
    /// As Kattis's default validator: tokens in any letter case, with its flags in --checker-args
    Kattis,
    /// The same lines, whichever way they end
    Lines,
    /// The same words on each line, with Kattis's flags for a tolerance in --checker-args
    FloatLines,
    /// As testlib's stock checker of this name. So are ncmp, icmp, hcmp, lcmp, fcmp, yesno, nyesno,
    /// acmp, dcmp, rcmp, rncmp, rcmp4, rcmp6 and rcmp9
    Wcmp,
    #[value(hide = true)]
    Ncmp,
    #[value(hide = true)]
    Icmp,
    #[value(hide = true)]
    Hcmp,
    #[value(hide = true)]
    Lcmp,
    #[value(hide = true)]
    Fcmp,
    #[value(hide = true)]
    Yesno,
    #[value(hide = true)]
    Nyesno,
    #[value(hide = true)]
    Acmp,
    #[value(hide = true)]
    Dcmp,
    #[value(hide = true)]
    Rcmp,
    #[value(hide = true)]
    Rncmp,
    #[value(hide = true)]
    Rcmp4,
    #[value(hide = true)]
    Rcmp6,
    #[value(hide = true)]
    Rcmp9,
}

impl Mode {
    /// The one that does what testlib's stock checker `name` does.
    pub fn of_testlib(name: &str) -> Option<Self> {
        let mode = <Self as clap::ValueEnum>::from_str(name, false).ok();
        mode.filter(|_| name.contains("cmp") || name.ends_with("yesno"))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    /// `checker INPUT OUTPUT ANSWER`; exit status 0 accepts, 1 and 2 reject
    #[default]
    Testlib,
    /// `validator INPUT ANSWER FEEDBACK_DIR/ < output`; 42 accepts, 43 rejects
    Kattis,
    /// `checker INPUT ANSWER OUTPUT`; it prints a share from 0 to 1
    Cms,
    /// `checker INPUT OUTPUT ANSWER FULL_SCORE SCORE_FILE MESSAGE_FILE`
    Lemon,
    /// testlib's call, read by its message alone, with `score(N)` and `status(N)`
    Hydro,
    /// testlib's call; exit status 0 accepts, and any other rejects
    Status,
}

/// Which way a checker's raw score is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Objective {
    Max,
    Min,
}

/// The name of a file that a solution opens in its own folder.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(try_from = "String")]
pub struct FileName(pub String);

impl TryFrom<String> for FileName {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        const LONGEST_BYTES: usize = 255;
        let is_plain = !name.contains(|c: char| c.is_control() || "/\\".contains(c));
        match is_plain && name.len() <= LONGEST_BYTES && !["", ".", ".."].contains(&&*name) {
            true => Ok(Self(name)),
            false => Err("a named file is a plain name such as sudoku.in, with no folder"),
        }
    }
}

impl FromStr for FileName {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        name.to_owned().try_into()
    }
}

/// Defines a number that is checked alike in a settings file and on the command line.
macro_rules! bounded_number {
    ($name:ident, $range:expr, $complaint:literal) => {
        #[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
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

        /// A whole number is written without a point, as a person would.
        impl Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match self.0.fract() == 0.0 {
                    true => serializer.serialize_i64(self.0 as i64),
                    false => serializer.serialize_f64(self.0),
                }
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
bounded_number!(
    Points,
    -1e15..=1e15,
    "points are a number from -1e15 to 1e15"
);
