//! From what a checker reports to a verdict and a share of the case's worth.

use super::protocols::{Credit, Report, Ruling};
use crate::judging::scoring::FULL_SCORE;
use crate::judging::verdict::{Finding, Verdict};
use crate::terminal::printable;

/// Checkers print their points rounded, so a full score may fall short by this share.
const ROUNDING: f64 = 1e-9;

/// What the number is that a checker gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// testlib's `points X` is a share, or a percentage if it is above 1.
    Share,
    /// A percentage, however small.
    Percent,
    /// Points, out of the case's worth.
    Absolute,
    /// A raw score, as in an optimisation contest.
    Raw,
}

impl Report {
    /// `role` names the tool, and `worth` is the case's, if it is in a subtask.
    pub fn finding(&self, role: &str, scale: Scale, worth: Option<f64>) -> Finding {
        let text = self.text.trim();
        let (first_line, rest) = text.split_once('\n').unwrap_or((text, ""));
        let rejected = |otherwise: &str| {
            let message = match first_line.trim_end() {
                "" => format!("the {role} {otherwise}"),
                "presentation error:" => format!("{first_line} the {role} {otherwise}"),
                line => printable::short_line(line, 200),
            };
            Finding::new(Verdict::WrongAnswer, message).with_detail(printable::last_lines(rest, 5))
        };
        let fault = |cause: &str| {
            Finding::judge_error(&format!("the {role} {cause}"))
                .with_detail(printable::last_lines(text, 5))
        };
        let accepted = |score: Option<f64>| Finding {
            score,
            ..Finding::new(Verdict::Accepted, "")
        };
        let partly = |share: f64, score: Option<f64>| Finding {
            share: Some(share),
            score,
            ..rejected(if share > 0.0 {
                "gives partial points"
            } else {
                "rejects the output"
            })
        };
        let shared = |share: f64, score: f64| match share >= 1.0 - ROUNDING {
            true => Finding {
                share: Some(1.0),
                ..accepted(Some(score))
            },
            false => partly(share.max(0.0), Some(score)),
        };
        let out_of = |worth: f64, points: f64| match points > worth * (1.0 + ROUNDING) {
            true => fault(&format!(
                "gives {points} points to a case that is worth {worth}"
            )),
            false => shared(points / worth, points),
        };
        match (&self.ruling, scale, worth) {
            (Ruling::Accepted, ..) => accepted(None),
            (Ruling::Rejected, ..) => rejected("rejects the output"),
            (Ruling::Fault(cause), ..) => fault(cause),
            (&Ruling::PartlyRight(share), ..) => partly(share, None),
            (&Ruling::Share(share), ..) => shared(share, share),
            (&Ruling::Decreed(verdict, credit), ..) => {
                let finding = match credit {
                    Credit::Share(1.0) => accepted(None),
                    Credit::Share(share) => out_of(1.0, share),
                    Credit::Points(points) => out_of(
                        worth.filter(|worth| *worth > 0.0).unwrap_or(FULL_SCORE),
                        points,
                    ),
                };
                match finding.verdict {
                    Verdict::JudgeError => finding,
                    _ => Finding {
                        verdict,
                        share: Some(finding.mark().points),
                        ..finding
                    },
                }
            }
            (&(Ruling::Points(score) | Ruling::Score(score)), Scale::Raw, _) => {
                accepted(Some(score))
            }
            (&Ruling::Score(points), _, Some(worth))
            | (&Ruling::Points(points), Scale::Absolute, Some(worth))
                if worth > 0.0 =>
            {
                out_of(worth, points)
            }
            (&Ruling::Points(share @ ..=1.0), ..) if scale != Scale::Percent => {
                shared(share, share)
            }
            (&Ruling::Points(percent @ ..=100.0), ..) => shared(percent / 100.0, percent),
            (&Ruling::Points(points), ..) => fault(&format!(
                "gives {points} points, which is no share of a case: for raw scores, try --objective"
            )),
            (&Ruling::Score(score), ..) => accepted(Some(score)),
        }
    }
}
