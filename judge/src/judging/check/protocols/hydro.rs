//! Hydro's reading of a testlib checker: by the opening of standard error, never the exit status.

use super::{Credit, Report, Ruling, leading_number};
use crate::judging::verdict::Verdict;

/// The verdicts that `status(N)` may name, by Hydro's numbers.
const STATUSES: [(f64, Verdict); 6] = [
    (1.0, Verdict::Accepted),
    (2.0, Verdict::WrongAnswer),
    (3.0, Verdict::TimeLimit),
    (4.0, Verdict::MemoryLimit),
    (5.0, Verdict::OutputLimit),
    (6.0, Verdict::RuntimeError),
];

pub fn read(stderr: &str) -> Report {
    let ruling = ruling(stderr)
        .unwrap_or_else(|| Ruling::Fault("gave no result that Hydro reads".to_owned()));
    let text = stderr.to_owned();
    Report { ruling, text }
}

fn ruling(stderr: &str) -> Option<Ruling> {
    let share = |number: f64| if number > 1.0 { number / 100.0 } else { number };
    let after = |opening: &str| {
        let rest = stderr.strip_prefix(opening)?;
        rest.chars()
            .next()
            .is_none_or(char::is_whitespace)
            .then_some(rest)
    };
    let (mut verdict, share, message) = if let Some(rest) = after("ok") {
        (Verdict::Accepted, 1.0, rest)
    } else if let Some(rest) = after("points") {
        let share = share(leading_number(rest)?);
        let verdict = if share == 1.0 {
            Verdict::Accepted
        } else {
            Verdict::WrongAnswer
        };
        let rest = rest
            .trim_start()
            .trim_start_matches(|c: char| !c.is_whitespace());
        (verdict, share, rest)
    } else if let Some(rest) = stderr.strip_prefix("partially correct (") {
        let (number, rest) = rest.split_once(')')?;
        (Verdict::WrongAnswer, share(leading_number(number)?), rest)
    } else {
        let rejections = ["wrong answer", "wrong output format", "unexpected eof"];
        (
            Verdict::WrongAnswer,
            0.0,
            rejections.into_iter().find_map(after)?,
        )
    };

    let mut credit = Credit::Share(share);
    for mut line in message.lines() {
        while let Some((name, number, rest)) = command(line) {
            match name {
                "score" => credit = Credit::Points(number),
                _ => verdict = STATUSES.iter().find(|status| status.0 == number)?.1,
            }
            line = rest;
        }
    }
    Some(Ruling::Decreed(verdict, credit))
}

/// The `score(N)` or `status(N)` that `line` opens with, and the rest of it.
fn command(line: &str) -> Option<(&str, f64, &str)> {
    let (name, rest) = line.trim_start().split_once('(')?;
    let (digits, rest) = rest.split_once(')')?;
    let number: u32 = digits.parse().ok()?;
    ["score", "status"]
        .contains(&name)
        .then_some((name, number.into(), rest))
}
