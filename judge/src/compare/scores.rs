//! Ranking by a checker's points or raw scores.

use super::across::{Gap, Spread};
use super::duel;
use super::record::{Cell, Comparison, Entry, ScoreGap};
use crate::judging::scoring::Scoring;
use crate::judging::{Mark, Verdict};
use crate::settings::Objective;
use crate::sort;
use std::iter::zip;

/// Averaging the rounds can leave equal scores this share apart.
const ROUNDING: f64 = 1e-12;

fn has_raw_scores(comparison: &Comparison) -> bool {
    comparison.cells().any(|cell| cell.score.is_some())
}

/// Adds up each entry's score by the problem's rules. If there is an objective, or a checker has
/// graded the entries differently, they are put in the order of that, and time only breaks ties.
pub(super) fn rank(comparison: &mut Comparison, scoring: &Scoring) {
    let is_raw = has_raw_scores(comparison);
    for entry in &mut comparison.entries {
        let marks = zip(&comparison.cases, &entry.cases).filter_map(|(case, cell)| {
            let mark = Mark {
                verdict: cell.verdict?,
                points: cell.points?,
                raw_score: cell.score,
            };
            Some((case.name.as_str(), mark))
        });
        let not_run = entry.cases.iter().filter(|cell| cell.verdict.is_none());
        let total = scoring.total(marks, not_run.count());
        entry.total_score = match scoring.objective {
            None if is_raw => total.raw_score,
            _ => total.score,
        };
    }
    if !(is_raw && scoring.objective.is_some() || grades_differ(comparison)) {
        let ranked = (comparison.entries).partition_point(|entry| entry.ratio.is_some());
        let score = |entry: &Entry| entry.total_score.unwrap_or(f64::NEG_INFINITY);
        sort::by(&mut comparison.entries[ranked..], |a, b| {
            score(b).total_cmp(&score(a))
        });
        return;
    }
    let objective = scoring
        .objective
        .filter(|_| is_raw)
        .unwrap_or(Objective::Max);
    comparison.objective = Some(objective);
    // A case with no score adds nothing to a total, which is a gain wherever a score can cost.
    let is_negative = |cell: &Cell| cell.score.is_some_and(|score| score < 0.0);
    let scores_can_cost = objective == Objective::Min || comparison.cells().any(is_negative);
    let unscored = |entry: &Entry| match scores_can_cost {
        true => (entry.cases.iter().filter(|it| it.score.is_none())).count(),
        false => 0,
    };
    let cost = |entry: &Entry| (entry.total_score).map_or(f64::INFINITY, |it| cost(it, objective));
    sort::by(&mut comparison.entries, |a, b| {
        (unscored(a).cmp(&unscored(b))).then(cost(a).total_cmp(&cost(b)))
    });
    for who in 0..comparison.entries.len() {
        let entries = &comparison.entries;
        comparison.entries[who].score_gap = gap(comparison, &entries[who], &entries[0]);
    }
}

/// Whether two entries earn different amounts on some case, other than by all against nothing.
fn grades_differ(comparison: &Comparison) -> bool {
    let (is_raw, read) = (has_raw_scores(comparison), reader(comparison));
    (0..comparison.cases.len()).any(|case| {
        let grades = (comparison.entries.iter()).filter_map(|entry| read(&entry.cases[case]));
        let grades: Vec<f64> = grades.collect();
        let is_graded = is_raw || grades.iter().any(|points| points.fract() != 0.0);
        is_graded && grades.windows(2).any(|pair| pair[0] != pair[1])
    })
}

/// A score, turned so that less is better.
fn cost(score: f64, objective: Objective) -> f64 {
    match objective {
        Objective::Max => -score,
        Objective::Min => score,
    }
}

/// What reads a cell's result: its raw score where there are any, or else its points.
pub fn reader(comparison: &Comparison) -> fn(&Cell) -> Option<f64> {
    match has_raw_scores(comparison) {
        true => |cell| cell.score,
        false => |cell| cell.points,
    }
}

/// How far `entry` is behind `rival`, on the inputs where they differ: two entries often solve
/// most inputs equally well, and those say nothing of which is better. A score may be zero or
/// negative, so a gap is a difference and not a ratio.
pub fn gap(comparison: &Comparison, entry: &Entry, rival: &Entry) -> Option<ScoreGap> {
    let (objective, read) = (comparison.objective?, reader(comparison));
    let pairs = duel::distinct_cases(comparison).into_iter();
    let pairs = pairs.map(|case| [&entry.cases[case], &rival.cases[case]]);
    let judged = pairs.filter(|cells| {
        cells
            .iter()
            .all(|it| it.verdict.is_some_and(Verdict::counts))
    });
    let costs = judged.map(|cells| cells.map(|cell| Some(cost(read(cell)?, objective))));
    let gaps = differences(&costs.collect::<Vec<_>>());
    let spread = Spread::of(&gaps, 0.0, 0.0)?;
    Some(ScoreGap {
        behind: Some(spread.median).filter(|gap| gap.is_finite()),
        interval: Some(spread.interval).filter(|ends| ends.iter().all(|end| end.is_finite())),
        wins: spread.wins,
        losses: spread.losses,
        finding: spread.finding,
    })
}

/// Those that are not zero, unless all are. To have no score is to lose by more than any gap.
fn differences(costs: &[[Option<f64>; 2]]) -> Vec<Gap> {
    let gap = |costs: &[Option<f64>; 2]| {
        let behind = match *costs {
            [Some(ours), Some(theirs)] if (ours - theirs).abs() > ROUNDING * ours.abs() => {
                ours - theirs
            }
            [None, Some(_)] => f64::INFINITY,
            [Some(_), None] => f64::NEG_INFINITY,
            _ => 0.0,
        };
        let is_clear = behind != 0.0;
        Gap { behind, is_clear }
    };
    let mut gaps: Vec<Gap> = costs.iter().map(gap).collect();
    if gaps.iter().any(|gap| gap.is_clear) {
        gaps.retain(|gap| gap.is_clear);
    }
    gaps
}
