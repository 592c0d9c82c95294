//! testlib's results, from the exit status and the opening of the message.
//!
//! The status alone is not enough: `_pc(n)` exits with n, and builds for other judges have
//! statuses of their own.

use super::{Report, Ruling, leading_number};

const ACCEPTED: i32 = 0;
const WRONG: i32 = 1;
const BAD_FORMAT: i32 = 2;
const TRAILING_OUTPUT: i32 = 4;
const POINTS: i32 = 7;
const EARLY_END: i32 = 8;
/// What builds for ejudge and Contester use instead.
const ALSO_ACCEPTED: i32 = 0xac;
const ALSO_WRONG: [i32; 3] = [5, 0xaa, 0xab];
/// A build for TESTSYS adds this to the status of `_pc(n)`.
const PARTIAL_BASE: i32 = 50;

const OK: &str = "ok";
const FAIL: &str = "FAIL";
const WITH_POINTS: &str = "points";
const PARTLY: &str = "partially correct";
const REJECTIONS: [&str; 3] = ["wrong answer", "wrong output format", "unexpected eof"];

/// The first of testlib's openings that starts a line, and all that follows it. A checker may
/// print lines of its own before.
fn opening(stderr: &str) -> Option<(&'static str, &str)> {
    let line_starts = stderr.match_indices('\n').map(|(end, _)| end + 1);
    [0].into_iter().chain(line_starts).find_map(|start| {
        let mut openings = [OK, FAIL, WITH_POINTS, PARTLY]
            .into_iter()
            .chain(REJECTIONS);
        openings.find_map(|opening| {
            let rest = stderr[start..].strip_prefix(opening)?;
            (rest.chars().next().is_none_or(char::is_whitespace)).then_some((opening, rest))
        })
    })
}

/// Whether the checker has given its result in testlib's own words.
pub fn has_opening(stderr: &str) -> bool {
    opening(stderr).is_some()
}

/// `None` if `status` is no result of testlib's.
pub fn read(status: i32, stderr: &str, stdout: &str) -> Option<Report> {
    let mut text = if stderr.is_empty() { stdout } else { stderr }.to_owned();
    let (opening, rest) = opening(&text).unwrap_or_default();
    let is_rejection = REJECTIONS.contains(&opening);
    let percent = partial_percent(rest, status).filter(|_| opening == PARTLY);
    let points = leading_number(rest).filter(|_| opening == WITH_POINTS);
    let ruling = match (status, percent, points) {
        (_, Some(percent), _) => Ruling::PartlyRight((f64::from(percent) / 100.0).min(1.0)),
        (ACCEPTED | POINTS, _, Some(points)) => Ruling::Points(points),
        (ACCEPTED, ..) if opening == FAIL => Ruling::Fault("failed".to_owned()),
        (ACCEPTED, ..) if is_rejection || opening == PARTLY => Ruling::Rejected,
        (ACCEPTED, ..) if opening == OK && text.starts_with(OK) => accepted(stderr, ""),
        (ALSO_ACCEPTED, ..) if opening == OK => accepted(stderr, ""),
        (ACCEPTED, ..) => accepted(stderr, stdout),
        (WRONG | POINTS | EARLY_END, ..) => Ruling::Rejected,
        (BAD_FORMAT | TRAILING_OUTPUT, ..) => {
            text.insert_str(0, "presentation error: ");
            Ruling::Rejected
        }
        _ if is_rejection && ALSO_WRONG.contains(&status) => Ruling::Rejected,
        _ => return None,
    };
    Some(Report { ruling, text })
}

/// The n of ` (n) …`, if `status` is one with which `_pc(n)` exits.
fn partial_percent(rest: &str, status: i32) -> Option<u16> {
    let (digits, _) = rest.trim_start().strip_prefix('(')?.split_once(')')?;
    let percent: u16 = digits.parse().ok()?;
    let statuses = [0, PARTIAL_BASE].map(|base| i32::from((base + i32::from(percent)) as u8));
    (status == ACCEPTED || statuses.contains(&status)).then_some(percent)
}

/// What exit status 0 means, given what else the checker printed.
fn accepted(stderr: &str, stdout: &str) -> Ruling {
    let lines = || stdout.lines().chain(stderr.lines());
    let raw_score = lines().find_map(|line| leading_number(line.strip_prefix("Score = ")?));
    match raw_score {
        // The testers of AtCoder's heuristic contests reject with a reason and a score of 0.
        Some(0.0) if lines().filter(|line| !line.is_empty()).count() > 1 => Ruling::Rejected,
        Some(score) => Ruling::Score(score),
        None => Ruling::Accepted,
    }
}
