//! Kattis's output validators: an exit status, and files in a feedback folder.

use super::{Report, Ruling, leading_number, start_of};
use crate::files::inspect;
use crate::process::Program;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

pub const ACCEPTED: i32 = 42;
const REJECTED: i32 = 43;

/// The file in which the validator asks for another pass, and gives its input.
pub fn next_pass(feedback: &Path) -> PathBuf {
    feedback.join("nextpass.in")
}

/// The messages for the judges and for the team, or else standard error.
pub fn message(feedback: &Path, stderr: &str) -> String {
    let files = ["judgeerror.txt", "judgemessage.txt", "teammessage.txt"];
    let mut texts = files
        .map(|name| start_of(&feedback.join(name)).trim().to_owned())
        .to_vec();
    texts.retain(|text| !text.is_empty());
    texts.dedup();
    if texts.is_empty() {
        stderr.to_owned()
    } else {
        texts.join("\n")
    }
}

/// `None` if `status` is no result of a validator's.
pub fn read(status: i32, stderr: &str, feedback: &Path) -> Option<Report> {
    let fault = |cause: &str| Ruling::Fault(cause.to_owned());
    let [score, share] = ["score.txt", "score_multiplier.txt"].map(|name| {
        let file = feedback.join(name);
        file.exists().then(|| leading_number(&start_of(&file)))
    });
    let asks_again = next_pass(feedback).exists();
    let ruling = match (status, score, share) {
        (0, ..) => fault("failed: exit status 0, where Kattis's protocol wants 42 or 43"),
        (REJECTED, ..) if asks_again => fault("both rejects and asks for another pass"),
        (REJECTED, ..) => Ruling::Rejected,
        // Only the last pass has a score.
        (ACCEPTED, ..) if asks_again => Ruling::Accepted,
        (ACCEPTED, None, None) => Ruling::Accepted,
        (ACCEPTED, Some(Some(score)), None) => Ruling::Score(score),
        (ACCEPTED, None, Some(Some(share @ 0.0..=1.0))) => Ruling::Share(share),
        (ACCEPTED, Some(_), Some(_)) => fault("wrote both score.txt and score_multiplier.txt"),
        (ACCEPTED, Some(_), None) => fault("wrote no number in score.txt"),
        (ACCEPTED, ..) => fault("wrote no number from 0 to 1 in score_multiplier.txt"),
        _ => return None,
    };
    let text = message(feedback, stderr);
    Some(Report { ruling, text })
}

/// Takes a validator's flags off the command that the user typed, since they belong after the
/// files. They are the words after a script, or those from the first of Kattis's own flags. A
/// word after a compiled program may be its subcommand, so it stays.
pub fn split_off_flags(command: &mut Program) -> Vec<String> {
    let is_standard = |word: &OsStr| {
        let word = word.to_string_lossy();
        word.ends_with("_sensitive") || (word.starts_with("float_") && word.ends_with("tolerance"))
    };
    let is_script = |word: &OsStr| {
        let start = inspect::start_of(Path::new(word), 256);
        !start.is_empty() && !start.contains(&0)
    };
    let after_script = command.words().position(is_script);
    let kept = after_script.or_else(|| command.words().skip(1).position(is_standard));
    let flags = kept.map_or(Vec::new(), |kept| command.split_off_arguments(kept));
    flags
        .iter()
        .map(|flag| flag.to_string_lossy().into_owned())
        .collect()
}
