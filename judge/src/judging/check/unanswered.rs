//! Using a checker on a case that has no answer file.
//!
//! Nothing says whether a checker needs the answer. So it is asked several times, with
//! different answers, and its verdict stands only if it does not depend on them.

use super::tool::{Question, Tool};
use crate::files::inspect;
use crate::judging::verdict::{Finding, Verdict};
use crate::process::{Limits, Runner};
use anyhow::Result;
use std::fs;
use std::path::Path;

/// The question's answer is an empty file.
pub fn check(
    checker: &Tool,
    runner: &mut Runner,
    limits: &Limits,
    question: Question,
) -> Result<Finding> {
    let finding = checker.check(runner, limits, question)?;
    // A raw score needs no answer, and asking again would spoil the feedback of earlier passes.
    let has_raw_score = checker.gives_raw_scores() && finding.score.is_some();
    if has_raw_score || question.is_later_pass || checker.next_pass(runner).is_some() {
        return Ok(finding);
    }
    let decoy = runner.scratch("decoy");
    let mut ask = |answer: &Path| checker.check(runner, limits, Question { answer, ..question });
    let mut stands = ask(question.output)?.mark() == finding.mark();
    if stands && finding.verdict == Verdict::Accepted {
        fs::write(&decoy, unlike(question.output))?;
        // A checker that only vets the answer may well fail on this one.
        stands = ask(&decoy)?.verdict != Verdict::WrongAnswer;
    }
    let unchecked = "there is no answer file, and the checker needs one";
    Ok(if stands {
        finding
    } else {
        Finding::new(Verdict::Unchecked, unchecked)
    })
}

/// An answer of the same shape as the start of `output`, with other digits and letters.
fn unlike(output: &Path) -> Vec<u8> {
    let mut text = inspect::start_of(output, 64 << 10);
    if !text.iter().any(u8::is_ascii_alphanumeric) {
        return b"1\n".to_vec();
    }
    for byte in text.iter_mut().filter(|byte| byte.is_ascii_alphanumeric()) {
        *byte = if b"9zZ".contains(byte) {
            *byte - 1
        } else {
            *byte + 1
        };
    }
    text
}
