//! Using a checker on a case that has no answer file.
//!
//! Nothing says whether a checker needs the answer. So it is asked several times, with
//! different answers, and its verdict stands only if it does not depend on them.

use super::audit::unlike;
use super::credit::Scale;
use super::tool::{Question, Tool};
use crate::judging::verdict::{Finding, Verdict};
use crate::process::{Limits, Runner};
use anyhow::Result;
use std::fs;
use std::path::Path;

/// Whether `finding` holds, which the checker gave with an empty file for the question's answer.
pub fn stands(
    checker: &Tool,
    runner: &mut Runner,
    limits: &Limits,
    question: Question,
    finding: &Finding,
) -> Result<bool> {
    // A raw score needs no answer, and asking again would spoil the feedback of earlier passes.
    let has_raw_score = checker.scale == Scale::Raw && finding.score.is_some();
    if has_raw_score
        || !checker.gets_answer(question.terms)
        || question.is_later_pass
        || checker.next_pass(runner).is_some()
    {
        return Ok(true);
    }
    let (limits, decoy) = (limits.for_tools(), runner.scratch("decoy"));
    let mut ask = |answer: &Path| {
        let reply = checker.ask(runner, &limits, Question { answer, ..question });
        reply.map(|reply| reply.finding)
    };
    if ask(question.output)?.mark() != finding.mark() {
        return Ok(false);
    }
    if finding.verdict != Verdict::Accepted {
        return Ok(true);
    }
    fs::write(&decoy, unlike(question.output))?;
    // A checker that only vets the answer may well fail on this one.
    Ok(ask(&decoy)?.verdict != Verdict::WrongAnswer)
}
