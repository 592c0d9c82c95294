//! The protocols of CMS and Lemon, whose checkers always exit with 0 and report a score.

use super::{Report, Ruling, leading_number, start_of};
use std::ffi::OsString;
use std::path::Path;

/// A CMS checker prints a share, and its message on standard error.
pub fn read_cms(stderr: &str, stdout: &str) -> Report {
    let ruling = match leading_number(stdout) {
        Some(share) if (0.0..=1.0).contains(&share) => Ruling::Share(share),
        _ => Ruling::Fault("printed no number from 0 to 1, as CMS's protocol wants".to_owned()),
    };
    // CMS shows a stock message of its own for these.
    let text = match stderr.trim() {
        "translate:wrong" => "the output is not correct",
        "translate:partial" => "the output is partly correct",
        text => text,
    };
    let text = text.to_owned();
    Report { ruling, text }
}

const SCORE_FILE: &str = "score";
const MESSAGE_FILE: &str = "message";

/// Lemon's checkers read an integer, so any other worth is scaled.
pub fn lemon_full_score(worth: Option<f64>) -> f64 {
    let whole = worth.filter(|worth| *worth >= 1.0 && worth.fract() == 0.0);
    whole.unwrap_or(100.0)
}

/// What a Lemon checker gets after the three files.
pub fn lemon_arguments(full_score: f64, folder: &Path) -> [OsString; 3] {
    let [score, message] = [SCORE_FILE, MESSAGE_FILE].map(|name| folder.join(name).into());
    [full_score.to_string().into(), score, message]
}

pub fn lemon_score(folder: &Path) -> Option<f64> {
    leading_number(&start_of(&folder.join(SCORE_FILE)))
}

pub fn read_lemon(full_score: f64, folder: &Path) -> Report {
    let ruling = match lemon_score(folder) {
        Some(score) if (0.0..=full_score).contains(&score) => Ruling::Share(score / full_score),
        _ => Ruling::Fault(format!(
            "wrote no score from 0 to {full_score}, as Lemon's protocol wants"
        )),
    };
    let text = start_of(&folder.join(MESSAGE_FILE));
    Report { ruling, text }
}
