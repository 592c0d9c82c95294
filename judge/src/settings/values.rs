//! The values that a settings file and the command line share.

use serde::Deserialize;
use std::str::FromStr;

/// The ways to compare an output with an answer file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// The whole text, apart from carriage returns, spaces at line ends and blank lines at the end
    #[default]
    Default,
    /// Byte for byte
    Exact,
    /// The words between any white space
    Tokens,
    /// As tokens, with a tolerance where the answer has a decimal number
    Floats,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    /// `checker INPUT OUTPUT ANSWER`; exit status 0 accepts, 1 and 2 reject
    #[default]
    Testlib,
    /// `validator INPUT ANSWER FEEDBACK_DIR/ < output`; 42 accepts, 43 rejects
    Kattis,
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
