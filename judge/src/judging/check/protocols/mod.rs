//! What a checker has said, by each protocol, as one kind of [`Report`].

pub mod hydro;
pub mod kattis;
pub mod scored;
pub mod testlib;

use crate::files::inspect;
use crate::judging::verdict::Verdict;
use std::path::Path;

/// How much of a checker's message or feedback file is read.
const LONGEST_TEXT: u64 = 8 << 10;

pub struct Report {
    pub ruling: Ruling,
    /// For the user. Its first line becomes the case's message.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ruling {
    Accepted,
    Rejected,
    /// A share of the case's worth, from 0 to 1.
    Share(f64),
    /// As `Share`, from a checker that has ruled out accepting.
    PartlyRight(f64),
    /// A share, a percentage or points, as the problem's settings say.
    Points(f64),
    /// Accepted with these points, or this raw score.
    Score(f64),
    /// A verdict and a credit, whatever the one would mean for the other.
    Decreed(Verdict, Credit),
    /// The checker is at fault, as this says after its name.
    Fault(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Credit {
    Share(f64),
    Points(f64),
}

pub fn start_of(path: &Path) -> String {
    inspect::text(path, LONGEST_TEXT)
}

/// The first word of `text`, if that is a finite number.
fn leading_number(text: &str) -> Option<f64> {
    let number: f64 = text.split_whitespace().next()?.parse().ok()?;
    number.is_finite().then_some(number)
}
