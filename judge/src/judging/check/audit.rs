//! Testing a checker before its acceptance is believed.
//!
//! A checker that is called in the wrong way, or that only prints its verdict, exits with 0
//! whatever it is shown. So the first time that one accepts, it is shown noise too. Most reject
//! that, and are believed from then on. The rest are shown outputs that look more like the answer.

use super::interpreter;
use super::tool::{Question, Reply, Tool};
use crate::files::inspect;
use crate::judging::verdict::{Finding, Verdict};
use crate::process::{Limits, Program, Runner};
use crate::terminal::printable;
use anyhow::Result;
use std::fs;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

const NOISE: &str = "?#no$ such@ ~output!\n%&* 1x-2 }{\n";
/// A careless reader may loop for ever on noise, so it gets this, and a few times what it needed.
const LEAST_TIME: Duration = Duration::from_millis(500);
const REMEDY: &str = "\
A checker must reject by its exit status. If it takes its files in another order, place them, as in
--checker 'vis {input} {output}'. If it reports a score, try --protocol cms or --protocol lemon.
If every output really is right, add --any-output.";

/// The kinds of acceptance that have been tested, and are now believed.
#[derive(Debug, Default)]
pub struct Beliefs {
    plain: AtomicBool,
    /// A checker that is silent on a right output may only print what it thinks of a wrong one.
    worded: AtomicBool,
    pub interactor: AtomicBool,
}

impl Beliefs {
    pub fn in_checker(&self, reply: &Reply) -> &AtomicBool {
        if has_own_words(reply) {
            &self.worded
        } else {
            &self.plain
        }
    }
}

fn has_own_words(reply: &Reply) -> bool {
    reply.is_bare && !reply.said.is_empty()
}

pub fn is_usage(reply: &Reply) -> bool {
    interpreter::is_usage(&reply.said)
}

/// A solution that no interactor should accept.
pub fn noisy_solution() -> Program {
    Program::new("echo").with_arguments([NOISE])
}

/// The `JE` of an interactor that has accepted [`noisy_solution`], and had `said` this of the real one.
pub fn of_interactor(said: &str) -> Finding {
    Finding::judge_error("the interactor also accepts a solution that cannot be right")
        .with_detail(printable::last_lines(said, 5))
        .with_detail(
            "It must reject by its exit status, or leave the verdict to a --checker that does.\n\
            If every solution really is right, add --any-output.",
        )
}

/// The `JE` of a checker that has given `reply` to `question`, if that acceptance means nothing.
pub fn audit(
    checker: &Tool,
    runner: &mut Runner,
    limits: &Limits,
    question: Question,
    reply: &Reply,
) -> Result<Option<Finding>> {
    let mut limits = limits.for_tools();
    limits.cpu = limits.cpu.min(LEAST_TIME + reply.cpu * 4);
    let decoy = runner.scratch("decoy");
    let mut show = |text: Option<&[u8]>| {
        let output = match text {
            Some(text) => fs::write(&decoy, text).map(|()| &*decoy)?,
            None => question.answer,
        };
        let reply = checker.ask(runner, &limits, Question { output, ..question })?;
        // To ask for another pass is to put the verdict off.
        let is_final = checker
            .next_pass(runner)
            .is_none_or(|file| fs::remove_file(file).is_err());
        anyhow::Ok((reply, is_final))
    };
    // A scorer may have no other way to reject than by the score.
    let rejects = |(other, is_final): &(Reply, bool)| {
        let score = other.finding.mark().raw_score;
        !is_final
            || (other.finding.verdict.counts() && other.finding.mark().points < 1.0)
            || other.finding.verdict.blames_solution()
            || score.is_some_and(|score| score == 0.0 || Some(score) != reply.finding.score)
    };

    let mut replies = vec![show(Some(NOISE.as_bytes()))?];
    if rejects(&replies[0]) && !has_own_words(reply) {
        return Ok(None);
    }
    let has_answer = !is_blank(question.answer);
    let model = if has_answer {
        question.answer
    } else {
        question.output
    };
    let mut decoys = vec![unlike(model), negated(model)];
    decoys.extend((!is_blank(model)).then(Vec::new));
    for text in decoys {
        replies.push(show(Some(&text))?);
    }
    let standard = if has_answer {
        show(None)?.0.said
    } else {
        reply.said.clone()
    };
    let can_reject = replies.iter().any(rejects);
    let is_suspect = |(index, shown): &(usize, &(Reply, bool))| {
        let other = &shown.0;
        let first_word = |text: &str| text.split_whitespace().next().map(str::to_owned);
        other.finding.verdict == Verdict::Accepted
            && match can_reject {
                // It may reject what it cannot read, and only say what else is wrong.
                true => other.is_bare && first_word(&other.said) != first_word(&standard),
                // It only accepts or crashes. All but the noise may happen to be right.
                false => other.is_bare || *index == 0,
            }
    };
    let suspect = replies.iter().enumerate().find(is_suspect);
    Ok(suspect.map(|(_, (other, _))| {
        let said = if reply.said.is_empty() {
            &other.said
        } else {
            &reply.said
        };
        let mut message = "the checker also accepts an output that cannot be right".to_owned();
        if let Some(line) = said.lines().next() {
            message += &format!("; it printed \"{}\"", printable::short_line(line, 100));
        }
        let rest = said.split_once('\n').unwrap_or_default().1;
        Finding::judge_error(&message)
            .with_detail(printable::first_lines(rest, 5))
            .with_detail(REMEDY)
    }))
}

pub fn is_blank(file: &Path) -> bool {
    start_of(file).trim_ascii().is_empty()
}

fn start_of(file: &Path) -> Vec<u8> {
    inspect::start_of(file, 64 << 10)
}

/// A text of the same shape as the start of `file`, with other digits and letters.
pub(super) fn unlike(file: &Path) -> Vec<u8> {
    let mut text = start_of(file);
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

/// As [`unlike`], with a minus before each number, which takes it out of most ranges.
fn negated(file: &Path) -> Vec<u8> {
    let mut text = Vec::new();
    for word in unlike(file).split_inclusive(u8::is_ascii_whitespace) {
        text.extend(word[0].is_ascii_digit().then_some(b'-'));
        text.extend(word);
    }
    text
}
